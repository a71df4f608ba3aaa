"""Find a moment that shows each rule, and store them as each game's examples.json.

    python -m tests.find_examples [GAME ...]

It looks in the exercises, then in seeded games, and for rare rules in the kits' set scenes. A kit's
`examples` may add to these: see tests/living_planet/examples.py.
"""

import contextlib
import json
import sys
from importlib import resources
from random import Random
from unittest import mock

import msgspec

import pbgames
from pbgames import CHANCE, State
from pbgames.bots import get_bot
from pbgames.bots.playing import decide
from pbgames.core.teaching import examples
from pbgames.core.teaching.examples import Line, Moment
from pbgames.lessons import exercises
from pbgames.lessons.attempts import Attempt
from tests.conformance.checks import kit_of, random_action

PLAIN_GAMES = 3


def extra(game_id, name, otherwise=lambda: ()):
    return getattr(getattr(kit_of(game_id), "examples", None), name, otherwise)


def options_of(game):
    """What differs from the default, or None if no file could hold it."""
    described, values = game.options.describe(), game.options.to_dict()
    changed = {k: v for k, v in values.items() if v != described[k].default or k == "players"}
    changed = json.loads(msgspec.json.encode(changed))
    if (changed := extra(game.id, "storable", lambda *_: changed)(game, changed)) is None:
        return None
    same = not game.overrides and type(game)(**changed).pack == game.pack
    return changed if same else None


def moments(match, options, start, refusals, naming=False):
    """(rule, line, step, refused) for each thing that the match's line shows."""
    path = match.node.path()
    actions = [(node.depth, str(node.action)) for node in path[1:] if node.parent.to_act != CHANCE]
    line = Line(options, match.seed, (), start, tuple(map(str, match._script)))
    only_names = extra(match.game.id, "only_names", lambda event: False)
    for node in path[1:]:
        for rule in dict.fromkeys(e.rule for e in node.events if only_names(e) == naming):
            yield rule, line, actions, node.depth - 1, None
    for node, action in refusals:
        if refusal := node.state.why_not(action):
            yield refusal.rule, line, actions, node.depth, str(action)


def from_exercises(game_id):
    for exercise in exercises(game_id).values():
        if (options := options_of(exercise.start.game)) is None:
            continue
        for texts in (exercise.solution, exercise.mistake):
            attempt, refusals = Attempt(exercise), []
            try:
                attempt.follow(texts)
            except pbgames.IllegalAction:
                node = attempt.match.node
                played = sum(step.to_act == exercise.seat for step in node.path()[:-1])
                refusals = [(node, texts[played])]
            yield from moments(attempt.match, options, exercise.start.to_dict(), refusals)


def from_games(game_id):
    kit = kit_of(game_id)
    settings = [{}] * PLAIN_GAMES + [*extra(game_id, "settings")(), *kit.SETTINGS]
    for careful in (True, False):
        for seed, chosen in enumerate(settings):
            game, rng = pbgames.load(game_id, **chosen), Random(seed)
            if (options := options_of(game)) is None:
                continue
            match, refusals = examples.begin(game, Line(options, seed, ())), []
            while (node := match.node).to_act is not None:
                if node.to_act == CHANCE:
                    match.roll()
                    continue
                if rng.random() < 0.3:
                    refusals += [(node, stray) for stray in kit.stray_actions(node.state, rng)]
                bot = get_bot(game, "heuristic")
                match.play(decide(bot, node, seed) if careful else random_action(node.state, rng))
            some = match.node.action
            refusals += [(node, some), (match.root, some), (node.parent, "cheat")]
            yield from moments(match, options, None, refusals)


def from_own_scenes(game_id):
    return from_scenes(game_id, extra(game_id, "scenes"))


def from_scenes(game_id, scenes=None):
    asked, apply, why_not = [], State.apply, State.why_not

    def spy(real):
        def call(state, action, **more):
            asked.append((state.copy(), action))
            return real(state, action, **more)

        return call

    with mock.patch.multiple(State, apply=spy(apply), why_not=spy(why_not)):
        list((scenes or kit_of(game_id).rare_rules)())
    for state, action in asked:
        if state._blanked or (options := options_of(state.game)) is None:
            continue
        with contextlib.suppress(pbgames.Error):
            start, luck = state.to_dict(), (str(action),) * (state.to_act == CHANCE)
            match = examples.begin(state.game, Line(options, 0, (), start, luck))
            root = match.node
            if not match.state.why_not(action):
                match.play(action)
            yield from moments(match, options, start, [(root, action)])


def from_set_ups(game_id):
    """The last resort: the step at which the set-up names a rule."""
    for chosen in extra(game_id, "set_ups")():
        game = pbgames.load(game_id, **chosen)
        match = examples.begin(game, Line(options := options_of(game), 0, ()))
        match.roll()
        yield from moments(match, options, None, [], naming=True)


def collect(game_id):
    found = {}
    for source in (from_exercises, from_own_scenes, from_games, from_scenes, from_set_ups):
        seen = list(source(game_id))
        # A rule at work says more than a refusal.
        for rule, *where in sorted(seen, key=lambda each: each[-1] is not None):
            found.setdefault(rule, where)
    lines, rules = {}, {}
    for rule, (line, actions, step, refused) in found.items():
        number, _, texts = lines.get(id(line), (len(lines), line, ()))
        needed = tuple(text for depth, text in actions if depth <= step + (refused is None))
        lines[id(line)] = number, line, max(texts, needed, key=len)
        rules[rule] = Moment(number, step, refused)
    return rules, [msgspec.structs.replace(ln, actions=texts) for _, ln, texts in lines.values()]


def main(game_id):
    game = pbgames.load(game_id)
    rules, lines = collect(game_id)
    dump = lambda value: msgspec.json.encode(value).decode()  # noqa: E731
    entries = ",\n".join(f"{dump(rule)}: {dump(rules[rule])}" for rule in sorted(rules))
    rows = ",\n".join(map(dump, lines))
    text = f'{{"rules": {{\n{entries}\n}},\n"lines": [\n{rows}\n]}}\n'
    (resources.files(game.package) / examples.FILE).write_text(text, "utf-8")
    missing = [rule for rule in game.rules if game.example(rule) is None]
    print(f"{game_id}: {len(game.rules) - len(missing)} of {len(game.rules)}; none for {missing}")


if __name__ == "__main__":
    for name in sys.argv[1:] or pbgames.games():
        main(name)
