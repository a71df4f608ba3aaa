from itertools import product
from random import Random

import pbgames
from pbgames.bots import play_out
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position import actions as do
from tests.planet_unknown import scenes
from tests.planet_unknown.scenes import choosing, end_game, give, play, scene

GAME = pbgames.load("planet-unknown")
PLANETS, CORPORATIONS = list(GAME.pack.planets), list(GAME.pack.corporations)
PAIRS = list(product(PLANETS, CORPORATIONS))
SHORT_STACKS = {"tiles": {"pairs": ["ew"]}}


def seating(pairs, **settings):
    planets, corporations = zip(*pairs, strict=True)
    boards = {"planets": planets, "corporations": corporations}
    return {"players": len(pairs), "events": True, **boards, **settings}


# Every planet and corporation at least once. tests/soak.py plays all the pairs.
_MIXED = list(zip(PLANETS, Random(1).sample(CORPORATIONS, 9) * 2, strict=False))
SETTINGS = [
    *({"players": players} for players in (2, 4)),
    {"players": 3, "flip_tiles": False, "spare_civ_cards": -1, "meteorites_per_set": 1},
    {"spare_civ_cards": 7, "max_rounds": 9, "two_player_variant": True},
    {"players": 3, "pack": SHORT_STACKS},
    seating(_MIXED[:6], private_objectives=True),
    seating(_MIXED[6:11]),
    seating(_MIXED[11:], events={"orange": 2, "red": 18}),
    seating([("petra", "republic")], events=[1, 2, 3, 15, 46, 48, 52, 53, 9, 10, 11]),
]


def soak_settings(rng, number):
    """In turn, each pair takes the first seat of a game with events."""
    others = rng.sample(PAIRS, rng.choice((0, 1, 1, 2)))
    return seating([PAIRS[number % len(PAIRS)], *others], private_objectives=rng.random() < 0.5)


def census(state):
    tiles = [tile for stack in state.station.stacks for tile in stack.top + stack.middle]
    for player in state.players:
        planet = player.planet
        laid = [place.tile for place in planet.tiles]
        tiles += [*laid, *player.unplaced]
        under_tiles = sum(place.mask for place in planet.tiles)
        assert under_tiles.bit_count() == sum(len(tile.face().cells) for tile in laid)
        assert under_tiles | planet.patches == planet.covered == sum(planet.terrain)
        assert player.lifepods + planet.lifepods.bit_count() <= planet.board.lifepods.bit_count()
        fallen = sum(bool(tile.meteor) for tile in laid) + len({31, 43} & {*state.events})
        assert player.meteorites + planet.count_meteorites() <= fallen
        owned = player.corporation.rovers + (1 in state.events)
        assert player.reserve_rovers + planet.rovers.bit_count() <= owned
    cards = [card for deck in state.civ_decks for card in deck]
    cards += [handling.card for handling in state.civ_log if handling.what in ("keep", "lose")]
    dealt = len(cards) - sum(handling.what == "add" for handling in state.civ_log)
    assert len(cards) == len(set(cards))
    assert state.phase == "setup" or dealt == 4 * min(9, state.game.civ_cards_per_rank)
    return sorted(tile.name for tile in (*tiles, *state.station.scrapped))


def stray_actions(state, rng):
    def square():
        return Square(rng.randrange(13), rng.randrange(13))

    tile = rng.choice(
        [*state.tiles(state.seat), *rng.sample([*state.game.components.tiles.values()], 1)]
    )
    ways = ((rng.choice((0, 90, 180, 270)), rng.random() < 0.5) for _ in range(6))
    track, card = rng.choice(TRACKS), rng.randint(1, 36)
    rover = rng.choice(
        [*map(Square.read, sorted(scenes.named(state.player.planet.rovers)))] or [square()]
    )
    beside = Square(abs(rover.row + rng.randint(-1, 1)), abs(rover.column + rng.randint(-1, 1)))
    return [
        *(do.Place(tile, square(), *way).canonical() for way in ways),
        *(kind(square()) for kind in (do.Patch, do.Deploy, do.Collect, do.Destroy, do.Land)),
        *(kind(track) for kind in (do.Advance, do.UseEnergy, do.Boost, do.Regress, do.Choose)),
        *(kind(rover, to) for kind in (do.Move, do.Jump, do.Teleport) for to in (square(), beside)),
        *(kind(card) for kind in (do.Keep, do.KeepObjective, do.DiscardObjective)),
        *(do.Use(tech.tag) for tech in state.player.corporation.techs),
        *(do.Take(tile), do.Advance(track, card), do.Turn(rng.randrange(7)), do.Choose("decline")),
        *(do.StorePatch(), do.Done(), do.Clear(rng.choice("a3z")), do.Reveal(tile)),
    ]


def rare_rules():
    for card in GAME.pack.civ_cards:
        yield from play(choosing(card), f"keep {card}")
    for objectives in ((1, 6, 12), (18, 24, 25), (26, 27, 28)):
        state = scene()
        give(state, 0, 22, 28, 29, 33)
        state.objectives = objectives
        yield from end_game(state)
    yield from end_game(scene(planet="gaia", corporation="makeshift", tech=14))
    yield from end_game(scene())
    yield scene(pieces={"rovers": "F5 F6"}, movement_due=1).why_not("move F5 F6")
    yield from play(scene("I2-bc", civ=15), "place I2-bc at F1", "advance civ")
    yield from play(scene("I2-bc", event=39), "place I2-bc at F1")
    yield from scenes.finish_round(scene(game=GAME.variant(max_rounds=1)))
    for planet, move in (("kaax", "E2 D2"), ("tartarus", "F4 G4")):
        yield scene(planet=planet, pieces={"rovers": move[:2]}, movement_due=1).why_not(
            f"move {move}"
        )
    for planet, where in (
        ("arashi", "A6"),
        ("charybdis", "F1"),
        ("k-273", "F1"),
        ("persephone", "F1"),
    ):
        yield scene("I2-bc", planet=planet).why_not(f"place I2-bc at {where}")
    yield scene("I2-bc", planet="pajitnov", fill="F5 F6 C8 D8 E8").why_not("place I2-bc at F5")
    for cards in (range(1, 21), range(21, 41), range(41, 61)):
        game = GAME.variant(players=1, events=list(cards), overrides={"end.round": lambda *_: None})
        match = game.variant(max_rounds=20).new_match(seed=1)
        play_out(match, "random")
        yield from match.events
    struck = {"laid": ["I2-ce* at F1"], "pieces": {"meteorites": "F2"}}
    yield from play(scene(corporation="wormhole", event=16, tech=14, **struck), "patch F2")
    wired = {"laid": ["I2-ce at F1"], "pieces": {"rovers": "F1"}, "movement_due": 1}
    yield from play(scene(corporation="cosmos", tech=10, **wired), "move F1 F2")
    laden = {"laid": ["I2-wr at F1"], "pieces": {"rovers": "F1", "loaded": "F1"}}
    yield from play(scene(corporation="horizon", tech=10, **laden), "use dumping on F1")
    level = scene(fill="")
    scenes.cover(level.players[1])
    yield from scenes.finish_round(level)
    empty = {"top": None, "below": ""}
    yield from scenes.finish_round(
        scene("I2-bc").edited({f"station.stacks.{shape}": empty for shape in ("Z5", "I3")})
    )
    yield from _with_every_tech()


def _with_every_tech():
    """Techs are rare in a game that starts at the foot of the track, so these start higher."""
    for corporation, step in product(CORPORATIONS, (3, 5, 7, 10, 14)):
        if corporation == "flux" or step == 14:
            memo = {"techs": "abcdef"} if corporation == "jump-drive" else {"flux": "rover"}
            rescued = {"lifepods": 6, "pieces": {"lifepods": ""}}
            start = scene(corporation=corporation, tech=step, memo=memo, **rescued)
            for seed in range(3):
                state, rng = start.copy(), Random(seed)
                while state.to_act is not None:
                    actions = state.legal_actions()
                    unusual = [a for a in actions[-40:] if isinstance(a, do.Use | do.Teleport)]
                    yield from state.apply(rng.choice(unusual or actions))
