"""The pages for a real table, through a browser's own printing."""

import io

import pytest
from pypdf import PdfReader

import pbgames
from pbgames.living_planet import Blueprint
from pbwidgets import Reference
from pbwidgets.sags import setup_sheet


@pytest.fixture
def printed(browser, tmp_path):
    page = browser.new_page()

    def pages(printout, paper):
        printout.save(tmp_path / "page.html")
        page.goto((tmp_path / "page.html").as_uri())
        margin = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")
        pdf = PdfReader(io.BytesIO(page.pdf(format=paper, margin=margin)))
        return [" ".join(each.extract_text().split()) for each in pdf.pages]

    yield pages
    page.close()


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
