"""A move is played outside JupyterLab, and outside Chromium."""

import shutil

import nbformat
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from pbwidgets.drawing.scene import WIDTH
from tests.browser.lab import SPOTS, TOKEN, Notebook

TABLE = """
import pbgames
from pbwidgets import Table
Table(pbgames.load("meepleship").new_match(seed=1), pace=0)
"""
# Nothing that Firefox does by itself may leave this computer.
OFFLINE = {"network.proxy.type": 1, "network.dns.disabled": True, "network.trr.mode": 5}


def write_notebook(path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(TABLE)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def test_a_move_in_notebook_7(browser, server):
    address, folder = server
    write_notebook(folder / "seven.ipynb")
    window = Notebook(browser, address, folder)
    window.page.goto(f"{address}/notebooks/seven.ipynb?token={TOKEN}")
    window.page.wait_for_selector("body[data-notebook=notebooks] .jp-CodeCell")
    window.page.wait_for_selector(".jp-NotebookKernelStatus-fade", state="attached")
    window.page.get_by_role("menuitem", name="Run").click()
    window.page.get_by_text("Run All Cells", exact=True).click()
    window.await_board()
    window.act(lambda: window.click("area m1"))
    window.expect(".pb-log").to_contain_text("Red moves to corridor M1")
    window.screenshot("notebook-7")
    # Notebook 7 raises an error of its own as it starts, with or without a table.
    assert all("notebook_core" in problem for problem in window.problems)
    window.close()


def test_a_move_by_mouse_and_one_by_keyboard_in_firefox(server, monkeypatch):
    address, folder = server
    write_notebook(folder / "fox.ipynb")
    monkeypatch.setenv("SE_OFFLINE", "true")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or shutil.which("firefox-esr")
    for argument in ("-headless", "--width=1366", "--height=768"):
        options.add_argument(argument)
    for name, value in OFFLINE.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as fox:

        def until(script):
            return WebDriverWait(fox, 60).until(lambda _: fox.execute_script(f"return {script}"))

        def text(selector):
            return f"document.querySelector('{selector}')?.innerText"

        fox.get(f"{address}/lab/workspaces/fox/tree/fox.ipynb?token={TOKEN}")
        until(f"{text('#jp-main-statusbar')}?.includes('| Idle')")
        until("!document.querySelector('#jupyterlab-splash')")
        fox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        spot = until(f"({SPOTS})(document).find(spot => spot.name === 'area m1')")
        until("Math.abs(document.querySelector('.pb-table').getBoundingClientRect().top) < 100")
        box = until("document.querySelector('.pb-board').getBoundingClientRect().toJSON()")
        scale, mouse = box["width"] / WIDTH, ActionBuilder(fox)
        at = box["x"] + spot["x"] * scale, box["y"] + spot["y"] * scale
        mouse.pointer_action.move_to_location(*at).click()
        mouse.perform()
        until(f"{text('.pb-log')}.includes('Red moves to corridor M1')")
        fox.switch_to.active_element.send_keys(Keys.ARROW_RIGHT, Keys.ENTER)
        until(f"{text('.pb-step')}.includes('step 2 of')")
