"""The pages for a real table, through a browser's own printing."""

import io
import math

import pytest
from pypdf import PdfReader

import pbgames
from pbgames.living_planet import Blueprint
from pbwidgets import Paper, Reference
from pbwidgets.sags import setup_sheet


@pytest.fixture
def printed(browser, tmp_path):
    page = browser.new_page()

    def pages(printout, paper):
        printout.save(tmp_path / "page.html")
        page.goto((tmp_path / "page.html").as_uri())
        margin = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")
        pages.pdf = PdfReader(io.BytesIO(page.pdf(format=paper, margin=margin)))
        return [" ".join(each.extract_text().split()) for each in pages.pdf.pages]

    yield pages
    page.close()


def lines_on(page):
    """The length of each straight line that is drawn, in millimetres of paper."""
    lengths, last = [], []

    def note(operator, given, matrix, _):
        if operator in (b"m", b"l"):
            last.append((matrix[0] * given[0], matrix[3] * given[1]))
            lengths.extend([math.dist(*last[-2:]) * 25.4 / 72] if operator == b"l" else [])

    page.extract_text(visitor_operand_before=note)
    return lengths


@pytest.mark.parametrize(("paper", "on_a_page"), [("A4", 9), ("Letter", 8)])
def test_cards_come_out_at_true_size_on_as_many_pages_as_they_need(printed, paper, on_a_page):
    card = {"name": "Medal", "copies": 17, "basis": "stand-in"}
    game = pbgames.load("meepleship", pack={"new_cards": {"medal": card}})
    pages = printed(Paper(game, "components", paper, stand_ins=False), paper)
    assert [text.count("Medal") for text in pages][:2] == [
        on_a_page,
        min(on_a_page, 17 - on_a_page),
    ]
    assert len(pages) == math.ceil(17 / on_a_page)
    lengths = lines_on(printed.pdf.pages[0])
    assert any(length == pytest.approx(50, abs=0.1) for length in lengths)  # The ruler.
    assert sum(length == pytest.approx(3, abs=0.05) for length in lengths) == 16  # The cut marks.


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_reference_is_one_page_and_a_set_up_sheet_at_most_two(printed, paper):
    for game in map(
        pbgames.load, ("planet-unknown", "living-planet", "escape-velocity", "meepleship")
    ):
        (text,) = printed(Reference(game), paper)
        assert text.startswith(game.title) and text.endswith("it is right.")
        assert "Print " not in text

    blueprint = Blueprint.generate(seed=1, players=4)
    pages = printed(setup_sheet(blueprint), paper)
    assert len(pages) <= 2 and all(pages)
    assert blueprint.code in pages[0] and "End of the game" in " ".join(pages)
