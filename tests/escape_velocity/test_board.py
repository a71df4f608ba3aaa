"""The board and the orrery, without a browser."""

from random import Random

import pbgames
from pbgames.bots import play_out
from pbgames.escape_velocity import actions as do
from pbwidgets.boards.base import Form, Sight
from pbwidgets.boards.escape_velocity import Orrery
from pbwidgets.boards.escape_velocity.board import EscapeVelocityBoard
from pbwidgets.boards.escape_velocity.voyage import Window
from tests.conformance.checks import random_action
from tests.escape_velocity.scenes import scene, store


def board_at(state):
    board = EscapeVelocityBoard()
    board.look(Sight(state.view(state.to_act).position, state.to_act, acting=True))
    return board


def within_reach(board):
    """What a button or a click can play, after up to two clicks that only pick."""
    found, seen, picks = set(), set(), [board.pointer.picked]
    targets = [target for target in board.draw()._targets if target and target.kind != "seat"]
    targets += [
        t._replace(place=str(s))
        for t in targets[:1]
        if t.kind == "space"
        for s in board.system.orbits.spaces
    ]
    for pick in picks:
        board.pointer.picked = pick
        found |= {c.target for c in board.controls() if not isinstance(c.target, Form)}
        for target in targets:
            board.pointer.picked = pick
            found.update(board.click(target))
            if board.pointer.picked not in seen:
                seen.add(board.pointer.picked)
                picks.append(board.pointer.picked)
    return found


def test_every_action_of_a_game_can_be_played_by_mouse():
    match, rng = pbgames.load("escape-velocity", players=3).new_match(seed=2), Random(2)
    play_out(match, rounds=5)
    for _ in range(150):
        match.play(random_action(match.state, rng))
    for node in rng.sample(match.node.path(), 60):
        state = node.state
        reach = within_reach(board_at(state))
        # A click below a shuttle in orbit lands it, which is rebuilding it there without the cost.
        reach |= {do.Rebuild(a.shuttle, a.location) for a in reach if isinstance(a, do.Land)}
        assert set(state.legal_actions()) - reach == set(), state.prompt


def test_the_deal_form_builds_an_offer():
    state = scene()
    store(state, "venus", "belt")
    form = next(c.target for c in board_at(state).controls() if isinstance(c.target, Form))
    values = {field.name: 0 if isinstance(field.choices, range) else "" for field in form.fields}
    offer = form.build(values | {"give 0": "cube:belt@venus", "take money": 4})
    assert isinstance(offer, do.Offer) and str(offer) == "offer cube:belt@venus to 2 for $4"


def test_a_boards_text_stays_text():
    state = scene(pack={"equipment": {"booster": {"name": "<i>"}}}, built="booster")
    assert "<i>" not in board_at(state).panel(0)


def test_a_window_of_the_chart_becomes_the_route():
    orrery = Orrery(pbgames.load("escape-velocity"))
    assert orrery.route.rounds == 4
    orrery._click(Window("hydrogen", 3))
    assert (orrery.route.departure, orrery.route.rounds, orrery.errors) == (3, 3, [])
