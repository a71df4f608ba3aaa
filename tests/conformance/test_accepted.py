"""Whatever passes the checks then works: a pack, an edited position, or a set of options.

For many more cases, on fresh seeds (the last line that a failure prints repeats it):

    PBGAMES_FUZZ=1000 pytest tests/conformance/test_accepted.py -k "meepleship and pack"
"""

import copy
import functools
import json
from random import Random

import pytest

import pbgames
from pbgames import CHANCE
from pbgames.bots import bot_names, get_bot, play_on, search_bot
from pbgames.core.data.spelling import ids_in
from pbwidgets import Reference
from pbwidgets.boards import board_for
from pbwidgets.boards.base import Sight, seat_to_act
from tests.conformance.checks import kit_of, random_action
from tests.seeds import seeds
from tests.soak import random_game

every_game = pytest.mark.parametrize("game_id", pbgames.games())
STEPS = 40


def spoil(data, rng):
    """Make one change such as a person might, anywhere in the data. Returns what it was."""
    holder, path = data, []
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        path.append(key)
        old = holder[key]
        if not (isinstance(old, dict | list) and old and rng.random() < 0.85):
            break
        holder = old
    if rng.random() < 0.15:
        del holder[key]
        return f"{path} removed"
    siblings = list(holder.values() if isinstance(holder, dict) else holder)
    holder[key] = copy.deepcopy(rng.choice([*near(old, data, rng), rng.choice(siblings)]))
    return f"{path}: {old!r:.200} became {holder[key]!r:.200}"


def near(old, data, rng):
    if isinstance(old, bool):
        return [not old] * 3
    if isinstance(old, int | float):
        return [0, 1, -1, old + 1, old - 1, old * 2, old + 20]
    if isinstance(old, list):
        return [[], old[1:], old[:-1], old[::-1], old + old[-1:]]
    if isinstance(old, dict):
        return [{}]
    names = rng.choices(list(ids_in(data)), k=2)
    return [0, 1, *names] if old is None else [None, "", old[:-1], f"{old}x", *names]


def draw(state):
    board, seat = board_for(state.game), seat_to_act(state.to_act)
    for sight in (
        Sight(state, seat, False),
        Sight(state.view(seat).position, seat, seat is not None),
    ):
        board.look(sight)
        assert board.draw().layers
        board.hint(), board.controls()
        assert all(board.panel(each) is not None for each in range(len(state.names)))


def check_it_works(state, rng, folder):
    """It plays by chance and by bots, draws, and saves files that open as they were."""
    game = state.game
    draw(state)
    state.save(folder / "position.json")
    assert pbgames.open_position(folder / "position.json") == state
    match = game.new_match(rng.randrange(1000), start=state)
    best = get_bot(game, bot_names(game)[0])
    for _ in range(STEPS):
        now = match.state
        if now.to_act is None:
            break
        assert now.prompt and now.legal_actions()
        if now.to_act == CHANCE or rng.random() < 0.7:
            match.play(random_action(now, rng))
        else:
            match.play(best(now.view(now.to_act), now.legal_actions(), rng))
    draw(match.state)
    match.save(folder / "match.json")
    opened = pbgames.open_match(folder / "match.json")
    assert opened.state == match.state and not opened.differences
    last = match.state
    play_on(last, "random", seed=match.seed, rounds=12)
    assert game.state_from_dict(last.to_dict()) == last
    draw(last)


@functools.cache
def standard(game_id, index):
    settings = dict(kit_of(game_id).SETTINGS[index])
    return pbgames.load(game_id, **settings)


def any_game(game_id, rng):
    return standard(game_id, rng.randrange(len(kit_of(game_id).SETTINGS)))


def first_accepted(data, read, rng):
    """Spoil the data until a change passes. The others must be refused with our own error."""
    while True:
        spoilt = copy.deepcopy(data)
        change = spoil(spoilt, rng)
        if spoilt != data:
            try:
                thing = read(spoilt)
            except pbgames.Error:
                continue
            except Exception as error:
                error.add_note(change)
                raise
            print(change)
            return thing


@every_game
def test_a_pack_that_passes_the_checks_works(game_id, tmp_path):
    for seed in seeds(8):
        rng = Random(seed)
        game = any_game(game_id, rng)
        data = json.loads(json.dumps(pbgames.edit_pack(game)))
        game = first_accepted(data, lambda pack, game=game: game.variant(pack=pack), rng)
        assert all(rule.text for rule in game.rules.values()) and Reference(game).html
        check_it_works(game.new_match(seed).state, rng, tmp_path)


@every_game
def test_a_position_that_passes_the_checks_works(game_id, tmp_path):
    for seed in seeds(12):
        rng = Random(seed)
        game = any_game(game_id, rng)
        state, positions = game.initial_state(), []
        while state.to_act is not None and len(positions) < 400:
            state.apply(random_action(state, rng), trusted=True)
            positions.append(state.copy())
        data = rng.choice(positions).to_dict()
        check_it_works(first_accepted(data, game.state_from_dict, rng), rng, tmp_path)


def erratic(bot):
    """A seat that makes a random choice now and then, as a person who follows hints does."""

    def choose(view, actions, rng):
        return rng.choice(actions) if rng.random() < 0.3 else bot(view, actions, rng)

    return choose


@every_game
def test_every_bot_finishes_beside_random_seats_on_odd_options(game_id):
    for seed in seeds(3):
        game, rng = random_game(game_id, seed), Random(seed)
        print(game)
        for name in set(bot_names(game)) - {"random"}:
            bot = search_bot(lines=2, horizon=2) if name == "search" else get_bot(game, name)
            others = rng.choices(["random", erratic(bot)], k=game.options.players - 1)
            seats = [rng.choice([bot, erratic(bot)]), *others]
            rng.shuffle(seats)
            state = game.initial_state()
            play_on(state, seats, seed=seed)
            assert state.result().ending in game.rules
