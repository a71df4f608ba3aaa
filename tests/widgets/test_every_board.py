"""What every board owes to a player, whether they use their eyes, a keyboard or a screen reader."""

import functools
import re
from random import Random

import pytest

import pbgames
from pbgames import CHANCE, Action, Event
from pbgames.bots import get_bot
from pbwidgets.boards import board_for
from pbwidgets.boards.base import Sight, name_of
from pbwidgets.drawing import palette

GAMES = ["planet-unknown", "living-planet", "escape-velocity", "meepleship"]
FULLEST = {"escape-velocity": {"juno": True}}  # What its largest table needs.
EVERY = 5  # Decisions. Each kind of move is looked at too, when it first comes up.
NOTATION = re.compile(r"\d:\d|[a-z]\d*\.\d|[a-z]{3}\d|_|\*")  # As in 16:9, b18.2 or scientist2.


@functools.cache
def decisions(game_id):
    """Positions along a game at the fullest table. One move in five is at random, for variety."""
    players = pbgames.load(game_id).options.describe()["players"].choices[-1]
    game = pbgames.load(game_id, players=players, **FULLEST.get(game_id, {}))
    match, rng = game.new_match(seed=5), Random(5)
    bot, found, kinds = get_bot(match.game, "heuristic"), [], set()
    while (seat := match.state.to_act) not in (None, CHANCE):
        view = match.state.view(seat)
        actions = view.legal_actions()
        action = rng.choice(actions) if rng.random() < 0.2 else bot(view, actions, rng)
        if match.node.depth % EVERY == 0 or type(action) not in kinds:
            found.append(view)
        kinds.add(type(action))
        match.play(action)
    return match, found


@functools.cache
def boards(game_id):
    found = []
    for view in decisions(game_id)[1]:
        board = board_for(view.game)
        board.look(Sight(view.position, view.seat, acting=True))
        found.append((board, board.draw()))
    return found


each_game = pytest.mark.parametrize("game_id", GAMES)


@each_game
def test_no_lettering_is_under_eleven_pixels_on_a_laptops_full_screen(game_id):
    small = set()
    for _, scene in boards(game_id):
        for layers in (scene.layers, scene.previews, scene.map_previews):
            labels = (label for layer in layers.values() for label in layer.labels)
            small |= {(each.text, each.size) for each in labels if each.size < palette.TINY}
    assert not small


@each_game
def test_each_move_has_a_plain_name_of_its_own_and_its_button_bears_it(game_id):
    for board, _ in boards(game_id):
        position = board.sight.position
        names = [name_of(position, action) for action in position.legal_actions()]
        assert len(set(names)) == len(names)
        assert all(name[0].isupper() for name in names)
        assert not list(filter(NOTATION.search, names))
        for control in board.controls():
            if isinstance(control.target, Action):
                assert control.label.startswith(name_of(position, control.target))


@each_game
def test_a_boards_keys_leave_the_tables_own_alone(game_id):
    for board, _ in boards(game_id):
        keys = [control.key for control in board.controls() if control.key]
        assert len(set(keys)) == len(keys) and not set(keys) & set("uhmpn+-=0")


@each_game
def test_every_lit_spot_can_be_spoken_and_clicked_by_name(game_id):
    for _, scene in boards(game_id):
        for spot, target in zip(scene.spots, scene._targets, strict=True):
            assert not spot.lit or (spot.title and not NOTATION.search(spot.title)), spot
            assert target is None or scene.target_named(spot.name) == target


@each_game
def test_every_line_about_a_seat_points_somewhere(game_id):
    match = decisions(game_id)[0]
    board, pointing = board_for(match.game), []
    for node in match.line()[1::EVERY]:
        board.look(Sight(node.state, 0, acting=False))
        for event in node.events:
            if event.seat is not None:
                board.visiting = event.seat
                pointing.append(bool(board.spots_named(event, board.draw())))
    assert all(pointing)
    assert not board.spots_named(Event("", "Nothing at all."), board.draw())


@each_game
def test_the_board_in_words_names_every_seat_and_keeps_up_with_the_game(game_id):
    texts = [str(board.in_words()) for board, _ in boards(game_id)]
    assert all(name in text for text in texts for name in decisions(game_id)[0].names)
    assert len(set(texts)) > 0.8 * len(texts)


@each_game
def test_holdings_can_be_read_by_a_spectator(game_id):
    for board, _ in boards(game_id):
        position, seat = board.sight.position, board.sight.seat
        own, seen = (board.holdings(p, seat) for p in (position, position.view(None).position))
        assert own and seen.keys() <= own.keys()
