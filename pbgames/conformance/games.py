"""The checks that take a whole game."""

import tempfile
from pathlib import Path
from random import Random
from typing import NamedTuple

from pbgames.bots.playing import play_on
from pbgames.conformance.kit import Kit, Nonconforming, must, random_action, some
from pbgames.conformance.positions import check_position
from pbgames.conformance.secrets import check_secrets
from pbgames.core.arguments import expect, whole
from pbgames.core.matches import saves
from pbgames.core.matches.headers import Code
from pbgames.core.matches.match import Match
from pbgames.core.mods.rules import Ban, Overriding
from pbgames.core.play.actions import Action
from pbgames.core.play.game import Game
from pbgames.core.play.state import State
from pbgames.core.words import count, series

MOST_STEPS = 100_000
_CHECKED_POSITIONS = 40  # Roughly, in each game, however long it is.


class Passed(NamedTuple):
    """`unseen` lists the mods' rules that wrote no line in a log, and so may be untried."""

    games: int
    unseen: list[str]

    def __repr__(self) -> str:
        passed = f"Every check passed in random play, from {count(self.games, 'seed')}."
        if not self.unseen:
            return passed
        return (
            f"{passed}\nThe log never named {series(self.unseen, 'or')}. That may be luck. But a "
            "trigger on a rule that only refuses moves never runs."
        )


def check(game: Game, *, games: int = 3, seed: int = 0, kit: Kit | None = None) -> Passed:
    """Play random games under every check, and raise `Nonconforming` at the first fault."""
    expect(game, Game, "a game, as pbgames.load gives")
    first, kit = whole("seed", seed), kit or Kit()
    check_rules(game)
    finished, seen = False, set()
    for number in range(first, first + whole("games", games, least=1)):
        try:
            seen |= play_checked(game, number, kit)
            check_saving(game, number, kit)
            check_secrets(game, number, kit)
            play_on(state := game.initial_state(), seed=number)
            check_result(state)
            finished = finished or state.result().finished
        except Exception as error:
            error.add_note(f"To repeat this: check({game!r}, games=1, seed={number})")
            raise
    limit = game.options.describe().get("max_rounds")
    cut_short = limit and game.options.to_dict()["max_rounds"] < limit.default
    must(finished or cut_short, "No game that the bot played reached an ending before its limit.")
    logging = (r.id for r in game._mod_rules.values() if not isinstance(r, Ban | Overriding))
    return Passed(games, [rule for rule in logging if rule not in seen])


def check_rules(game: Game) -> None:
    for name, option in game.options.describe().items():
        must(option.rule in game.rules, f"The option {name} names the unknown rule {option.rule}.")
        must(option.help, f"The option {name} needs a line of help.")
        must(option.default in option.choices, f"The default of {name} is not among its choices.")
    for rule_id in game.hooks:
        must(rule_id in game.rules, f"A hook names the unknown rule {rule_id}.")
    for rule in game.rules.values():
        finished = "{" not in rule.text or rule.basis == "mod"  # A mod's text has no figures.
        whole_rule = rule.title and rule.text and rule.source and finished
        must(whole_rule, f"The rule {rule.id} needs a title, a source and a finished text.")


def play_checked(game: Game, seed: int, kit: Kit) -> set[str]:
    """One random game is played for its length, and another with the checks spread over it.

    Returns the rules that their logs named.
    """
    rng, seen = Random(seed), set[str]()
    _play(game, rng, kit, _CHECKED_POSITIONS / _play(game, rng, kit, 0, seen), seen)
    return seen


def _play(game: Game, rng: Random, kit: Kit, share: float, seen: set[str]) -> int:
    state = game.initial_state()
    seen.update(event.rule for event in state._events)
    played: list[Action] = []
    census = kit.census(state)
    while state.to_act is not None:
        must(len(played) < MOST_STEPS, "The game does not end.")
        if not played or rng.random() < share:
            check_position(state, rng, [*some(played, rng), *kit.stray_actions(state, rng)], kit)
        played.append(action := random_action(state, rng, kit))
        for event in state.apply(action):
            seen.add(event.rule)
            must(event.rule in game.rules, f"The log names the unknown rule {event.rule}.")
            must(event.text, f"The rule {event.rule} wrote an empty line in the log.")
        must(not share or kit.census(state) == census, f"'{action}' changed the components.")
    must(played, "The game is over before anyone has acted.")
    check_position(state, rng, some(played, rng), kit)
    check_result(state)
    return len(played)


def check_result(state: State) -> None:
    result, seats = state.result(), range(state.game.options.players)
    must(result.ending in state.game.rules, f"The ending {result.ending} is no rule.")
    must(set(result.winners) <= set(seats), "A winner is no seat.")
    totals = tuple(sum(parts.values()) for parts in result.breakdown)
    must(result.scores == state.scores() == totals, "The scores are not the breakdown's sums.")


def random_match(game: Game, seed: int, kit: Kit, steps: int) -> Match:
    match, rng = game.new_match(seed), Random(seed)
    while match.node.to_act is not None and match.node.depth < steps:
        match.play(random_action(match.state, rng, kit))
    return match


def check_saving(game: Game, seed: int, kit: Kit) -> None:
    """A match with branches survives its file, and plays on alike."""
    match, rng = random_match(game, seed, kit, 80), Random(seed)
    for node in some(match.node.path()[:-1], rng):
        match.goto(node)
        match.play(random_action(match.state, rng, kit))
    code = Code(game._own_overrides, game.mods)
    with tempfile.TemporaryDirectory() as folder:
        match.save(path := Path(folder) / "match.json")
        opened = Match.restore(saves.read(path, lambda _: type(game), code))
    if opened.differences:
        raise Nonconforming(f"A saved match plays otherwise. {opened.differences[0]}")
    one, other = (
        (each.game.options, each.game.pack, each.state, each.events) for each in (opened, match)
    )
    must(one == other, "A saved match opens with other rules, or at another step.")
    for old, new in zip(match.root.walk(), opened.root.walk(), strict=True):
        before, after = ((n.action, n.luck, n.events, n.state) for n in (old, new))
        must(before == after, f"Step {old.depth} of a saved match opens otherwise.")
    for _ in range(30):
        if match.node.to_act is not None:
            action = random_action(match.state, rng, kit)
            must(opened.play(action) == match.play(action), "A saved match plays on otherwise.")
