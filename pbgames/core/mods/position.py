"""A position under mods. A game without them never meets this class, and so pays nothing for it."""

import functools
from collections.abc import Sequence
from random import Random
from typing import Annotated, Any, cast

from msgspec.structs import replace

from pbgames.core.errors import Error
from pbgames.core.machine.checks import known, require
from pbgames.core.machine.position import A, Position
from pbgames.core.mods import hiding, pauses, steps
from pbgames.core.mods.fields import Extra, copied
from pbgames.core.mods.markers import Mark
from pbgames.core.mods.rules import Ending, ModRule
from pbgames.core.mods.running import Run, running
from pbgames.core.mods.verbs import CommonVerbs
from pbgames.core.play.actions import Action, Chain, OpenAction
from pbgames.core.play.chance import CHANCE, Chance
from pbgames.core.play.events import Event
from pbgames.core.play.state import Result, State
from pbgames.core.rulebook.rules import Refusal


class Modded(CommonVerbs):
    """It is mixed in before the game's own class of position.

    While a mod's roll or choice waits, the game is paused. Its agenda is left alone, and the
    asks are kept beside it, so that no game has to know of them.
    """

    extra: Annotated[Extra, pauses.EXTRA]
    sealed_extra: Annotated[Extra | None, pauses.SEALED_EXTRA]  # As the others still see it.
    pause: Annotated[pauses.Pause | None, pauses.PAUSE]  # Set only while a file is being read.

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        players = len(self.names)
        self.extra = Extra({f.name: f.begin(players) for f in game._in_force.fields.values()})
        self.sealed_extra = self.pause = None
        self._asks: tuple[steps.Ask, ...] = ()
        self._run: Run | None = None
        self._chain = 0

    @property
    def _asked(self) -> steps.Asked:
        return cast("steps.Asked", self.game._mod_rules[self._asks[0].rule])

    def marks(self) -> list[Mark]:
        """The mods' markers."""
        return [mark for marker in self.game._in_force.markers for mark in marker.marks(self)]

    # Playing.

    def _begin(self) -> None:
        with running(self):
            super()._begin()

    def _invoke(self, kind: str, name: str, seat: int) -> None:
        if self._run:
            self._run.invoke(kind, name, seat)

    def carry_on(self) -> None:
        super().carry_on()
        # A step may tell something even as it decides to wait.
        while self._run and self._run.has_news and self.agenda:
            super().carry_on()
        if self._asks and self.agenda:
            self._wait_for_ask()
        elif self._run and not self.agenda:
            self._run.after_the_end()

    def _wait_for_ask(self) -> None:
        self.to_act = CHANCE if isinstance(self._asked, steps.Roll) else self._asks[0].seat

    def apply(self, action: Action | str, *, trusted: bool = False) -> list[Event]:
        require(not self._run, "A rule cannot play an action. It changes the position itself.")
        return super().apply(action, trusted=trusted)

    def _apply(self, action: Action) -> None:
        with running(self, action) as run:
            if self._asks:
                self._answer(run, action)
                return
            if self.to_act != CHANCE:
                self._chain = 0
            if offered := self.game._in_force.offered.get(type(action)):
                self._take(run, offered, action)
            else:
                super()._apply(action)

    def _take(self, run: Run, rule: steps.Offered, action: Action) -> None:
        seat = self.task.seat
        values = rule.candidates(self, steps.Ask(rule.id, seat))[action]

        def pay() -> None:
            for good, price in rule.cost.items():
                self.pay(seat, price, good)

        run.play(rule, seat, (seat, *values), first=pay, usual=rule.text)
        self.carry_on()

    def _answer(self, run: Run, action: Action) -> None:
        rule, (ask, *later) = self._asked, self._asks
        values = rule.candidates(self, ask)[action]
        self._asks = ()
        if isinstance(rule, steps.Draw):
            rule.take(self, ask, *values)
        usual = f"{rule.title}: {', '.join(map(str, values))}."
        run.play(rule, ask.seat, (ask.seat, *values), details=copied(ask.details), usual=usual)
        self._asks += tuple(later)  # What it asked for itself comes first.
        self.carry_on()

    def _seal(self) -> None:
        if not (self.agenda and self._is_sealed()):
            self.sealed_extra = None
        elif self.sealed_extra is None and self.extra:
            self.sealed_extra = self.extra.copied()

    # What is asked, and what is allowed.

    def _prompt(self) -> str:
        return self._asked.prompt(self, self._asks[0]) if self._asks else super()._prompt()

    @property
    def private_decision(self) -> bool:
        if self._asks:
            return self.to_act != CHANCE and self._asked.secret
        return super().private_decision

    def _chance(self) -> Chance:
        if self._asks:
            return cast("steps.Roll", self._asked).chance(self, self._asks[0])
        return super()._chance()

    def _actions(self) -> Sequence[Action]:
        return self._unbanned(self._deciding_seat, self._actions_before_bans())

    @property
    def _deciding_seat(self) -> int:
        return cast("int", self._asks[0].seat) if self._asks else self.task.seat

    def _unbanned(self, seat: int, actions: Sequence[A]) -> Sequence[A]:
        if not self.game._in_force.bans:
            return actions
        banned = self._bans(seat, listed := list(actions))
        return [action for action in listed if action not in banned]

    def _mods_offer(self) -> Sequence[Action]:
        return self._unbanned(self.task.seat, self._offered_actions())

    def _actions_before_bans(self) -> Sequence[Action]:
        if self._asks:
            return cast("steps.Choice", self._asked).actions(self, self._asks[0])
        task = self.task
        # With no twist but the mods' own, a long listing can stay lazy.
        own = self.step.actions(self, task) if len(self.twists) == 1 else super()._actions()
        added = self._offered_actions()
        return Chain(own, added) if added else own

    def _offered_actions(self) -> list[Action]:
        seat = self.task.seat
        return [
            action
            for rule in self.game._in_force.offered.values()
            if rule.is_open(self, seat)
            for action in rule.actions(self, steps.Ask(rule.id, seat))
        ]

    def _bans(self, seat: int, actions: Sequence[Action]) -> dict[Action, Refusal]:
        """Where several forbid an action, the first gives the reason."""
        banned: dict[Action, Refusal] = {}
        for ban in self.game._in_force.bans:
            banned = ban.refusals(self, seat, actions) | banned
        return banned

    def _ban_on(self, action: Action) -> Refusal | None:
        return self._bans(self._deciding_seat, [action]).get(action)

    def open_actions(self) -> Sequence[OpenAction]:
        offers = () if self._asks else super().open_actions()
        return [offer for offer in offers if not self._ban_on(offer.example)]

    def _refusal(self, action: Action) -> Refusal | None:
        return self._refusal_before_bans(action) or self._ban_on(action)

    def _refusal_before_bans(self, action: Action) -> Refusal | None:
        force = self.game._in_force
        if self._asks:
            choice = cast("steps.Choice", self._asked)
            if type(action) is choice.kind:
                return choice.why_not(self, self._asks[0], action)
            return Refusal(choice.id, f"That is not what is asked now. {self.prompt}")
        if rule := force.offered.get(type(action)):
            seat = self.task.seat
            return rule.barred(self, seat) or rule.why_not(self, steps.Ask(rule.id, seat), action)
        for asked in force.of(steps.Asked):
            if type(action) is asked.kind:
                return Refusal(asked.id, f"That is not what is asked now. {self.prompt}")
        return super()._refusal(action)

    def _check_for_a_move(self, suspect: ModRule | None) -> None:
        if self.to_act is None or self.to_act == CHANCE:
            return
        force, actions = self.game._in_force, self._actions_before_bans()
        # From the end, where passing usually is.
        if any(not self._ban_on(action) for action in reversed(actions)):
            return
        if actions and (ban := self._ban_on(actions[-1])):
            suspect = force.rules[ban.rule]
        if suspect := suspect or next(iter(force.overrides), None):
            name = self.names[self.to_act]
            raise suspect.fault(f"leaves {name} with no move, when asked: {self.prompt}")

    # Scores.

    def breakdown(self) -> tuple[dict[str, int], ...]:
        parts = tuple(map(dict, super().breakdown()))
        for rule in self.game._in_force.scores:
            source = rule.title.lower()
            source = rule.id if source in parts[0] else source
            for own, points in zip(parts, rule.points(self), strict=True):
                own[source] = points
        return parts

    def _result(self) -> Result:
        result = super()._result()
        ending = self.game._mod_rules.get(result.ending)
        winners = ending.winners(self) if isinstance(ending, Ending) else None
        return result if winners is None else replace(result, winners=winners, summary="")

    # Copying, hiding and reading.

    def _unshare(self) -> None:
        super()._unshare()
        self.extra = Extra.copied(self.extra)

    def _blank(self, seat: int | None) -> None:
        super()._blank(seat)
        hiding.blank(self, seat)

    def _fill(self, seat: int | None, rng: Random) -> None:
        hiding.fill(self, seat, rng)
        super()._fill(seat, rng)

    def _take_up(self) -> None:
        pause, self.pause = self.pause, None
        if pause is None:
            super()._take_up()
        else:
            pauses.take_up(self, pause)
            require(self.agenda, "A finished game cannot wait for a mod's roll or choice.")
            known("step", (task.step for task in self.agenda), self.game.steps)
            self._wait_for_ask()
            self._try_out()
            self._refresh()
            possible = self._asked.is_possible(self, self._asks[0])
            require(possible, f"There is nothing to roll or choose for {self._asked.id}.")
        self._seal()

    def _try_out(self) -> State:
        """A game's checks know only positions at rest, so play a copy on to one, without mods."""
        trial = self.copy()
        trial._run, trial._asks, trial._events = None, (), []
        try:
            trial._refresh()
            trial.carry_on()
            data = trial._to_dict()
        except Error:
            raise
        except Exception as error:  # The position has not been checked, so it may hold anything.
            raise Error(f"The game cannot go on from here: {error!r}.") from error
        read: State = self.game._state_from_dict(data, self.game.position_version)
        return read

    def __reduce__(self) -> tuple[Any, ...]:
        if self._blanked:  # Pickle could not find this class by its name.
            return _bare, (type(self).__bases__[1],), vars(self.copy())
        return super().__reduce__()


@functools.cache
def modded(position: type[Position]) -> type[Modded]:
    for name in Modded.__annotations__:
        taken = any(name in vars(base).get("__annotations__", ()) for base in position.__mro__)
        require(not taken, f"A game with a field called {name} cannot take mods.")
    return type(position.__name__, (Modded, position), {"__module__": position.__module__})


def _bare(position: type[Position]) -> Modded:
    return object.__new__(modded(position))
