import pbgames
from pbgames.planet_unknown import actions as do
from pbgames.planet_unknown.grid import Square
from pbgames.planet_unknown.terrain import TRACKS
from tests.planet_unknown.scenes import (
    choosing,
    end_game,
    finish_round,
    give,
    play,
    play_until,
    scene,
)

SHORT_STACKS = {"tiles": {"pairs": ["ew"]}}
SETTINGS = [
    *({"players": players} for players in range(2, 7)),
    {"players": 3, "flip_tiles": False, "spare_civ_cards": -1, "meteorites_per_set": 1},
    {"players": 2, "spare_civ_cards": 7, "max_rounds": 9},
    {"players": 4, "pack": SHORT_STACKS},
]


def census(state):
    tiles = [tile for stack in state.station.stacks for tile in stack.top + stack.middle]
    for player in state.players:
        planet = player.planet
        laid = [place.tile for place in planet.tiles]
        tiles += [*laid, *player.unplaced]
        covered = sum(len(tile.face().cells) for tile in laid) + planet.patches.bit_count()
        assert covered == planet.covered.bit_count() == sum(t.bit_count() for t in planet.terrain)
        assert player.lifepods + planet.lifepods.bit_count() <= planet.board.lifepods.bit_count()
        assert player.meteorites + planet.count_meteorites() <= sum(bool(t.meteor) for t in laid)
        assert player.reserve_rovers + planet.rovers.bit_count() <= player.corporation.rovers
    cards = [card for deck in state.civ_decks for card in deck] + [c for _, c in state.kept]
    assert len(cards) == len(set(cards))
    assert state.phase == "setup" or len(cards) == 4 * min(9, state.game.civ_cards_per_rank)
    return sorted(tile.name for tile in tiles)


def stray_actions(state, rng):
    def square():
        return Square(rng.randrange(13), rng.randrange(13))

    tile = rng.choice(
        [*state.tiles(state.seat), rng.choice([*state.game.components.tiles.values()])]
    )
    ways = ((rng.choice((0, 90, 180, 270)), rng.random() < 0.5) for _ in range(6))
    track, card = rng.choice(TRACKS), rng.randint(1, 36)
    rover = rng.choice(
        [move.origin for move in state.legal_actions()[-1:] if isinstance(move, do.Move)]
        or [square()]
    )
    return [
        *(do.Place(tile, square(), *way).canonical() for way in ways),
        *(kind(square()) for kind in (do.Patch, do.Deploy, do.Collect, do.Destroy)),
        *(kind(track) for kind in (do.Advance, do.UseEnergy, do.Boost)),
        *(kind(rover, square()) for kind in (do.Move, do.Jump)),
        *(do.Take(tile), do.Advance(track, card), do.Keep(card), do.Turn(rng.randrange(7))),
        *(do.StorePatch(), do.Done(), do.Clear(rng.choice("a3z")), do.Reveal(tile)),
    ]


def rare_rules():
    game = pbgames.load("planet-unknown")
    for card in game.pack.civ_cards:
        state = choosing(card)
        yield from play(state, f"keep {card}")
    state = scene()
    give(state, 0, 22, 28, 29, 33)
    state.objectives = (1, 6, 12)
    yield from end_game(state)
    for objectives in ((18, 24, 25), (26, 27, 28)):
        state = scene()
        state.objectives = objectives
        yield from end_game(state)
    state = scene("I2-rt", pieces={"rovers": "F5 F6"}, rover=1)
    play(state, "place I2-rt at F1", "advance rover")
    yield state.why_not("move F5 F6")
    state = scene("I2-ew*", tech=14)
    yield from play(state, "place I2-ew* at D3 turned 180", "advance water")
    state = scene("I2-bc", civ=15)
    yield from play(state, "place I2-bc at F1", "advance civ")
    state = scene(game=game.variant(max_rounds=1))
    yield from finish_round(state)
    state = game.variant(pack=SHORT_STACKS, players=6).new_match(seed=1).state
    yield from play_until(state, lambda s: s.to_act is None)
