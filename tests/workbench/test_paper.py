import itertools
import re
from html import escape

import pytest

import pbgames
from pbgames import edit_pack
from pbwidgets import Paper
from pbwidgets.boards.artists import Piece
from pbwidgets.drawing.scene import Box, Scene
from pbwidgets.workbench.cutting import SIZES, Sheets
from tests.workbench.driving import printed
from tests.workbench.test_designs import SHIP, variant

PU = pbgames.load("planet-unknown")


def test_the_rulebook_has_every_rule_in_force_with_this_variants_numbers():
    game = variant()
    page = Paper(game, "rulebook").html
    assert all(escape(rule.text) in page for rule in game.rules.values() if rule.id[:5] != "play.")
    assert escape(SHIP.rules["fight.destroyed"].text) not in page and "not in the book" in page


def test_the_sheet_of_changes_has_only_what_differs():
    page = Paper(variant(), "changes", "letter").html
    assert (
        "mars is 8, not 6" in page and "Each Tech that you hold" in page and "size: Letter" in page
    )
    assert escape(SHIP.rules["move.adjacent"].text) not in page
    assert "Nothing differs" in Paper(SHIP, "changes").html


def test_a_publishers_unchanged_component_is_never_printed():
    assert "nothing to print" in Paper(PU, "components").html
    pack = edit_pack(PU)
    pack["civ_cards"]["7"]["medals"] = 3
    pack["civ_cards"]["9"] |= {"medals": 3, "basis": "book"}  # An owner corrects our reading.
    assert printed(PU.variant(pack=pack)) == {("civ_cards", "7")}
    assert printed(PU.variant(pack={"civ_cards": {"7": {"medals": 3}}})) == {("civ_cards", "7")}


def test_a_changed_number_prints_only_the_cards_that_state_it():
    pack = edit_pack(game := pbgames.load("escape-velocity"))
    pack["money"]["mortgage"] += 1  # No action card speaks of it, though all five rest on `money`.
    assert ("money",) not in printed(game.variant(pack=pack))
    pack["money"]["subsidy"] += 1
    assert ("money",) in printed(game.variant(pack=pack))


def test_a_stand_in_is_printed_until_an_owner_has_replaced_it():
    game = pbgames.load("living-planet")
    pack, [first, second] = edit_pack(game), list(game.pack.hexagons)[:2]
    pack["hexagons"][first] |= {"name": "As in my box", "basis": "book"}
    pack["hexagons"][second]["name"] = "My own"
    assert ("hexagons", first) in printed(game) - printed(game.variant(pack=pack))
    assert printed(game.variant(pack=pack), stand_ins=False) == {("hexagons", second)}


@pytest.mark.parametrize("size", SIZES)
def test_pieces_keep_their_size_and_lie_apart_on_the_page(size):
    sheets = Sheets(size, {})
    wanted = {(63, 88): 20, (25, 25): 70, (100, 115): 3}
    for (width, height), copies in wanted.items():
        sheets.add(Piece(Scene([]), Box(0, 0, width * 3, height * 3), width, copies), "")
    sheets.add(Piece(Scene([]), Box(0, 0, 900, 600), 450, is_board=True), "Board")
    pages = [[each for block in page for each in block] for page in sheets.layout()]
    page = Box(0, 0, *SIZES[size]).inset(8)
    for placed in pages:
        for box in (each.box for each in placed):
            assert page.left <= box.left < box.right <= page.right
            assert page.top <= box.top < box.bottom <= page.bottom
        for one, other in itertools.combinations((each.box for each in placed), 2):
            gaps = (
                abs(one.x - other.x) - (one.width + other.width) / 2,
                abs(one.y - other.y) - (one.height + other.height) / 2,
            )
            assert max(gaps) > -1e-6
    everything = [each for placed in pages for each in placed]
    sides = [tuple(sorted(round(side, 2) for side in each.box[2:])) for each in everything]
    assert {each: sides.count(each) for each in wanted} == wanted
    board = [each.box for each in everything if each.cut.label]
    assert sum(box.width * box.height for box in board) == pytest.approx(450 * 300)


def test_a_notebook_shows_one_page_of_many_and_users_text_stays_text():
    pack = edit_pack(SHIP)
    pack["areas"]["bridge"]["name"] = "<i>"
    paper = Paper(SHIP.variant(pack=pack), "components")
    assert paper._repr_html_().count('class="pb-page"') == 1 < paper.html.count('class="pb-page"')
    assert not re.search("<i>", paper.html) and "&lt;i&gt;" in paper.html
