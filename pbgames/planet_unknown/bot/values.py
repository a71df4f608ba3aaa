"""What things are worth in one position, in rough medals, looking no further than this turn."""

import functools
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from pbgames.core.judging.trials import Trial
from pbgames.planet_unknown.bot import mod_prices, routes
from pbgames.planet_unknown.bot.aims import Aims, progress
from pbgames.planet_unknown.bot.ground import Costs, Ground
from pbgames.planet_unknown.bot.prices import Prices
from pbgames.planet_unknown.bot.weights import PlanetUnknownWeights
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import NewTech
from pbgames.planet_unknown.components.corporation import Charter, Corporation
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.objectives import Objective, PrivateObjective
from pbgames.planet_unknown.components.planet import Line, PlanetBoard
from pbgames.planet_unknown.components.spaces import Space
from pbgames.planet_unknown.components.terrain import INDEX
from pbgames.planet_unknown.components.tiles import Face, Tile
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.position.state import Position

T = TypeVar("T")

BOOK_OBJECTIVE = 5  # The medals that the heuristic's own feel for objectives is made for.
SPACES_SEEN = 4
_PATIENCE = 0.92  # The share of a space that is left for each step to it.
_STEPS_A_SQUARE = 0.25  # In medals of the tracks.
_BLANK = Space()
_WATER = INDEX["water"]


class lazy(Generic[T]):
    """`functools.cached_property` without its lock, which costs more than most of these do."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self.__doc__ = work_out, work_out.__doc__

    def __get__(self, owner: object, kind: object = None) -> T:
        value = owner.__dict__[self._work_out.__name__] = self._work_out(owner)
        return value


class Values:
    """For one seat. `trial` gives a sample to try a mod's components on, if there is one."""

    def __init__(
        self,
        state: Position,
        seat: int,
        weights: PlanetUnknownWeights,
        trial: Callable[[], Trial] | None = None,
    ) -> None:
        self.state, self.seat, self.weights, self.trial = state, seat, weights, trial
        self.player = state.players[seat]
        self.planet = planet = self.player.planet
        self.prices = Prices(state, seat)
        self.free = planet.board.squares & ~planet.covered
        self.time_left = self.free.bit_count() / planet.board.squares.bit_count()
        if state.game.event_deck.size:
            self.time_left = min(self.time_left, 1 - len(state.events) / state.game.event_deck.size)
        self.tech = weights.tech * (0.4 + self.time_left) * max(1, self.prices.planet)
        if state.ending is not None:
            self.time_left = self.tech = 0
        # A boost is a step of any track, so it gains and loses as the tracks do.
        self.boost = weights.boost * (1 + (self.prices.tracks - 1) / 3)
        self.worth: float | None = None  # Of the whole position, once a trial has needed it.
        self._steps: dict[str, float] = {}
        self._blockages: dict[int, float] = {}
        self._pairs: dict[tuple[str, str], float] = {}
        self._contests: dict[str, list[tuple[Objective, int, int, int]]] = {}
        self._staying: dict[Square, float] = {}
        self._cards: dict[int, float] = {}

    def of(self, state: Position, seat: int) -> "Values":
        """The same judgement, of another position or seat."""
        return type(self)(state, seat, self.weights)

    # Objectives and pieces.

    @lazy
    def aims(self) -> Aims | None:
        """Only for what objectives give beyond the book's medals, or short of them."""
        medals, prices = self.state.game.pack.medals, self.prices
        neighbour = prices.neighbour * medals.objective_win - BOOK_OBJECTIVE
        private = prices.private * medals.private_objective - BOOK_OBJECTIVE
        if not (neighbour or private):
            return None
        rounds = self.time_left * self.planet.board.squares.bit_count() / 4
        return self._aims(rounds, neighbour, private)

    def _aims(self, rounds: float, neighbour: float, private: float) -> Aims:
        state, weights = self.state, self.weights
        aims, cards = Aims(self.player, rounds, weights), state.game.pack.objectives
        for number, rivals in state.contests(self.seat) if neighbour else ():
            for rival in rivals:
                medals = weights.neighbour * neighbour / len(rivals)
                aims.add_neighbour(cards[number], state.players[rival], medals)
        for number in state.held_objectives(self.seat, "private") if private else ():
            if number:  # A rival's is unknown.
                aims.add_private(cards[number].private, weights.private * private)
        return aims

    def contests(self, terrain: str) -> list[tuple[Objective, int, int, int]]:
        """For each rival: an objective about the terrain, their amount, ours, and how many vie."""
        if (found := self._contests.get(terrain)) is None:
            state, found = self.state, []
            for number, rivals in self._contested:
                if (card := state.game.pack.objectives[number]).terrain == terrain:
                    own = card.amount(self.player)
                    found += [
                        (card, card.amount(state.players[r]), own, len(rivals)) for r in rivals
                    ]
            self._contests[terrain] = found
        return found

    @lazy
    def _contested(self) -> list[tuple[int, list[int]]]:
        return self.state.contests(self.seat)

    @lazy
    def goals(self) -> list[tuple[PrivateObjective, float]]:
        """Each private objective, and how near it is."""
        cards = self.state.game.pack.objectives
        held = [cards[n].private for n in self.state.held_objectives(self.seat, "private")]
        return [(goal, progress(goal, self.player)) for goal in held]

    @lazy
    def lifepod(self) -> float:
        return self.prices.lifepod() + (self.aims.lifepod if self.aims else 0)

    @lazy
    def meteorite_premium(self) -> float:
        return self.prices.meteorite_premium() + (self.aims.meteorite if self.aims else 0)

    @lazy
    def keenness(self) -> float:
        """Rovers are worth more where what they collect is, or the lines that they clear."""
        lifepod = self.lifepod if self.planet.lifepods else 0
        return max(1, lifepod / 2, self.meteorite_premium, self.prices.planet)

    @lazy
    def patch_worth(self) -> float:
        return self.weights.patch * max(-1, self.prices.planet)

    # Tracks.

    def step(self, tracker: str) -> float:
        """What advancing a tracker is worth."""
        if (value := self._steps.get(tracker)) is None:
            value = self._steps[tracker] = self._step(tracker)
        return value

    def _step(self, tracker: str) -> float:
        """The best average over the next few spaces, so that a milestone draws its tracker on."""
        player, prices = self.player, self.prices
        corporation = player.corporation
        if player.at_top(tracker):
            return self._space(Space(movement=corporation.tracks[tracker][-1].movement))
        if type(corporation.charter) is Charter and not prices.is_rescored:
            ahead = _plain_way(corporation, tracker, player.tracks[tracker])
        else:
            ahead = tuple(
                (space, prices.tracks * medals + prices.surprise(after))
                for space, medals, after in self._way(tracker)
            )
        benefits, best = 0.0, 0.0
        for steps, (space, medals) in enumerate(ahead, 1):
            benefits += self._space(space) if space != _BLANK else 0
            average = (benefits + medals) * _PATIENCE**steps / steps
            best = average if steps == 1 else max(best, average)
        if prices.tracks < 0 and ahead:  # A loss is not escaped by stopping short of it today.
            best = min(best, average)
        if self.aims:
            best += self.aims.tops[tracker] / max(
                1, corporation.top[tracker] - player.tracks[tracker]
            )
        return best

    def _way(self, tracker: str) -> Iterator[tuple[Space, int, Player]]:
        """The next few spaces, each with the medals gained by then, and the boards."""
        player = self.player.copy()
        corporation, charter = player.corporation, player.corporation.charter
        banked = charter.tracker_medals(player, tracker)
        for _ in range(SPACES_SEEN):
            ahead = [s for s in charter.ahead(player, tracker) if s.step > player.tracks[tracker]]
            if not ahead:
                return
            spot = max(ahead, key=lambda spot: self._space(corporation.space(spot)))
            charter.put(player, tracker, spot)
            yield corporation.space(spot), charter.tracker_medals(player, tracker) - banked, player

    def _space(self, space: Space) -> float:
        weights, value = self.weights, space.synergy * self.boost
        if space.patch:
            value += space.patch * self.patch_worth
        if space.rover and self.player.reserve_rovers:
            value += space.rover * weights.rover * self.keenness
        if space.movement and self.planet.rovers:
            value += space.movement * weights.movement * self.keenness
        if space.tech:
            is_new = isinstance(self.player.corporation.techs[space.tech - 1], NewTech)
            value += self.tried_tech(space.tech) + (0 if is_new else self.tech)
        if space.civ:
            value += self.civ_card(space.civ)
        return value

    def tried_tech(self, level: int) -> float:
        """What a mod's rules for the tech gain."""
        return mod_prices.tech(self.state, self.seat, level, self.trial) if self.trial else 0.0

    def civ_card(self, rank: int) -> float:
        """Nothing once the rank's deck is spoken for."""
        if (value := self._cards.get(rank)) is None:
            waiting = sum(getattr(e, "rank", None) == rank for e in self.player.later)
            size, value = len(self.state.civ_decks[rank - 1]), 0.0
            if size >= max(waiting, 1):
                value = self.weights.civ_card + rank * self.weights.civ_rank
                value += self._card_premium(rank, size) if self.prices.is_rescored else 0
            self._cards[rank] = value
        return value

    def _card_premium(self, rank: int, choices: int) -> float:
        """A prize can be sought among the cards on offer, and a loss can mostly be left."""
        cards = self.state.game.components.ranks[rank]
        mean = sum(map(self.prices.card_surprise, cards)) / len(cards)
        return max(mean, mean / choices)

    def resources(self, tile: Tile) -> float:
        """Both resources, if water finds ice and energy repeats the other."""
        if (value := self._pairs.get(tile.resources)) is None:
            tracks = [resource for resource in tile.resources if resource != "energy"]
            value = self._pairs[tile.resources] = sum(map(self.step, tracks)) * 2 / len(tracks)
        return value

    # The planet.

    @lazy
    def ground(self) -> Ground:
        weights, planet, rate = self.weights, self.planet, self.prices.planet
        gaps = ~planet.counted().covered
        # Only a nearly full line can be completed by one piece.
        nearly_full = [
            (
                gap,
                line.medals * rate * weights.line / (2 if line.squares & planet.meteorites else 1),
            )
            for line in planet.board.lines
            if 0 < (gap := line.squares & gaps).bit_count() <= 4
        ]
        # Neat building is for the sake of lines, so it is worth what they are.
        square, open_side, hole, crushed = self._costs()
        # Small tiles make the game longer, which brings more steps on the tracks.
        square += min(rate - 1, 0) * square - min(self.prices.tracks, 0) * _STEPS_A_SQUARE
        return Ground(self.free, Costs(square, open_side * rate, hole * rate, crushed), nearly_full)

    def _costs(self) -> Costs:
        state, weights, square = self.state, self.weights, self.weights.square
        if state.game.event_deck.size:
            # With the rounds numbered, small tiles would leave the planet unfinished.
            needed = self.free.bit_count() / (state.events_left + 1)
            square += weights.hurry * min(max(needed - 3, 0), 2)
        crushed = (
            (self.planet.lifepods, self.lifepod * weights.crushed_lifepod),
            (self.planet.rovers, weights.rover * weights.crushed_rover * self.keenness),
        )
        return Costs(square, weights.open_side, weights.hole, crushed)

    def blockage(self, square: int) -> float:
        """The medals that a meteorite on `square` stands to spoil."""
        if (value := self._blockages.get(square)) is None:
            value = self._blockages[square] = self._blockage(square) * self.prices.planet
        return value

    def _blockage(self, square: int) -> float:
        others, medals = self.planet.meteorites & ~square, 0.0
        for line in _lines_through(self.planet.board, square):
            medals += line.medals / (1 + (line.squares & others).bit_count())
        return medals * self.weights.blockage

    def printed(self, tile: Tile, face: Face, shift: int) -> float:
        """What a placement is worth besides its fit: its resources, water and meteor."""
        weights, ice = self.weights, self.planet.board.ice
        value = self.resources(tile) - weights.spoilt_ice * (face.mask << shift & ice).bit_count()
        if water := face.terrain[_WATER] << shift:
            value += weights.spoilt_ice if water & ice else -self.step("water") - weights.dry_water
        if face.meteor:
            value -= self.blockage(face.meteor << shift) * 0.4 - self.meteorite_premium / 2
        return value + self.aims.gain(face, shift) if self.aims else value

    def patch(self, square: int) -> float:
        ground = self.ground
        if not square & self.free:
            return self.blockage(square) if square & self.planet.meteorites else -ground.costs.hole
        return ground.fit(square) + (ground.costs.hole if square & ground.holes else 0)

    def stored_patch(self) -> float:
        """A patch is best kept for the last gaps, as long as there will be one for it."""
        gaps_expected = min(self.free.bit_count(), 5)
        is_wanted = self.player.stored_patches < gaps_expected and self.prices.planet > 0
        return 10.0 * max(1, abs(self.prices.planet)) * (1 if is_wanted else -1)

    # Rovers.

    @lazy
    def prizes(self) -> routes.Prizes:
        base = self.weights.meteorite + self.meteorite_premium
        meteorites = [1 << index for index in grid.indexes(self.planet.meteorites)]
        prizes = [(square, base + self.blockage(square)) for square in meteorites]
        return routes.Prizes(self.state, self.seat, [*prizes, *self._lifepods()], self.weights)

    @lazy
    def deliveries(self) -> routes.Prizes:
        icons = self.planet.icons & self.planet.squares_with("rover")
        prizes = [(icons, 2 + self.meteorite_premium), *self._lifepods()]
        return routes.Prizes(self.state, self.seat, prizes, self.weights)

    def _lifepods(self) -> list[tuple[int, float]]:
        return [(self.planet.lifepods, self.lifepod)]

    def _sought_from(self, origin: Square | None) -> routes.Prizes:
        is_loaded = origin is not None and self.planet.loaded & grid.bit(origin)
        return self.deliveries if is_loaded else self.prizes

    def pull(self, square: Square, origin: Square | None = None) -> float:
        """How good `square` is for the rover from `origin`."""
        return self._sought_from(origin).nearest(grid.bit(square))

    def drive(self, origin: Square, target: Square) -> float | None:
        """How good a step is. None if the rover had better stay."""
        pull = self.pull(target, origin)
        return pull if pull > self.stay(origin) else None

    def stay(self, origin: Square) -> float:
        if (pull := self._staying.get(origin)) is None:
            pull = self._staying[origin] = self.pull(origin, origin)
        return pull


@functools.lru_cache(1024)
def _plain_way(board: Corporation, track: str, step: int) -> tuple[tuple[Space, float], ...]:
    above = range(step + 1, min(step + SPACES_SEEN, board.top[track]) + 1)
    banked = board.medals(track, step)
    return tuple((board.tracks[track][at], board.medals(track, at) - banked) for at in above)


@functools.lru_cache(2048)
def _lines_through(board: PlanetBoard, square: int) -> tuple[Line, ...]:
    return tuple(line for line in board.lines if line.squares & square)
