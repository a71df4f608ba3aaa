import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import QUIET, Notebook, find_browser, running_lab

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not (path := find_browser(playwright)):
            notice = (
                "NO BROWSER, so the boards were not tested. Install Chromium, "
                "or set PBGAMES_BROWSER to the path of one."
            )
            (pytest.fail if os.environ.get("PBGAMES_REQUIRE_BROWSER") else pytest.skip)(notice)
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    with running_lab(home) as address:
        yield address, home / "work"


@pytest.fixture
def notebook(browser, server):
    """Fails the test on a script error, a request to the internet, or a callback's exception."""
    shutil.rmtree(server[1] / ".autosaves", ignore_errors=True)
    notebook = Notebook(browser, *server)
    yield notebook
    trouble = notebook.page.locator(".pb-trouble:visible").all_inner_texts()
    notebook.close()
    assert not notebook.problems + trouble
