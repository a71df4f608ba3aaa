"""A position in Planet Unknown."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from pbgames.core.play.actions import Action
from pbgames.core.play.chance import CHANCE, Chance
from pbgames.core.play.events import Event
from pbgames.core.play.state import Result, State
from pbgames.core.rulebook.rules import Refusal
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.civ_cards import Card
from pbgames.planet_unknown.components.event_cards import EventCard
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.station import DEPOTS, Station
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position import hiding
from pbgames.planet_unknown.position import stored as positions
from pbgames.planet_unknown.position.actions import Turn
from pbgames.planet_unknown.position.effects import Effect, first_urgent
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.rules import dealing, rounds, scoring, turn
from pbgames.planet_unknown.rules.civ import RANKS, Handling
from pbgames.planet_unknown.rules.objectives import Goal
from pbgames.planet_unknown.rules.rounds import Phase

if TYPE_CHECKING:
    from pbgames.planet_unknown.game import PlanetUnknown


class Position(State):
    """Only the players and the pool are changed in place; copies share everything else."""

    game: PlanetUnknown

    def __init__(self, game: PlanetUnknown) -> None:
        super().__init__(game)
        self.players = [
            Player(
                Planet(board, lifepods=board.lifepods), firm, dict.fromkeys(TRACKS, 0), firm.rovers
            )
            for board, firm in zip(game.planets, game.corporations, strict=True)
        ]
        self.to_act = CHANCE
        self.round = 1
        self.phase: Phase = "setup"
        self.commander = 0
        self.station = game.components.station
        self.civ_decks: tuple[tuple[int, ...], ...] = ((),) * len(RANKS)
        self.civ_log: tuple[Handling, ...] = ()
        self.objectives: tuple[int, ...] = ()  # One for each pair in `game.rivals`.
        self.goals: tuple[Goal, ...] = ()
        self.events: tuple[int, ...] = ()  # Those revealed so far.
        self.event: EventCard | None = None  # This round's.
        self.next_event: int | None = None  # Drawn, but seen only by the `peekers`.
        self.peekers: tuple[int, ...] = ()
        self.ending: str | None = None
        # The turn in progress.
        self.seat = 0
        self.pool: list[Effect] = []
        self.movement = 0
        self.engaged = False  # Whether rovers and techs keep the turn open.
        # While tiles are placed: the table as the others still see it.
        self.before: tuple[tuple[Player, ...], Station] | None = None
        self.due = dealing.due(self)  # Kept, as listing and applying an outcome both need it.

    @property
    def player(self) -> Player:
        return self.players[self.seat]

    @property
    def name(self) -> str:
        return self.names[self.seat]

    def abilities(self, seat: int | None = None) -> tuple[Ability, ...]:
        """The acting seat's (or another's) techs, then its planet's rules, then the event."""
        player = self.players[self.seat if seat is None else seat]
        by_step = player.corporation.by_tech_step
        # The first case of `Player.techs`, spelt out: this is asked several times in each step.
        techs = by_step[player.tracks["tech"]] if by_step and player.awake is None else player.techs
        abilities = techs + player.planet.board.abilities
        return (*abilities, self.event) if self.event else abilities

    def defer(self, effect: Effect) -> None:
        """Pool an effect that touches shared cards, or hold it until all tiles are placed."""
        if self.phase == "tiles":
            self.player.later += (effect,)
        else:
            self.pool.append(effect)

    def depot(self, seat: int) -> int:
        return self.station.depot_at(self.game.places[seat])

    def tiles(self, seat: int) -> list[Tile]:
        """The top tiles of the depot that faces `seat`."""
        station = self.station
        return station.tops((self.game.places[seat] + station.position) % DEPOTS)

    def cards(self, seat: int) -> dict[int, Card]:
        """The civ cards that `seat` has kept, by number. A view lacks those kept face down."""
        cards = self.game.pack.civ_cards
        kept = (h.card for h in self.civ_log if h.what == "keep" and h.seat == seat)
        return {card: cards[card] for card in kept if card}

    def contests(self, seat: int) -> list[tuple[int, list[int]]]:
        """The number of each face-up objective that `seat` competes for, with its rivals."""
        shared = [(g.card, range(len(self.players))) for g in self.goals if g.place == "shared"]
        cards = (*zip(self.objectives, self.game.rivals, strict=False), *shared)
        return [(card, [s for s in seats if s != seat]) for card, seats in cards if seat in seats]

    def tell(self, rule: str, text: str) -> None:
        """Narrate something of the acting player's: sealed, while tiles are being placed."""
        if self.phase == "tiles":
            self._events.append(Event(rule, text, self.seat, (self.seat,), None, True))
        else:
            self._events.append(Event(rule, text, self.seat))

    @property
    def private_decision(self) -> bool:
        urgent = first_urgent(self.pool)
        return self.to_act == self.seat and urgent is not None and urgent.private

    def roles(self, seat: int) -> dict[str, str]:
        game = self.game
        return {"corporation": game.corporations[seat].name, "planet": game.planets[seat].name}

    def breakdown(self) -> tuple[dict[str, int], ...]:
        return scoring.breakdown(self)

    def _prompt(self) -> str:
        if self.to_act == CHANCE:
            return dealing.prompt(self.due) if self.due else "Waiting for chance."
        if self.phase == "station":
            return "Turn the station, to choose the depot that faces you."
        return turn.prompt(self)

    def _actions(self) -> Sequence[Action]:
        return rounds.TURNS if self.phase == "station" else turn.legal_actions(self)

    def _chance(self) -> Chance:
        assert self.due
        return self.due

    def _refusal(self, action: Action) -> Refusal | None:
        if self.phase == "station":
            return rounds.station_refusal(action)
        return turn.refusal(self, action)

    def _apply(self, action: Action) -> None:
        if self.to_act == CHANCE:
            dealing.play(self, action)
        elif self.phase == "station":
            assert isinstance(action, Turn)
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
        self.due = None

    def _fill(self, seat: int | None, rng: Random) -> None:
        hiding.fill(self, seat, rng)
        self.due = dealing.due(self)

    def _to_dict(self) -> dict[str, Any]:
        return positions.write(self)
