"""Play whole games for one conformance setting, and print a digest of each step.

    python tests/recordings/record.py GAME SETTING [--show SEATS STEP]

It is run as a file, so that `compare` can point it at the code of another commit. `--show` prints
one step in full.
"""

import argparse
import hashlib
import json
from random import Random

import msgspec

import pbgames
from pbgames.bots import get_bot
from tests.conformance.checks import kit_of, random_action, some
from tests.conformance.test_accepted import spoil

SEATS = ("random", "heuristic", "overridden")
OVERRIDDEN_STEPS = 300  # Every override takes a snapshot, so these games are slow.
NOW_AND_THEN = 3  # Steps between the slower probes.


def steps(game_id, setting, seats):
    """All that can be seen at each step of one game, by part."""
    game = pbgames.load(game_id, **kit_of(game_id).SETTINGS[setting])
    if seats == "overridden":
        game = game.variant(overrides=dict.fromkeys(game.hooks, _as_usual))
    state, played, events = game.initial_state(), [], []
    playing, probing = Random(f"{setting} {seats}"), Random(setting)
    bot = get_bot(game, "heuristic")
    while True:
        yield {"events": events, **_seen(state, played, probing)}
        if state.to_act is None or (seats == "overridden" and len(played) == OVERRIDDEN_STEPS):
            return
        if seats == "heuristic" and state.to_act != pbgames.CHANCE:
            action = bot(state.view(state.to_act), state.legal_actions(), playing)
        else:
            action = random_action(state, playing)
        played.append(action)
        events = [str(action), *map(msgspec.to_builtins, state.apply(action))]


def _as_usual(standard, *args):
    return standard(*args)


def _seen(state, played, rng):
    strays = [*some(played, rng), *kit_of(state.game.id).stray_actions(state, rng)]
    views = [state.view(seat) for seat in (*range(len(state.names)), None)]
    seen = {
        "actions": [*map(str, state.legal_actions())],
        "open": [(offer.rule, str(offer.example)) for offer in state.open_actions()],
        "chance": [state.chance_key, [odds for _, odds in state.chance_outcomes()]],
        "refusals": [f"{action}: {state.why_not(action)}" for action in strays],
        "prompt": [state.to_act, state.round, state.prompt, state.private_decision],
        "scores": repr(state.result()) if state.to_act is None else state.breakdown(),
        "position": _data(state),
        "views": [(_data(view), view.prompt) for view in views],
    }
    if len(played) % NOW_AND_THEN == 0:
        seen["sample"] = _data(rng.choice(views).sample(rng))
        seen["spoilt"] = _read_spoilt(state, rng)
    return seen


def _data(position):
    return dict(sorted(position.to_dict().items()))


def _read_spoilt(state, rng):
    """What becomes of the position with one slip in it. The wording of a refusal may change."""
    data = _data(state)
    change = spoil(data, rng)
    try:
        read = state.game.state_from_dict(data)
    except pbgames.Error:
        return [change, "refused"]
    return [change, _data(read), read.to_act]


def _digest(part):
    return hashlib.blake2b(msgspec.json.encode(part), digest_size=4).hexdigest()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("game")
    parser.add_argument("setting", type=int)
    parser.add_argument("--show", nargs=2)
    asked = parser.parse_args()
    if asked.show:
        seats, wanted = asked.show
        played = enumerate(steps(asked.game, asked.setting, seats))
        print(json.dumps(next((seen for at, seen in played if at == int(wanted)), None), indent=1))
        return
    for seats in SEATS:
        for at, seen in enumerate(steps(asked.game, asked.setting, seats)):
            print(seats, at, *map(_digest, seen.values()))


if __name__ == "__main__":
    main()
