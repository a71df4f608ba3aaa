"""Typing in a position from a real table, and playing on from it."""

import pytest

import pbgames
from pbgames.authoring import Task
from pbgames.bots import play_out
from pbgames.escape_velocity import Space
from pbgames.escape_velocity.position.pieces import Built, Shuttle
from pbwidgets.boards.edits import edits_for
from tests.escape_velocity.scenes import aloft, play, scene
from tests.widgets.driving import html, press, table_for, tap


def editing(state):
    table = table_for(state, ["human"] * 2).edit()
    table._editor.wait = table.wait
    return table, table._editor


def use(editor, tool, *spots, pick=None):
    editor._tools.choose(tool)
    if pick:
        editor._fields.children[0].children[1].value = pick
    for spot in spots:
        tap(editor, spot)


def put(editor, label, value):
    setting = next(each for each in editor._edits.settings() if each.label == label)
    editor._guard(editor._change)(lambda data: setting.write(data, value))


def test_pieces_come_from_their_supplies_and_play_goes_on():
    table, editor = editing(scene("build"))
    use(editor, "Shuttle", "space 10:0")
    use(editor, "Planet", "space 10:4", "space 16:2")
    use(editor, "Cube", "shuttle 1", "warehouse moon", pick="mars")
    use(editor, "Colonist", "shuttle 1", pick="mars")
    use(editor, "Subsidy", "market mars 2", "market mars 4")
    use(editor, "Fill", "market mars 3")
    use(editor, "Build", "location venus", pick="depot")
    use(editor, "Remove", "warehouse moon mars")
    put(editor, "Hand", ["depot", "booster"])
    press(editor, "Play from here")
    state = table.match.state
    assert state.players[0].shuttles[0] == Shuttle(None, Space(10, 4), ("mars",), "mars")
    assert state.players[0].equipment == (Built("depot", "venus"),)
    assert (state.sky["vesta"], state.bag["mars"], state.supply["mars"]) == ((16, 9), 8, 4)
    assert state.subsidies == (("market", "mars", 4),) and len(state.deck) == 45
    play(state, "sell at mars from 1")
    assert state.players[0].cash == 20 + 17 + 3 and not table.errors


def test_what_cannot_be_is_refused_with_the_reason():
    _, editor = editing(scene("build", built="depot depot"))
    before = editor.state
    use(editor, "Build", "location moon", pick="skyhook")
    assert "Skyhook must circle a planet, not the Moon" in html(editor)
    for label, value, reason in [
        ("Hand", ["depot"], "only 2 Depot cards"),
        ("Shares", 11, "only 20 shares"),
        ("Mars", 6, "only 5 Mars colonists"),
        ("Production", ["mars", "moon", "belt"], "Only 2 planet cards"),
        ("Action cards", "influence launch", "is playing Build"),
    ]:
        put(editor, label, value)
        assert reason in html(editor)
    assert editor.state == before


def test_the_ending_follows_the_colonies_and_a_finished_game_can_go_on():
    _, editor = editing(scene("build"))
    use(editor, "Fill", "colony moon 5", "colony mars 5", "colony venus 5")
    assert editor.state.ending == "end.colonies"
    put(editor, "Step", "over")
    use(editor, "Fill", "colony venus 5")
    assert editor.state.to_act is None
    put(editor, "Step", "survey")
    put(editor, "Whose turn", 1)
    assert (editor.state.ending, editor.state.task) == (None, Task("turn", 1, "survey"))


@pytest.mark.parametrize("step", ["choose", "influence", "research", "launch", "move"])
def test_a_round_can_be_played_out_from_any_step(step):
    state = scene("build")
    aloft(state, "earth", "mars", seat=1)
    _, editor = editing(state)
    put(editor, "Step", step)
    assert step in editor.state.task
    match = state.game.new_match(1, start=editor.state)
    play_out(match, rounds=1)
    assert match.state.round == 2


def under_way(step):
    if step == "auction":
        state = pbgames.load("escape-velocity", bid_turn_order=True).new_match(1).state
        play(state, "bid 2")
        return state
    state = scene("survey" if step == "survey moon" else "build", hand="depot booster relay")
    play(state, step)
    return state


@pytest.mark.parametrize(
    "step", ["offer $1 to 2 for nothing", "build depot at moon", "survey moon", "auction"]
)
def test_a_step_under_way_is_kept_until_another_is_chosen(step):
    state = under_way(step)
    match = state.game.new_match(1, start=state, chance="manual")
    editor = table_for(match, ["human"] * 2).edit()._editor
    put(editor, "Subsidy fund", 9)
    put(editor, "Turn order", state.order.index(editor._edits.seat))
    kept = editor.state
    assert (kept.task, kept.turn, kept.offer) == (state.task, state.turn, state.offer)
    assert (kept.players, kept.bids, kept.subsidy_fund) == (state.players, state.bids, 9)
    put(editor, "Step", "launch")
    assert editor.state.task.what == "launch" and not editor.errors
    assert ("depot" in editor.state.players[0].hand) == (step != "auction")


def test_an_unfinished_set_up_is_dealt_as_far_as_its_first_decision():
    game = pbgames.load("escape-velocity", ipo=True)
    assert edits_for(game).prepare(game.initial_state()).task.step == "issue"


def test_changing_action_cards_gives_nobody_a_second_influence():
    state = scene("influence")
    for player in state.players:
        player.cards = ("influence", "build")
    _, editor = editing(state)  # Blue has had that turn: no task is left for it.
    put(editor, "Action cards", "influence launch")
    assert editor.state.players[0].cards == ("influence", "launch")
    assert Task("begin", 1, "influence") not in editor.state.agenda


def test_an_edit_that_would_wreck_the_step_under_way_is_refused():
    _, editor = editing(under_way("build depot at moon"))
    put(editor, "Hand", ["booster"])
    assert "Depot could no longer be paid for" in html(editor)
    state = pbgames.load("escape-velocity", ipo=True).new_match(1).state
    seller = state.to_act
    play(state, "issue 2")
    with pytest.raises(pbgames.Error, match="has offered 2 shares"):
        state.edited({f"players.{seller}.stock": 1, "stock_sold": 9})
    with pytest.raises(pbgames.Error, match="one bid from each bidder"):
        state.edited({"agenda.0.1": seller})
