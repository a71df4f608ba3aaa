"""What a seat gains by objectives, collected pieces and steps on its tracks, in rough medals."""

import functools
from collections.abc import Callable, Iterator

from pbgames.core.judging.lazy import lazy
from pbgames.core.judging.trials import Trial
from pbgames.planet_unknown.bot import mod_prices
from pbgames.planet_unknown.bot.aims import Aims, progress
from pbgames.planet_unknown.bot.prices import Prices
from pbgames.planet_unknown.bot.weights import PlanetUnknownWeights
from pbgames.planet_unknown.components.abilities import NewTech
from pbgames.planet_unknown.components.corporation import Charter, Corporation
from pbgames.planet_unknown.components.objectives import Objective, PrivateObjective
from pbgames.planet_unknown.components.spaces import Space
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.position.state import Position

BOOK_OBJECTIVE = 5  # The medals that the heuristic's own feel for objectives is made for.
SPACES_SEEN = 4
_PATIENCE = 0.92  # The share of a space that is left for each step to it.
_BLANK = Space()


class Gains:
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
        self._steps: dict[str, float] = {}
        self._pairs: dict[tuple[str, str], float] = {}
        self._contests: dict[str, list[tuple[Objective, int, int, int]]] = {}
        self._cards: dict[int, float] = {}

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
                    theirs = [card.amount(state.players[rival]) for rival in rivals]
                    found += [(card, amount, own, len(rivals)) for amount in theirs]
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
            if prices.tracks < 0:  # Tiles will push it on, so it cannot stop short of a loss.
                best = average
        if self.aims:
            to_top = corporation.top[tracker] - player.tracks[tracker]
            best += self.aims.tops[tracker] / max(1, to_top)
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


@functools.lru_cache(1024)
def _plain_way(board: Corporation, track: str, step: int) -> tuple[tuple[Space, float], ...]:
    above = range(step + 1, min(step + SPACES_SEEN, board.top[track]) + 1)
    banked = board.medals(track, step)
    return tuple((board.tracks[track][at], board.medals(track, at) - banked) for at in above)
