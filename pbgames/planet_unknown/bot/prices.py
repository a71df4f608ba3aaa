"""What the rules in force score: the pack, the overrides of score.*, and a mod's own points."""

from collections.abc import Callable

from msgspec.structs import replace

from pbgames.core.errors import Error
from pbgames.core.judging.lazy import lazy
from pbgames.core.judging.prices import is_rescored
from pbgames.core.rulebook.hooks import Hook
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position.cards import DrawnObjective, Handling
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import scoring

Source = Hook[Position, [int], int]
_LIFEPODS_ASKED = 2


class Prices:
    """A bot plans for lines, tracks and objectives long before they score. So each of those has a
    rate: what the rules in force give for one of the book's medals. All else is a `surprise`.
    """

    planet = tracks = neighbour = private = 1.0

    def __init__(self, state: Position, seat: int) -> None:
        self._state, self._seat = state, seat
        self.is_rescored = is_rescored(state.game)
        if not self.is_rescored:
            return
        self.planet = self._rate(scoring.planet_medals, self._planets)
        self.tracks = self._rate(scoring.track_medals, self._trackers)
        self.neighbour = self._rate(scoring.objective_medals, self._contests)
        self.private = self._rate(scoring.private_medals, self._hands)

    def surprise(self, player: Player) -> float:
        """What the seat's boards would add if they were so, beyond what the rates foresee."""
        return self._beyond(self._seated(player)) if self.is_rescored else 0.0

    def card_surprise(self, number: int) -> float:
        if not self.is_rescored:
            return 0.0
        state = self._state.copy()
        keep(state, self._seat, number)
        return self._beyond(state)

    def lifepod(self) -> float:
        printed = self._state.game.pack.medals.lifepod
        if not self.is_rescored:
            return printed
        more = replace(self._player, lifepods=self._player.lifepods + _LIFEPODS_ASKED)
        return printed + self.surprise(more) / _LIFEPODS_ASKED

    def meteorite_premium(self) -> float:
        """What one adds beyond its share of the single medal that the book gives a set."""
        game = self._state.game
        size, premium = game.options.meteorites_per_set, game.pack.medals.meteorite_set - 1.0
        if self.is_rescored:
            more = replace(self._player, meteorites=self._player.meteorites + size)
            premium += self.surprise(more)
        return premium / size

    @property
    def _player(self) -> Player:
        return self._state.players[self._seat]

    def _seated(self, player: Player) -> Position:
        state = self._state.copy()
        state.players[self._seat] = player
        return state

    def _beyond(self, state: Position) -> float:
        try:
            return self._unforeseen(state) - self._unforeseen_now
        except Error:  # No play leads to this position, so a designer's rule may well fail on it.
            return 0.0

    @lazy
    def _unforeseen_now(self) -> float:
        return self._unforeseen(self._state)

    def _unforeseen(self, state: Position) -> float:
        rates = {
            scoring.planet_medals: self.planet,
            scoring.track_medals: self.tracks,
            scoring.objective_medals: self.neighbour,
            scoring.private_medals: self.private,
        }
        points: float = sum(rule.points(state)[self._seat] for rule in state.game._in_force.scores)
        for source in scoring.PARTS.values():
            if source.overridden(state):
                foreseen = rates.get(source, 1) * source.standard(state, self._seat)
                points += source(state, self._seat) - foreseen
        return points

    def _rate(self, source: Source, extremes: Callable[[], tuple[Position, Position]]) -> float:
        if not source.overridden(self._state):
            return 1.0
        seat, (poor, rich) = self._seat, extremes()
        by_the_book = source.standard(rich, seat) - source.standard(poor, seat)
        try:
            return (source(rich, seat) - source(poor, seat)) / by_the_book if by_the_book else 1.0
        except Error:
            return 1.0

    # For each source, a position that is poor in it and one that is rich.

    def _planets(self) -> tuple[Position, Position]:
        player, planet = self._player, self._player.planet
        bare = replace(planet, covered=0)
        full = replace(planet, covered=planet.board.squares, meteorites=0, loaded=0)
        return self._seated(replace(player, planet=bare)), self._seated(
            replace(player, planet=full)
        )

    def _trackers(self) -> tuple[Position, Position]:
        low = replace(self._player, tracks=dict.fromkeys(TRACKS, 0))
        high = replace(self._player, tracks=dict(self._player.corporation.top))
        return self._seated(low), self._seated(high)

    def _contests(self) -> tuple[Position, Position]:
        """Rivals with nothing lose most objectives. A seat with nothing wins the others."""
        state, unplayed = self._state, Position(self._state.game).players
        alone, modest = state.copy(), self._seated(unplayed[self._seat])
        alone.players = unplayed
        alone.players[self._seat] = self._player
        poor = state.copy()
        poor.objectives = ()
        poor.drawn_objectives = tuple(d for d in state.drawn_objectives if d.place != "shared")
        return poor, max(
            alone, modest, key=lambda s: scoring.objective_medals.standard(s, self._seat)
        )

    def _hands(self) -> tuple[Position, Position]:
        rich = self._trackers()[1]
        poor, cards = rich.copy(), rich.game.pack.objectives
        poor.drawn_objectives = ()
        rich.drawn_objectives = tuple(
            DrawnObjective(self._seat, number, "private")
            for number, card in cards.items()
            if card.private.test in ("top-track", "few-icons")
        )
        return poor, rich


def keep(state: Position, seat: int, number: int) -> None:
    """Give the seat a civ card, without playing it."""
    state.civ_log += (Handling("keep", state.game.pack.civ_cards[number].rank, seat, number),)
