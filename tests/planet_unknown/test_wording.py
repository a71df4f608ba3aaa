"""The rules' text and the reference page say which parts are ours."""

import re

import pytest

import pbgames
from pbwidgets import Reference

GAME = pbgames.load("planet-unknown")


@pytest.mark.parametrize(
    ("rule", "ours"),
    [
        ("round.commander", "first seat"),
        ("round.together", "one after another"),
        ("rover.movement", "civ card"),
        ("event.deck", "7 green"),
        ("event.no-milestones", "next round"),
        ("card.catch-up", "tall steps"),
        ("planet.sliding", "one square"),
        ("corporation.cosmos", "top space"),
        ("corporation.horizon", "passes over"),
        ("tech.deep-roots", "any time"),
        ("tech.dumping", "stands there"),
    ],
)
def test_a_ruling_stands_after_its_mark(rule, ours):
    printed, marked = re.split("Our (?:ruling|stand-in):", GAME.rules[rule].text, maxsplit=1)
    assert ours in marked and ours not in printed


def test_the_reference_takes_its_names_from_the_pack_and_marks_rulings():
    pack = {"corporations": {"horizon": {"name": "Haulers"}}, "medals": {"objective_win": 9}}
    page = Reference(GAME.variant(corporations="horizon", pack=pack)).html
    assert "Haulers" in page and "Horizon" not in page and "9 for the better" in page
    assert "loses its load if destroyed.†" in page and "the win is shared.†" in page
