"""Twins: two games that differ only in a secret must look the same to all who do not hold it.

They are built from what `Game.secrets` declares, never from the code that hides things.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from pbgames.conformance.kit import Kit, must, random_action, some
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import CHANCE
from pbgames.core.play.events import Event, narrate
from pbgames.core.play.game import Game
from pbgames.core.play.secrets import Secret
from pbgames.core.play.state import State

STEPS_ON = 12  # How far the twins play on together.
TRIES = 6  # Of each way to make twins of each secret, in one game.


class Twins(NamedTuple):
    """`positions` differ in `secret`, which `holders` know. `logs` tell how they came to."""

    secret: Secret
    holders: Sequence[int]
    positions: tuple[State, State]
    logs: tuple[Sequence[Event], ...] = ((), ())

    @property
    def rivals(self) -> list[int | None]:
        seats = range(self.positions[0].game.options.players)
        return [None, *(seat for seat in seats if seat not in self.holders)]


def changed(state: State, secret: Secret, rng: Random) -> Twins | None:
    """Twins by giving one seat's secret another value, if it has one."""
    other = state.copy()
    holders = secret.change(other, rng.randrange(state.game.options.players), rng)
    if holders is None:
        return None
    must(other != state, f"Changing the {secret.name} changed nothing.")
    possible = state.game.state_from_dict(other.to_dict()) == other
    must(possible, f"Changing the {secret.name} gave a position that reads back otherwise.")
    return Twins(secret, holders, (state.copy(), other))


def forked(state: State, secret: Secret, rng: Random) -> Twins | None:
    """Twins by taking the step that is due in two ways, if it makes the secret."""
    holders, actions = secret.made(state), some(state.legal_actions(), rng)[:2]
    if holders is None or len(actions) < 2:
        return None
    positions = state.copy(), state.copy()
    logs = tuple(each.apply(action) for each, action in zip(positions, actions, strict=True))
    unsealed = secret.sealed and any(event.unseals for log in logs for event in log)
    twins = Twins(secret, holders, positions, logs)
    return None if unsealed or _parted(twins) else twins


def played_on(twins: Twins, action: Action) -> Twins | None:
    """The twins after the same action, or None where it may bring the secret to light."""
    first, second = twins.positions
    if second.why_not(action):
        must(first.to_act in (CHANCE, *twins.holders), f"{action} depends on a rival's secret.")
        return None
    positions = first.copy(), second.copy()
    caused = [each.apply(action) for each in positions]
    logs = tuple((*log, *events) for log, events in zip(twins.logs, caused, strict=True))
    after = twins._replace(positions=positions, logs=logs)
    return None if any(map(twins.secret.may_show, caused)) or _parted(after) else after


def _parted(twins: Twins) -> bool:
    """The end shows everything. And all can see how long a watched turn takes."""
    if any(each.to_act is None for each in twins.positions):
        return True
    one, other = map(_waiting_for, twins.positions)
    return twins.secret.watched and one != other


def _waiting_for(state: Any) -> tuple[Any, ...]:
    """What a mod has asked for, and at which point, is open to all."""
    asks = getattr(state, "_asks", ())
    return (state.to_act, asks, state.agenda) if asks else (state.to_act,)


def all_that_shows(
    state: State, log: Sequence[Event], seat: int | None, tried: Sequence[Action]
) -> dict[str, Any]:
    view = state.view(seat)
    shown: dict[str, Any] = {
        "view": view.to_dict(),
        "prompt": (view.prompt, view.position.prompt),
        "scores": view.position.breakdown(),
        "log": [event for event in narrate(log, seat) if event],
    }
    if seat == state.to_act:
        shown["prompt"] += (state.prompt, state.private_decision)
        shown["actions"] = list(state.legal_actions()), list(state.open_actions())
        shown["refusals"] = list(map(state.why_not, tried))
    return shown


def check_twins(twins: Twins, rng: Random, kit: Kit) -> None:
    for _ in range(STEPS_ON):
        state = twins.positions[0]
        tried = kit.stray_actions(state, rng)
        for seat in twins.rivals:
            one, other = (
                all_that_shows(position, log, seat, tried)
                for position, log in zip(twins.positions, twins.logs, strict=True)
            )
            for part in one:
                leak = f"The {part} of seat {seat} gives away the {twins.secret.name}."
                must(one[part] == other[part], leak)
        if (later := played_on(twins, random_action(state, rng, kit))) is None:
            return
        twins = later


def check_secrets(game: Game, seed: int, kit: Kit) -> Counter[tuple[str, str]]:
    """Make twins all through a random game. Returns how many, by secret and way of making."""
    rng, state, positions = Random(seed), game.initial_state(), []
    while state.to_act is not None:
        positions.append(state.copy())
        events = state.apply(random_action(state, rng, kit), trusted=True)
        if not game.secrets:
            told = all(event.audience is None for event in events)
            must(told and state.view(None).position == state, "It hides an undeclared secret.")
    rng.shuffle(positions)
    made: Counter[tuple[str, str]] = Counter()
    for secret in game.secrets:
        for make in (changed, forked):
            for state in positions:
                if twins := make(state, secret, rng):
                    check_twins(twins, rng, kit)
                    made[secret.name, make.__name__] += 1
                if made[secret.name, make.__name__] == TRIES:
                    break
    return +made
