"""What the table says has happened, and where it says it."""

import json
import re

import ipywidgets as w
import pytest

import pbgames
from pbgames.bots import play_out
from pbwidgets.explore import coach
from tests.lessons.test_coaching import played
from tests.meepleship.scenes import scene
from tests.widgets.driving import hear, html, press, shown, table_for, tap


def rows(table):
    return [json.loads(row) for row in table._log.lists["rows"]]


def news(table):
    start = next(at for at, row in enumerate(rows(table)) if "pb-since" in row)
    return [
        re.sub("<p>.*</p>|<span.*?</span>|<[^>]*>", "", row).strip() for row in rows(table)[start:]
    ]


def bubbles(table):
    return [json.loads(each)[:2] for each in table._canvas.view.lists.get("bubbles", [])]


def pointed(table):
    return [spot.name for spot in table._canvas.scene.pointed]


def test_all_that_followed_a_decision_is_news_and_nothing_before_it():
    table = table_for(pbgames.load("meepleship", players=3).new_match(seed=1))
    tap(table, "area m1")
    decided = table.match.node
    press(table, "End turn")
    since = table.match.node.path()[decided.depth + 1 :]
    told = [event.text for step in since for event in step.events]
    assert {step.parent.to_act for step in since} == {0, 1, 2}
    assert news(table) == ["Since your last decision", *told]


def test_a_gain_and_a_loss_are_shown_by_the_pointer():
    state = scene("m2", 0, cards=["hyper-action"])
    table = table_for(state, ["human"] * len(state.names))
    assert not bubbles(table)
    tap(table, "hyper-action")
    assert bubbles(table) == [["Red: −1 Hyper-Action card", "loss"]]  # noqa: RUF001

    match = state.game.new_match(1, start=scene("m2", 1), chance="manual")
    table = table_for(match, ["human"] * len(state.names))
    tap(table, "fight")
    tap(table, "roll 90")
    assert bubbles(table) == [["Red: +1 Tech", "gain"]] and "Red: +1 Tech" in news(table)


@pytest.mark.parametrize(
    ("game", "offer"),
    [
        (pbgames.load("escape-velocity"), "offer $1 to 2 for $5"),
        (pbgames.load("living-planet", negotiation="on"), "offer blue 1mc for 3iron"),
    ],
)
def test_the_answer_to_an_offer_is_shown_by_the_pointer(game, offer):
    match = game.new_match(seed=1)
    play_out(match, rounds=3)
    steps = (step for step in match.line() if step.to_act == 0)
    match.goto(next(step for step in steps if step.state.why_not(offer) is None))
    table = table_for(match)
    table._guard(table._play)([match.game.parse_action(offer)])
    table.wait()
    ((text, tone),) = bubbles(table)
    assert tone == "answer" and text.startswith("Blue declines")


def test_pointing_at_a_line_rings_its_place_and_leaves_the_message():
    table = table_for(pbgames.load("meepleship").new_match(seed=1))
    tap(table, "area m1")
    tap(table, "area bridge")
    line = next(row for row in rows(table) if "moves to corridor M1" in row)
    hear(table._log, line=re.search('data-line="(.*?)"', line)[1])
    assert pointed(table) == ["area m1"] and "Not allowed" in table._message.value
    hear(table._log, line="")
    assert not pointed(table)


def test_a_move_has_one_name_in_the_hint_the_list_and_the_timeline():
    table = table_for(pbgames.load("meepleship").new_match(seed=1), hints=True)
    press(table, "Hint")
    press(table, "Hint")  # A double click plays nothing.
    assert "Move to corridor M1" in table._message.value and pointed(table) == ["area m1"]
    press(table, "Moves")
    (words,) = shown(table._moves.widget, w.Text)
    assert ">End turn<" in table._moves._list.html
    hear(words, event="submit")  # Two moves are left, so Enter plays neither.
    words.value = "m1 mo"
    assert re.findall(">([^<]*)</button>", table._moves._list.html) == ["Move to corridor M1"]
    hear(words, event="submit")
    assert str(table.match.node.action) == "move m1" and not pointed(table)
    assert "Move to corridor M1" in table._timeline._label.value


def test_a_refusal_quotes_moves_by_their_names():
    match = pbgames.load("living-planet").new_match(seed=1)
    play_out(match, rounds=8)
    exhausting = (s for s in match.line()[1:] if s.action.verb == "exhaust")
    match.goto(next(exhausting).parent)
    table = table_for(match, ["human"] * 2)
    press(table, "Open table")
    resources = ("iron", "electricity", "oil", "vibrium", "mycelium")
    wrong = (match.game.parse_action(f"exhaust {each}") for each in resources)
    action = next(each for each in wrong if match.state.why_not(each))
    table._guard(table._play)([action])
    assert f"“Exhaust 1 {action.resource.title()}” is not among" in table._message.value


def test_the_timeline_names_no_move_that_a_rival_made_in_secret():
    match = pbgames.load("living-planet").new_match(seed=1)
    play_out(match, rounds=2)
    chosen = next(step for step in match.line() if str(step.action).startswith("card "))
    match.goto(chosen)
    seats = ["heuristic" if seat == chosen.parent.to_act else "human" for seat in range(2)]
    table = table_for(match, seats)
    number = str(chosen.action)[-1]
    assert number not in table._timeline._label.value.partition("<b>")[2]
    press(table, "Open table")
    assert number in table._timeline._label.value.partition("<b>")[2]


def test_a_review_opens_a_costly_moment_beside_the_experts_line(monkeypatch):
    monkeypatch.setattr(coach, "WORKERS", 1)
    match = played("take 4", "take 1", "take 4", "take 4")
    end, table = match.node, table_for(match, ["human", "heuristic"])
    next(each for each in table._controls.widget.children if each.tooltip == coach.TITLE).click()
    page = table._pages._made[coach.TITLE]
    page.thread.join()
    assert "<td>Take 1</td><td>Take 4</td><td>3.0 (3.0 to 3.0)</td>" in page._list.html
    for _ in range(2):
        hear(page._list, pick="0", across=0)
    assert match.node.round == 2 and match.line()[-1] is end
    assert [str(step.action) for step in match.node.children] == ["take 1", "take 4"]
    assert re.findall("<h4>(Take .) ", html(table)) == ["Take 1", "Take 4"] and not table.errors
