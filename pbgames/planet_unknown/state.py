"""A position in Planet Unknown."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from pbgames.core.actions import Action
from pbgames.core.chance import CHANCE, Chance
from pbgames.core.events import Event
from pbgames.core.rules import Refusal
from pbgames.core.state import Result, State
from pbgames.planet_unknown import dealing, hiding, positions, rounds, scoring, turn
from pbgames.planet_unknown.actions import Turn
from pbgames.planet_unknown.cards import RANKS, Card
from pbgames.planet_unknown.civ import ChooseCard, FaceDown, Kept
from pbgames.planet_unknown.effects import Effect
from pbgames.planet_unknown.planet import Planet
from pbgames.planet_unknown.player import Player
from pbgames.planet_unknown.station import Station
from pbgames.planet_unknown.terrain import TRACKS
from pbgames.planet_unknown.tiles import Tile

if TYPE_CHECKING:
    from pbgames.planet_unknown.game import PlanetUnknown

Phase: TypeAlias = Literal["setup", "station", "tiles", "civ", "final", "over"]


class Position(State):
    """Only the players and the pool are changed in place; copies share everything else."""

    game: PlanetUnknown

    def __init__(self, game: PlanetUnknown) -> None:
        super().__init__(game)
        board, corporation = game.components.planet, game.components.corporation
        planet = Planet(board, lifepods=board.lifepods)
        self.players = [
            Player(planet, corporation, dict.fromkeys(TRACKS, 0), corporation.rovers)
            for _ in range(game.options.players)
        ]
        self.to_act = CHANCE
        self.round = 1
        self.phase: Phase = "setup"
        self.commander = 0
        self.station = game.components.station
        self.civ_decks: tuple[tuple[int | FaceDown, ...], ...] = ((),) * len(RANKS)
        self.kept: tuple[Kept, ...] = ()  # In order, which tells who has seen what.
        self.objectives: tuple[int, ...] = ()  # One for each pair in `game.rivals`.
        self.ending: str | None = None
        # The turn in progress.
        self.seat = 0
        self.pool: list[Effect] = []
        self.movement = 0
        # While tiles are placed: the table as the others still see it.
        self.before: tuple[tuple[Player, ...], Station] | None = None

    @property
    def player(self) -> Player:
        return self.players[self.seat]

    @property
    def name(self) -> str:
        return self.names[self.seat]

    def depot(self, seat: int) -> int:
        return self.station.depot_at(self.game.places[seat])

    def tiles(self, seat: int) -> list[Tile]:
        """The top tiles of the depot that faces `seat`."""
        return self.station.tops(self.depot(seat))

    def cards(self, seat: int) -> dict[int, Card]:
        """The civ cards that `seat` has kept, by number. A view lacks those kept face down."""
        cards = self.game.pack.civ_cards
        return {c: cards[c] for keeper, c in self.kept if keeper == seat and isinstance(c, int)}

    def contests(self, seat: int) -> list[tuple[int, int]]:
        """The number of each neighbour objective that `seat` competes for, with the rival."""
        pairs = zip(self.objectives, self.game.rivals, strict=False)
        return [(card, sum(pair) - seat) for card, pair in pairs if seat in pair]

    def tell(self, rule: str, text: str) -> None:
        """Narrate something of the acting player's: sealed, while tiles are being placed."""
        if self.phase == "tiles":
            self._events.append(Event(rule, text, self.seat, (self.seat,), None, True))
        else:
            self._events.append(Event(rule, text, self.seat))

    @property
    def private_decision(self) -> bool:
        return self.to_act == self.seat and any(isinstance(e, ChooseCard) for e in self.pool)

    def breakdown(self) -> tuple[dict[str, int], ...]:
        return scoring.breakdown(self)

    def _prompt(self) -> str:
        if self.to_act == CHANCE:
            return dealing.prompt(self)
        if self.phase == "station":
            return "Turn the station, to choose the depot that faces you."
        return turn.prompt(self)

    def _actions(self) -> Sequence[Action]:
        return rounds.TURNS if self.phase == "station" else turn.legal_actions(self)

    def _chance(self) -> Chance:
        return dealing.due(self)

    def _refusal(self, action: Action) -> Refusal | None:
        if self.phase == "station":
            return rounds.station_refusal(action)
        return turn.refusal(self, action)

    def _apply(self, action: Action) -> None:
        if self.to_act == CHANCE:
            dealing.play(self, action)
        elif type(action) is Turn:
            rounds.turn_station(self, action)
        else:
            turn.play(self, action)
        rounds.carry_on(self)

    def _result(self) -> Result:
        return scoring.result(self)

    def _unshare(self) -> None:
        self.players = [player.copy() for player in self.players]
        self.pool = self.pool.copy()

    def _blank(self, seat: int | None) -> None:
        hiding.blank(self, seat)

    def _fill(self, seat: int | None, rng: Random) -> None:
        hiding.fill(self, seat, rng)

    def _to_dict(self) -> dict[str, Any]:
        return positions.write(self)
