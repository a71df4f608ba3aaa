"""A lesson and an exported match, as their readers meet them."""

from playwright.sync_api import expect

import pbgames
from pbgames.bots import play_out
from pbwidgets import export_html

NAME = "<img src=x onerror=alert(1)>"


def test_a_lesson_and_the_rule_index(notebook):
    notebook.run(
        "import pbgames\nfrom pbwidgets import Lesson, Rulebook\n"
        "display(Lesson('meepleship', 'move'), Rulebook(pbgames.load('meepleship')))"
    )
    notebook.click("area r1")
    notebook.expect(".pb-refusal").to_contain_text("move.adjacent")
    notebook.click("area m1")
    notebook.expect(".pb-prompt").to_contain_text("corridor M1")
    notebook.click("area r1")
    notebook.expect(".pb-solved").to_be_visible()

    page = notebook.page
    page.get_by_placeholder("Search the rules").fill("slaughter")
    expect(page.locator(".pb-rules > div")).to_have_count(2)
    page.locator("[data-pick='fight.slaughter']").click()
    page.locator("button[title='Step']").click()
    expect(page.locator(".pb-said").last).to_contain_text("Slaughter")


def test_an_exported_match_plays_offline(browser, tmp_path):
    match = pbgames.load("escape-velocity").new_match(1, [NAME, "</script>"])
    play_out(match, rounds=2)
    export_html(match, tmp_path / "match.html")
    page, problems = browser.new_context(offline=True).new_page(), []
    page.on("pageerror", problems.append)
    page.on("dialog", problems.append)
    page.goto((tmp_path / "match.html").as_uri())
    expect(page.locator("#where")).to_contain_text("Round 1, step 0")
    first = page.locator("#board").inner_html()
    page.locator("#step").press("End")
    expect(page.locator("#where")).to_contain_text(f"Round 3, step {match.node.depth}")
    assert first != page.locator("#board").inner_html() and first.count("<path") > 50
    expect(page.locator("#log")).to_contain_text(NAME)
    assert not problems and page.locator("img").count() == 0
    page.context.close()
