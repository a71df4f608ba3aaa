"""A position of Escape Velocity."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from pbgames.core.play.actions import Action, OpenAction
from pbgames.core.play.chance import CHANCE, Chance
from pbgames.core.play.events import Event
from pbgames.core.play.state import Result, State
from pbgames.core.rulebook.rules import Refusal
from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.components.places import DESTINATIONS
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position import checks, hiding
from pbgames.escape_velocity.position.pieces import (
    FACE_DOWN,
    Cubes,
    Player,
    Shuttle,
    Subsidy,
    Task,
    Turn,
)
from pbgames.escape_velocity.rules import deals, decisions, draws, rounds, scoring

if TYPE_CHECKING:
    from pbgames.escape_velocity.game import EscapeVelocity


class Position(State):
    game: EscapeVelocity

    def __init__(self, game: EscapeVelocity) -> None:
        super().__init__(game)
        pack, seats = game.pack, range(game.options.players)
        fleet = (Shuttle(),) * pack.counts.shuttles
        self.round = 1
        self.players = [Player(pack.track.start, pack.counts.stock, fleet) for _ in seats]
        self.order = tuple(seats)
        self.sky: dict[str, Space] = game.first_sky
        self.survey: dict[str, Cubes] = dict.fromkeys(game.locations, ())
        # By destination: cubes in the bag and on the market; colonists to come, waiting, settled.
        self.bag: dict[str, int] = {name: pack.destinations[name].cubes for name in DESTINATIONS}
        self.markets = dict.fromkeys(DESTINATIONS, 0)
        self.supply: dict[str, int] = {
            name: len(pack.destinations[name].tickets) for name in DESTINATIONS
        }
        self.waiting = dict.fromkeys(DESTINATIONS, 0)
        self.colonies = dict.fromkeys(DESTINATIONS, 0)
        self.subsidy_fund = pack.money.subsidy
        self.subsidies: tuple[Subsidy, ...] = ()
        self.stock_sold = 0
        self.deck = game.full_deck
        self.shuffles = 0
        self.row: tuple[str, ...] = ()
        self.discards: tuple[str, ...] = ()
        self.planet_deck: tuple[str, ...] = ()
        self.planet_shuffles = 0
        self.planet_cards: tuple[str, ...] = ()
        self.bids: tuple[tuple[int, int], ...] = ()
        self.offer: do.Offer | None = None
        self.turn = Turn()
        self.ending: str | None = None
        self.agenda = tuple(draws.setup(self))
        self.to_act = CHANCE

    @property
    def task(self) -> Task:
        """What is being decided or drawn."""
        return self.agenda[0]

    @property
    def phase(self) -> str:
        """One of "setup", "choose", "act", "update" and "over"."""
        kinds = [task.kind for task in self.agenda]
        if not kinds:
            return "over"
        if kinds[-1] == "round":
            return "setup" if self.round == 1 else "update"
        return "choose" if "reveal" in kinds else "act" if "planets" in kinds else "update"

    @property
    def deck_size(self) -> int:
        """In a view, `deck` also holds the unseen cards of other hands."""
        return len(self.deck) - sum(player.unseen.count(FACE_DOWN) for player in self.players)

    def body_at(self, space: Space | None) -> str | None:
        """The planet or asteroid that a shuttle on `space` is in orbit round."""
        if space:
            for body in self.game.riders[space.ring]:
                if self.sky[body] == space:
                    return body
        return None

    @property
    def private_decision(self) -> bool:
        if self.to_act is None or self.to_act == CHANCE:
            return False
        kind, seat, what = self.task
        shows_hand = kind == "pay" or (kind, what) == ("turn", "build")
        return kind in ("choose", "bid") or (shows_hand and bool(self.players[seat].unseen))

    def open_actions(self) -> Sequence[OpenAction]:
        if (
            self.agenda
            and self.task.kind == "turn"
            and (offer := deals.example(self, self.task.seat))
        ):
            return (OpenAction(do.Offer, "deal.offer", offer),)
        return ()

    def roles(self, seat: int) -> dict[str, str]:
        player, pack = self.players[seat], self.game.pack
        company = {"company": pack.companies[player.company].name} if player.company else {}
        return company | {"drive": pack.drives[player.drive].name}

    def breakdown(self) -> tuple[dict[str, int], ...]:
        return tuple(scoring.worth(self, seat) for seat in range(len(self.players)))

    # For the modules that hold the rules.

    def push(self, *tasks: Task) -> None:
        self.agenda = tasks + self.agenda

    def pop(self) -> None:
        self.agenda = self.agenda[1:]

    def tell(self, rule: str, seat: int, deed: str) -> None:
        self._events.append(Event(rule, f"{self.names[seat]} {deed}", seat))

    def note(self, rule: str, text: str) -> None:
        self._events.append(Event(rule, text))

    def unaffordable(self, seat: int, cost: int, rule: str, what: str) -> Refusal | None:
        if cost > (cash := self.players[seat].cash):
            return Refusal(rule, f"{what} costs ${cost}, and you have ${cash}.")
        return None

    # What the core asks for.

    def _prompt(self) -> str:
        return (
            draws.DRAWS[self.task.kind].prompt if self.to_act == CHANCE else decisions.prompt(self)
        )

    def _actions(self) -> Sequence[Action]:
        task = self.agenda[0]
        return decisions.decision(task).actions(self, task.seat)

    def _chance(self) -> Chance:
        task = self.agenda[0]
        return draws.DRAWS[task.kind].chance(self, task)

    def _refusal(self, action: Action) -> Refusal | None:
        return decisions.refusal(self, action)

    def _apply(self, action: Action) -> None:
        task = self.agenda[0]
        if isinstance(action, do.Reveal):
            self.agenda = self.agenda[1:]
            draws.DRAWS[task.kind].settle(self, task, action.what)
        else:
            decisions.decision(task).handlers[type(action)][1](self, task.seat, action)
            # The standard endings are looked for where they can arise.
            if self.game.overrides:
                scoring.watch_for_end(self)
        rounds.advance(self)

    def _result(self) -> Result:
        return scoring.result(self)

    def _unshare(self) -> None:
        self.players = [player.__copy__() for player in self.players]  # type: ignore[attr-defined]
        self.turn = self.turn.__copy__()  # type: ignore[attr-defined]
        self.survey = self.survey.copy()
        self.bag = self.bag.copy()
        self.markets = self.markets.copy()
        self.supply = self.supply.copy()
        self.waiting = self.waiting.copy()
        self.colonies = self.colonies.copy()

    def _blank(self, seat: int | None) -> None:
        hiding.blank(self, seat)

    def _fill(self, seat: int | None, rng: Random) -> None:
        hiding.fill(self, seat, rng)

    def _to_dict(self) -> dict[str, Any]:
        return checks.write(self)
