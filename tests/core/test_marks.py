"""The log marks where an override fired, and gives no secret away."""

import pbgames
from pbgames.bots import play_out


def marks(events):
    return [event for event in events if event.override]


def test_only_an_answer_that_departs_is_marked(toy):
    game = toy.variant(rounds=20, overrides={"roll": lambda standard, state, pips: 1})
    match = game.new_match(2)
    play_out(match, "random")
    texts = [event.text for event in match.events_for(None)]
    marked = [texts[at - 1] for at, text in enumerate(texts) if "override of roll" in text]
    assert marked and marked == ["The die shows 2."] * texts.count("The die shows 2.")


def test_a_narrowed_choice_is_marked_and_the_mark_is_saved(tmp_path):
    def shut(standard, state, area):
        return pbgames.Refusal("move.adjacent", "Shut.") if area == "r1" else standard(state, area)

    overrides = {"move.adjacent": shut}
    match = pbgames.load("meepleship", overrides=overrides).new_match(1)
    assert not marks(match.play("move m1"))
    [mark] = marks(match.play("move cooler"))
    assert (mark.rule, mark.audience) == ("move.adjacent", None)
    match.save(tmp_path / "match.json")
    assert marks(pbgames.open_match(tmp_path / "match.json", overrides).events) == [mark]


def test_a_mark_does_not_tell_others_of_a_sealed_tile():
    def dry(standard, state, seat, on_ice):
        return standard(state, seat, on_ice) + 1

    game = pbgames.load("planet-unknown", overrides={"water.ice": dry})
    match = game.new_match(1)
    play_out(match, "random", rounds=6)
    first = next(n for n in match.line() if any(e.seat == 0 for e in marks(n.events)))
    match.goto(first)
    [mark] = marks(first.events)
    assert mark is [e for e in match.events_for(0) if e.override][-1]
    assert not any(event is mark for event in match.events_for(1))
