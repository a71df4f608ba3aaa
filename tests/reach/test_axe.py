"""axe-core finds nothing serious in any widget, in the light theme or the dark."""

import sys
from pathlib import Path

import pytest

from tests.browser.classroom import Visitor
from tests.classroom.server import Server

AXE = Path(sys.prefix) / "node_modules/axe-core/axe.min.js"
CHECK = """async () => {
    // A widget names its controls a moment after they appear.
    await new Promise(settled => {
        let timer = setTimeout(settled, 700)
        const changes = new MutationObserver(() => {
            clearTimeout(timer)
            timer = setTimeout(settled, 700)
        })
        changes.observe(document.querySelector('.jp-OutputArea'), {subtree: true, childList: true})
    })
    const {violations} = await axe.run('.pb-table, .pb-paper')
    const serious = violations.filter(({impact}) => ['serious', 'critical'].includes(impact))
    return serious.flatMap(({id, nodes}) => nodes.map(node => {
        const why = node.any[0]?.message ?? ''
        return `${id}: ${node.html.slice(0, 160)} ${why}`
    }))
}"""
IMPORTS = """
import pbgames
from pbgames.bots import play_out
from pbgames.living_planet import Blueprint, Campaign
from pbgames.playtest import compare, review, tune
from pbwidgets import *
from pbwidgets.boards.escape_velocity import Orrery
from pbwidgets.campaign import CampaignBook
from pbwidgets.sags import SagsCharts, setup_sheet
ship = pbgames.load("meepleship", max_rounds=5)
def played(game, rounds=None):
    match = pbgames.load(game).new_match(1)
    play_out(match, rounds=rounds)
    if rounds:
        match.undo()
        match.play(match.state.legal_actions()[-1])  # A second line.
        while match.state.to_act != 0:
            match.play(match.state.legal_actions()[0])
    return match
"""
TABLE = ["Hint", "Moves", "New game", "Save / open", "Name or annotate"]
GAMES = ("planet-unknown", "living-planet", "escape-velocity", "meepleship")
# Each widget, and the buttons to press in it. It is checked after each, and on each of its tabs.
WIDGETS = {
    **{f"Table(played({g!r}, 3), hints=True)": TABLE for g in GAMES},
    **{f"Table(played({g!r}, 3)).edit()": [] for g in GAMES},
    "Table(played('meepleship'))": [],
    "Lesson('meepleship', 'fight-first')": ["Hint", "Show me"],
    "Rulebook(ship)": [],
    "Playtest(ship, games=20, workers=1)": [],
    "compare(ship, ship.variant(actions_per_turn=2), games=20)": [],
    "review(ship, games=24)": [],
    "tune(ship, {'max_rounds': range(1, 4)}, targets={'rounds': 2}, games=60)": [],
    "Components(pbgames.load('meepleship'))": ["Edit", "Stand-ins"],
    "SagsCharts(Blueprint.generate(seed=1))": [],
    "CampaignBook(Campaign('axe.json'))": [],
    "Orrery(pbgames.load('escape-velocity'))": [],
    "display(Reference(ship), setup_sheet(Blueprint.generate(seed=1)))": [],
}


def use_theme(notebook, theme):
    notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
    notebook.page.wait_for_selector(f"body[data-jp-theme-name$={theme}]", state="attached")
    notebook.page.wait_for_selector("#jupyterlab-splash", state="detached")


def faults(notebook):
    notebook.page.mouse.move(0, 0)
    return set(notebook.page.evaluate(CHECK))


@pytest.mark.parametrize("widget", WIDGETS)
@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_nothing_serious(notebook, theme, widget):
    page = notebook.page
    page.set_default_timeout(60_000)
    notebook.run(IMPORTS + widget, board=False)
    page.locator(".pb-table, .pb-paper").first.wait_for()
    page.set_default_timeout(10_000)
    use_theme(notebook, theme)
    page.evaluate(AXE.read_text("utf-8"))
    found = faults(notebook)
    for label in WIDGETS[widget]:
        page.locator(
            f"button[title='{label}']:visible, .pb-tabs button:text-is('{label}')"
        ).first.click()
        found |= faults(notebook)
    for tab in page.locator(".pb-tab-row button:visible").all_inner_texts():
        page.locator(".pb-tab-row button:visible", has_text=tab).first.click()
        found |= faults(notebook)
    assert not found, "\n".join(sorted(found))


def test_axe_would_find_a_fault(notebook):
    notebook.run(IMPORTS + "Rulebook(ship)", board=False)
    notebook.table.evaluate("table => table.insertAdjacentHTML('beforeend', '<button></button>')")
    notebook.page.evaluate(AXE.read_text("utf-8"))
    assert any(fault.startswith("button-name") for fault in faults(notebook))


def test_nothing_serious_in_a_class(browser, tmp_path):
    with Server(tmp_path / "class") as server:
        found = set()

        def look(person):
            person.page.wait_for_timeout(1000)
            person.page.evaluate(AXE.read_text("utf-8"))
            found.update(faults(person))

        teacher, learner = Visitor(browser, server).teach(), Visitor(browser, server).join("Ada")
        for person in (teacher, learner):
            for tab in person.whole.locator(".pb-class-bar .pb-tab-row button").all_inner_texts():
                person.press(tab)
                look(person)
            person.close()
    assert not found, "\n".join(sorted(found))
