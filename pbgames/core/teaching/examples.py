"""For each rule, a moment of play that shows it. `make examples` finds and stores them."""

from __future__ import annotations

import functools
from collections.abc import Container
from importlib import resources
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from pbgames.core.data.records import Record
from pbgames.core.errors import Error
from pbgames.core.matches.match import Match
from pbgames.core.mods.rules import Ban
from pbgames.core.play.chance import CHANCE

if TYPE_CHECKING:
    from pbgames.core.play.game import Game

FILE = "examples.json"
_STEPS_SEARCHED = 1_500


class Line(Record, frozen=True, omit_defaults=True):
    """A stretch of play, from the set-up or from `start`. `luck` goes before the seed's."""

    options: dict[str, Any]
    seed: int
    actions: tuple[str, ...]
    start: dict[str, Any] | None = None
    luck: tuple[str, ...] = ()


class Moment(Record, frozen=True, omit_defaults=True):
    """After `step` steps of a line, the next one applies the rule, or `refused` breaks it."""

    line: int
    step: int
    refused: str | None = None


class Collection(Record, frozen=True):
    rules: dict[str, Moment]
    lines: list[Line]


class Example(NamedTuple):
    match: Match
    refused: str | None


def find(game: Game, rule_id: str) -> Example | None:
    rule = game.rules[str(rule_id)]
    if rule_id in game._mod_rules:
        return _searched(game, rule_id)
    stored = _stored(game.package)
    if (moment := stored.rules.get(rule_id)) is None:
        return None
    line = stored.lines[moment.line]
    # A variant may play the line otherwise. The standard game then shows the rule instead.
    for own, make in ((True, game.variant), (False, type(game))):
        try:
            match = replay(make(**line.options), line, moment)
        except Error:
            continue
        if shows(match, rule_id, moment.refused):
            return _noted(match, rule.title, moment.refused, own)
    return None


def _noted(match: Match, title: str, refused: str | None, own: bool = True) -> Example:
    what = f"Try '{refused}'" if refused else "Step forward"
    where = "" if own else ", under the standard rules"
    match.node.note = f"{what} to see the rule “{title}”{where}."
    return Example(match, refused)


def _searched(game: Game, rule_id: str) -> Example | None:
    """No example of a mod's rule can be stored, so look for one in a little random play."""
    rng, rule = Random(0), game._mod_rules[rule_id]
    match = game.new_match(0)
    for _ in range(_STEPS_SEARCHED):
        state: Any = match.state
        if state.to_act is None:
            match = game.new_match(match.seed + 1)
            continue
        if isinstance(rule, Ban):
            tried = list(state._actions_before_bans())
            for action, refusal in state._bans(state.to_act, tried).items():
                if refusal.rule == rule_id:
                    return _noted(match, rule.title, str(action))
        legal = state.legal_actions()
        added = [action for action in legal if type(action) in state.game._in_force.offered]
        events = match.play(rng.choice(added if added and rng.random() < 0.5 else legal))
        if any(event.rule == rule_id for event in events):
            match.undo()
            return _noted(match, rule.title, None)
    return None


def is_a_refusal(game: Game, rule_id: str) -> bool:
    """Whether the stored example of a rule is a move that it forbids."""
    moment = _stored(game.package).rules.get(rule_id)
    return bool(moment and moment.refused)


def rules_shown(game: Game) -> Container[str]:
    return {*_stored(game.package).rules, *game._mod_rules}


def begin(game: Game, line: Line) -> Match:
    """The line's first position, with any luck still to come, so that set-up can be stepped."""
    start = None if line.start is None else game.state_from_dict(line.start)
    match = game.new_match(line.seed, start=start, chance="manual")
    match.chance = "auto"
    match._script = tuple(map(game.parse_action, line.luck))
    return match


def replay(game: Game, line: Line, moment: Moment) -> Match:
    match, actions = begin(game, line), iter(line.actions)
    for _ in range(moment.step + (moment.refused is None)):
        if match.node.to_act == CHANCE:
            match.roll()
        else:
            match.play(next(actions, ""))
    if moment.refused is None:
        match.undo()
    return match


def shows(match: Match, rule_id: str, refused: str | None) -> bool:
    if refused is not None:
        refusal = match.state.why_not(refused)
        return refusal is not None and refusal.rule == rule_id
    onward = match.node.onward
    return onward is not None and any(event.rule == rule_id for event in onward.events)


@functools.cache
def _stored(package: str) -> Collection:
    if not package or not (file := resources.files(package) / FILE).is_file():
        return Collection({}, [])
    return msgspec.json.decode(file.read_bytes(), type=Collection)
