"""A position in Planet Unknown."""

from random import Random
from types import SimpleNamespace
from typing import Annotated, Literal, TypeAlias

from pbgames import authoring
from pbgames.authoring import UNSAVED, Stored, Task
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.box import Box
from pbgames.planet_unknown.components.civ_cards import RANKS, Card
from pbgames.planet_unknown.components.event_cards import EventCard
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.station import DEPOTS, Station
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position import hiding, stored
from pbgames.planet_unknown.position.cards import DrawnObjective, Handling, Pile
from pbgames.planet_unknown.position.effects import AnyEffect, Effect
from pbgames.planet_unknown.position.player import Player

Phase: TypeAlias = Literal[
    "setup", "objectives", "prepare", "station", "event", "tiles", "civ", "final", "over"
]


def _read_civ_decks(state: "Position", decks: list[list[int]]) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(sorted(deck)) for deck in decks)


class Position(authoring.Position):
    game: Box

    round: int
    phase: Phase = "setup"
    commander: stored.Tally = 0
    # The turn in progress.
    seat: stored.Tally = 0
    pool: Annotated[list[Effect], Stored(list[AnyEffect])] = []  # noqa: RUF012 (each gets a copy)
    movement: stored.Tally = 0
    engaged: bool = False  # Whether rovers and techs keep the turn open.
    players: Annotated[list[Player], stored.PLAYERS]
    station: Annotated[Station, stored.STATION]
    civ_decks: Annotated[
        tuple[tuple[int, ...], ...], Stored(list[list[int]], read=_read_civ_decks)
    ] = ((),) * len(RANKS)
    civ_log: tuple[Handling, ...] = ()
    objectives: tuple[int, ...] = ()  # One for each pair in `game.rivals`.
    drawn_objectives: Annotated[tuple[DrawnObjective, ...], Stored(key="goals")] = ()
    events: tuple[int, ...] = ()  # Those revealed so far.
    event: Annotated[EventCard | None, stored.EVENT] = None  # This round's.
    next_event: int | None = None  # Drawn, but seen only by the `peekers`.
    peekers: tuple[int, ...] = ()
    ending: str | None
    # While tiles are placed: the table as the others still see it.
    before: Annotated[tuple[tuple[Player, ...], Station] | None, stored.BEFORE] = None
    # For each question, whether some ability at this table answers it. If not, it is not asked.
    answered: Annotated[SimpleNamespace, UNSAVED]
    agenda: Annotated[tuple[Task, ...], UNSAVED]

    def __init__(self, game: Box) -> None:
        super().__init__(game)
        self.players = [
            Player(
                Planet(board, lifepods=board.lifepods), firm, dict.fromkeys(TRACKS, 0), firm.rovers
            )
            for board, firm in zip(game.planets, game.corporations, strict=True)
        ]
        self.station = game.components.station

    @property
    def events_left(self) -> int:
        return self.game.event_deck.size - len(self.events)

    def clockwise(self, first: int | None = None) -> tuple[int, ...]:
        """The seats from the commander on, or what is left of them from the `first`."""
        order = self.game.orders[self.commander]
        return order if first is None else order[order.index(first) :]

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
        return (self.game.places[seat] + self.station.position) % DEPOTS

    def tiles(self, seat: int) -> list[Tile]:
        """The top tiles of the depot that faces `seat`."""
        station = self.station
        return station.tops((self.game.places[seat] + station.position) % DEPOTS)

    def cards(self, seat: int) -> dict[int, Card]:
        """The civ cards that `seat` has kept, by number. A view lacks those kept face down."""
        cards, log = self.game.pack.civ_cards, self.civ_log
        return {
            h.card: cards[h.card] for h in log if h.what == "keep" and h.seat == seat and h.card
        }

    def contests(self, seat: int) -> list[tuple[int, list[int]]]:
        """The number of each face-up objective that `seat` competes for, with its rivals."""
        shared = [
            (g.card, range(len(self.players))) for g in self.drawn_objectives if g.place == "shared"
        ]
        cards = (*zip(self.objectives, self.game.rivals, strict=False), *shared)
        return [(card, [s for s in seats if s != seat]) for card, seats in cards if seat in seats]

    def held_objectives(self, seat: int, place: Pile) -> list[int]:
        return [d.card for d in self.drawn_objectives if d.seat == seat and d.place == place]

    def undrawn_objectives(self) -> list[int]:
        drawn = {*self.objectives, *(each.card for each in self.drawn_objectives)}
        return [card for card in self.game.pack.objectives if card not in drawn]

    def roles(self, seat: int) -> dict[str, str]:
        game = self.game
        return {"corporation": game.corporations[seat].name, "planet": game.planets[seat].name}

    def _blank(self, seat: int | None) -> None:
        hiding.blank(self, seat)

    def _fill(self, seat: int | None, rng: Random) -> None:
        hiding.fill(self, seat, rng)
