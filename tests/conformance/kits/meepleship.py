from collections import Counter

from pbgames.meepleship.position import actions as do
from tests.meepleship.scenes import load, play, scene

FEW_CARDS = {"deck": {"copies": {"spaceship": 0, "set-back": 2, "hyper-action": 1, "luck": 1}}}
SETTINGS = [
    *({"players": players} for players in range(1, 5)),
    {"players": 1, "solo_turns": True, "fight_bonus": 0, "max_rounds": 6},
    {"players": 3, "invasion_clock": True, "actions_per_turn": 2, "earth_limit": 25},
    {"players": 4, "actions_per_turn": 7, "tech_to_board": 2, "pack": FEW_CARDS},
]


def census(state):
    cards = Counter(state.deck) + Counter(state.discards)
    for enforcer in state.enforcers:
        assert enforcer.tech >= 0 and enforcer.set_backs >= 0
        cards += Counter([*enforcer.cards, *["set-back"] * enforcer.set_backs])
    assert min(*state.meeples.values(), *state.deck.values(), state.actions or 0) >= 0
    return cards


def stray_actions(state, rng):
    near = [*state.game.ship.exits.get(state.enforcer.area, ())]
    areas = [*near, rng.choice([*state.meeples, "attic"])]
    return [
        *(kind(area) for kind in (do.Move, do.Teleport) for area in areas),
        *(do.Fight(), do.Fight(discarding=True), do.Search(), do.Activate(), do.Board()),
        *(do.Discard(), do.HyperAction(), do.Laser(), do.Reroll(), do.Keep(), do.End()),
        *(do.Roll(rng.choice((10, 55, 100))), do.Draw(rng.choice(("luck", "joker")))),
    ]


def rare_rules():
    yield from play(scene("m4", tech=0), "move e3")
    yield from play(scene("m1"), "move anti-gravity", "roll 10")
    yield from play(scene("anti-gravity", 3, game=load(actions_per_turn=2)), "fight")
    yield from play(scene("anti-gravity", game=load(actions_per_turn=2)), "move m1")
    yield from play(scene("bridge", 3, mars=5), "end")
    yield from play(scene("earth", 6, mars=5, saucers=2), "end")
    yield scene("earth", 6).why_not("move m4")
    yield scene("invasion-bay").why_not("board")
    yield scene("invasion-bay", tech=10).why_not("board")
    yield scene("invasion-bay", tech=10, game=load(players=1)).why_not("board")
    state = scene("invasion-bay", tech=10, timers=True, cards=["luck"], set_backs=1)
    state.enforcers[1].tech = 10
    yield from play(state, "board")
    state = scene("m1")
    state.deck = dict.fromkeys(state.deck, 0)
    yield state.why_not("search")
    state.discards["luck"] = 1
    yield from play(state, "search")
    state = scene("m2")
    state.enforcers[1].area = "e1"
    yield state.why_not("move e1")
