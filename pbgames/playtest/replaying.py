"""Playing a game again: a simulated one as a match, or a recorded match under other rules."""

import contextlib
import itertools
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from pbgames.bots.playing import Bots, decide, seat_bots
from pbgames.core.data.diffs import diff
from pbgames.core.errors import Error, IllegalAction, within
from pbgames.core.matches.history import Node, Outcome
from pbgames.core.matches.match import Match
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import CHANCE
from pbgames.core.play.events import Event
from pbgames.core.play.game import Game
from pbgames.core.play.state import State
from pbgames.core.words import count, series
from pbgames.playtest.rows import Row

_MOST_RULES = 3


def match_of(game: Game, bots: Bots, row: Row, start: State | None = None) -> Match:
    """The game of a row, standing where it ended or went wrong."""
    seated = seat_bots(game, bots)
    try:
        match = game.new_match(row.seed, start=start)
    except Error:
        # The set-up itself failed, so take it one draw at a time, as far as it goes.
        match = game.new_match(row.seed, start=start, chance="manual")
        with contextlib.suppress(Error):
            while match.node.to_act == CHANCE:
                match.roll()
    while match.node.depth < row.steps and (seat := match.node.to_act) not in (None, CHANCE):
        assert seat is not None
        try:
            match.play(decide(seated[seat], match.node, row.seed))
        except Exception as error:  # Overrides and bots are users' code.
            reason = str(error) if isinstance(error, Error) else f"A bot raised {error!r}."
            raise _changed(f"It now fails at decision {match.node.depth + 1}. {reason}") from error
    if departure := _departure(match, row):
        raise _changed(departure + _other_rules(match, row))
    match.node.note = row.trouble
    # So that a table waits at this moment, and does not let a bot run into the same trouble.
    match.seats = ("human",) * len(seated) if row.trouble else _kinds(bots, len(seated))
    return match


def _departure(match: Match, row: Row) -> str:
    """How a game that was played again does not end as its row says, if it does not."""
    took = count(row.steps, "decision")
    if match.node.depth < row.steps:
        return f"It took {took}, and now ends after {match.node.depth}."
    if row.scores and match.node.to_act is not None:
        return f"It ended after {took}, and now goes on."
    if row.scores and (scores := match.state.scores()) != row.scores:
        return f"Its scores were {series(row.scores)}, and are now {series(scores)}."
    return ""


def _other_rules(match: Match, row: Row) -> str:
    """The first rules that fire more or less often than they did."""
    now = Counter(event.rule for event in match.events if not event.override)
    then = Counter(row.fired)
    differing = [rule for rule in {**now, **then} if now[rule] != then[rule]]
    told = [f"{rule} (was {then[rule]}, now {now[rule]})" for rule in differing[:_MOST_RULES]]
    return f" Rules that fire more or less often include {series(told)}." if told else ""


def _changed(how: str) -> Error:
    return Error(
        f"This game no longer plays as it was recorded. {how} A rule was corrected since, an "
        "override, a mod or a bot has changed, or a bot uses luck other than the rng that it is "
        "given. The report's figures stand as they were measured."
    )


def _kinds(bots: Bots, players: int) -> tuple[str, ...]:
    listed = [bots] * players if isinstance(bots, str) or callable(bots) else bots
    return tuple(bot if isinstance(bot, str) else "own bot" for bot in listed)


class Replay(NamedTuple):
    """A recorded match under other rules.

    `step` is the first step of the recording that differs, or None. `match` is the variant's: it
    stands at that step, or just before it if the variant forbids it.
    """

    match: Match
    step: Node | None
    reason: str

    def __repr__(self) -> str:
        if self.step is None:
            return self.reason
        action = f" ({self.step.action})" if self.step.action else ""
        return f"Step {self.step.depth}{action}, in round {self.step.round}: {self.reason}"


def replay(match: Match, variant: Game) -> Replay:
    """Play the current line of `match`, with the same luck, under the rules of `variant`."""
    if not isinstance(match, Match) or not isinstance(variant, Game):
        raise Error(f"replay takes a match and a variant of its game, not {match!r}, {variant!r}.")
    if (variant.id, variant.options.players) != (match.game.id, len(match.names)):
        raise Error(f"This match needs a variant of {match.game.title} for {len(match.names)}.")
    last, reason, parting = None, "", None
    unnoticed: tuple[Node, Node, str] | None = None
    for parting in match.line():
        last, reason = _step(match, variant, parting, last)
        if reason:
            break
        if not unnoticed and (changes := diff(*_shared_fields(parting, last))):
            unnoticed = parting, last, ".".join(map(str, changes[0][0]))
    assert last is not None
    if not reason and unnoticed:
        parting, last, place = unnoticed
        reason = f"the position differs at {place}, though nothing that follows shows it."
    again = Match(variant, match.seed, match.chance, last.path()[0])
    again.goto(last)
    return Replay(again, parting if reason else None, reason or "Every step plays the same.")


def _shared_fields(one: Node, other: Node) -> tuple[dict[str, Any], dict[str, Any]]:
    """That only one side has a mod's fields is no difference in play."""
    first, second = one.state.to_dict(), other.state.to_dict()
    for key in ("extra", "sealed_extra"):
        if (key in first) != (key in second):
            first.pop(key, None)
            second.pop(key, None)
    return first, second


def _step(match: Match, variant: Game, step: Node, parent: Node | None) -> tuple[Node, str]:
    """The variant's own step, or the last that it could take, and how it differs."""
    state = parent.state if parent else _set_up(match, variant)
    if state is None:
        with within("The variant cannot start from this match's position"):
            state = variant.state_from_dict(step.state.to_dict())
        state.names = match.names
        return Node(None, None, step.luck, step.events, state), ""
    events: list[Event] = []
    luck: list[Outcome] = []
    action, reason = None, ""
    if parent is not None:
        try:
            action = variant.parse_action(str(step.action))
            events += state.apply(action)
        except Error as error:
            forbidden = isinstance(error, IllegalAction)
            return parent, f"the variant {'forbids it' if forbidden else 'fails'}. {error}"
    for key, outcome in step.luck:
        try:
            drawn = _same_luck(state, outcome)
            events += state.apply(drawn)
        except Error as error:
            reason = f"the luck that followed, '{outcome}', cannot be repeated. {error}"
            break
        luck.append(Outcome(key, drawn))
    node = Node(parent, action, tuple(luck), tuple(events), state)
    if parent:
        parent.onward = node
    told = _story(step.events, events, whole=not reason)
    return node, told or reason or _standing(step.state, state)


def _same_luck(state: State, outcome: Action) -> Action:
    if state.to_act != CHANCE:
        raise Error("No roll or draw is due.")
    return state.game.parse_action(str(outcome))


def _set_up(match: Match, variant: Game) -> State | None:
    """The variant's own set-up, unless the match began from a position instead."""
    state = match.game.initial_state()
    with contextlib.suppress(Error):
        for outcome in match.root.luck:
            state.apply(outcome.action)
    if state != match.root.state:
        return None
    state = variant.initial_state()
    state.names = match.names
    return state


def _story(recorded: Iterable[Event], now: Iterable[Event], whole: bool) -> str:
    sides = ([e.text for e in events if not e.override] for events in (recorded, now))
    for was, is_now in itertools.zip_longest(*sides):
        if was != is_now and (is_now or whole):
            return f"it was {_quoted(was)}, and is now {_quoted(is_now)}"
    return ""


def _quoted(text: str | None) -> str:
    return f"“{text}”" if text else "nothing more"


def _standing(recorded: State, now: State) -> str:
    if (recorded.round, recorded.to_act) != (now.round, now.to_act):
        return f"it led to {recorded.standing()}, and now leads to {now.standing()}."
    if now.to_act is None and recorded.result() != now.result():
        return f"the final scores were {recorded.scores()}, and are now {now.scores()}."
    return ""
