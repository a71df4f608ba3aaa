"""The odds of meeting each objective by the end, and how a placement moves them."""

import math
from collections.abc import Callable
from typing import NamedTuple

from pbgames.planet_unknown.bot.weights import PlanetUnknownWeights
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.objectives import Objective, PrivateObjective
from pbgames.planet_unknown.components.terrain import INDEX, TERRAINS, TRACKS
from pbgames.planet_unknown.components.tiles import Face
from pbgames.planet_unknown.position.player import Player

# Of the squares of its terrain that a piece adds, their icon, and the ground left bare.
Odds = Callable[[int, int, int], float]

# How far a lead moves in one round, by what is compared.
_SWING = {
    "edge-icons": 0.35,
    "largest-area": 0.8,
    "areas": 0.4,
    "icons": 0.5,
    "top-tracks": 0.15,
    "meteorites": 0.45,
    "lifepods": 0.25,
}
_SQUARES_A_TILE = 1.8  # Of one terrain, that a tile adds to a block.
_MOST_BLOCKS = 24
_WIDEST_FRONTIER = 4
# What a round brings.
_METEORITES, _UNWANTED_ICONS, _ICE = 0.38, 0.24, 1.3
_HOLE = 0.5  # The chance that a patch fills one.


class Aim(NamedTuple):
    medals: float
    terrain: int
    odds: Odds
    now: float
    wanted: int  # Squares on which its terrain does well.


class Aims:
    """What one player's objectives add to placements, pieces and the tops of tracks."""

    def __init__(self, player: Player, rounds: float, weights: PlanetUnknownWeights) -> None:
        self._player, self._rounds, self._weights = player, rounds, weights
        self._planet = planet = player.planet.counted()
        self._free = planet.board.squares & ~player.planet.covered
        self.placed: list[Aim] = []
        self.lifepod = self.meteorite = 0.0
        self.tops = dict.fromkeys(TRACKS, 0.0)

    def gain(self, face: Face, shift: int) -> float:
        free, value = self._free & ~(face.mask << shift), 0.0
        for medals, terrain, odds, now, _ in self.placed:
            added = face.terrain[terrain] << shift
            value += medals * (odds(added, added & face.icons << shift, free) - now)
        return value

    def add_neighbour(self, card: Objective, rival: Player, medals: float) -> None:
        sign, theirs = 1 if card.better == "more" else -1, card.amount(rival)
        doubt = 0.4 + abs(self._weights.doubt) * _SWING[card.measure] * math.sqrt(self._rounds)

        def odds(amount: float) -> float:
            return _bell(sign * (amount - theirs) / doubt)

        if card.measure in ("top-tracks", "meteorites", "lifepods"):
            own = card.amount(self._player)
            one_more = medals * (odds(own + 1) - odds(own))
            self.meteorite += one_more * (card.measure == "meteorites")
            self.lifepod += one_more * (card.measure == "lifepods")
            for track in TRACKS if card.measure == "top-tracks" else ():
                self.tops[track] += one_more
            return
        amount, wanted = self._measure(card)
        if card.measure == "largest-area":  # The rival's area has room to grow too.
            theirs += round(amount(0, 0, self._free) - card.amount(self._player)) // 2
        self._add(medals, card.terrain, lambda *after: odds(amount(*after)), wanted)

    def _measure(self, card: Objective) -> tuple[Odds, int]:
        """What the card will count after a placement, and where its terrain should go."""
        planet = self._planet
        own = planet.squares_with(card.terrain)
        if card.measure in ("icons", "edge-icons"):
            where = planet.board.edge if card.measure == "edge-icons" else -1
            icons = (own & planet.icons & where).bit_count()
            return lambda added, icon, free: icons + bool(icon & where), max(where, 0)
        areas = [(area, grid.neighbours(area)) for area in grid.areas(own)]
        if card.measure == "areas":
            return lambda added, icon, free: len(_joined(areas, added)), 0
        room = self._weights.frontier * min(1, self._rounds / 8)

        def largest(added: int, icon: int, free: int) -> float:
            most = 0.0
            for area, border in _joined(areas, added):
                frontier = min((border & free).bit_count(), _WIDEST_FRONTIER)
                most = max(most, area.bit_count() + room * frontier)
            return most

        return largest, max(areas, key=lambda each: each[0].bit_count(), default=(0, 0))[1]

    def add_private(self, goal: PrivateObjective, medals: float) -> None:
        player, planet, rounds = self._player, self._planet, self._rounds
        own = planet.squares_with(goal.terrain) if goal.terrain in TERRAINS else 0
        match goal.test:
            case "top-track":
                self.tops[goal.terrain] += medals
            case "meteorites":
                needed, supply = goal.amount - player.meteorites, _METEORITES * rounds + 1
                self.meteorite += medals * (
                    self._gets(needed - 1, supply) - self._gets(needed, supply)
                )
            case "more-lifepods":
                doubt = 0.4 + 0.5 * math.sqrt(rounds)
                lead = player.lifepods - player.meteorites - 0.5
                one_more = medals * (_bell((lead + 0.5) / doubt) - _bell((lead - 0.5) / doubt))
                self.lifepod += one_more
                self.meteorite -= one_more
            case "few-icons":
                too_many = goal.amount + 1 - (own & planet.icons).bit_count()
                odds = [1 - self._gets(too_many - n, _UNWANTED_ICONS * rounds) for n in (0, 1)]
                self._add(medals, goal.terrain, lambda added, icon, free: odds[bool(icon)], 0)
            case _ if goal.met(player):
                pass
            case "block":
                self._add(medals, goal.terrain, *self._block(own, goal))
            case "area-icons":
                self._add(medals, goal.terrain, *self._area(own, goal.amount))
            case "cover-ice":
                self._add(medals, "water", self._covering(planet.board.ice, _ICE), 0)
            case "cover-land":
                land = ~planet.board.ice & ~planet.covered
                self._add(medals, "water", self._covering(land, self._weights.tile_size), 0)

    def _add(self, medals: float, terrain: str, odds: Odds, wanted: int) -> None:
        self.placed.append(Aim(medals, INDEX[terrain], odds, odds(0, 0, self._free), wanted))

    def _gets(self, needed: float, supply: float) -> float:
        """The chance of so many lucky rounds, where `supply` are expected."""
        if needed <= 0:
            return 1.0
        delay = min(max(self._weights.delay, 0), 1)
        odds = _bell((supply - needed + 0.2) / math.sqrt(0.7 * abs(supply) + 0.05))
        return odds * math.pow(delay, needed)

    def _block(self, own: int, goal: PrivateObjective) -> tuple[Odds, int]:
        """What counts is the block that lacks the fewest squares."""
        gaps = []
        for rows, columns in {goal.size, goal.size[::-1]}:
            block, corners = grid.box(0, 0, rows - 1, columns - 1), -1
            for offset in grid.indexes(block):
                corners &= (own | self._free) >> offset
            gaps += [block << corner & ~own for corner in grid.indexes(corners)]
        gaps.sort(key=int.bit_count)
        if gaps and gaps[0].bit_count() < goal.size[0] * goal.size[1] - 2:
            del gaps[_MOST_BLOCKS:]
        lacking = [(gap.bit_count(), gap) for gap in gaps]
        size, is_patchable = goal.size[0] * goal.size[1], goal.terrain == "biomass"
        supply = self._weights.block_rate * self._rounds * (1.3 if is_patchable else 1)
        by_lack = [self._gets(n and 0.5 + n / _SQUARES_A_TILE, supply) for n in range(size + 1)]

        def odds(added: int, icon: int, free: int) -> float:
            spoilt = ~(added | (free if is_patchable else free & grid.neighbours(free)))
            least, most_added = size + 1, added.bit_count()
            for lack, gap in lacking:
                if lack - most_added >= least:
                    break
                if not gap & spoilt:
                    least = min(least, (gap & free).bit_count())
            return by_lack[least] if least <= size else 0.0

        return odds, gaps[0] if gaps else 0

    def _area(self, own: int, amount: int) -> tuple[Odds, int]:
        icons, supply = self._planet.icons, self._weights.area_rate * self._rounds
        areas = [(area, grid.neighbours(area)) for area in grid.areas(own)]
        by_need = [self._gets(needed, supply) for needed in range(amount + 1)]
        afresh = 0.7 * by_need[amount]

        def odds(added: int, icon: int, free: int) -> float:
            best = afresh
            for area, border in _joined(areas, added):
                needed = amount - (area & (icons | icon)).bit_count()
                if needed <= 0:
                    return 1.0
                frontier = (border & free).bit_count()
                room = frontier / (frontier + 0.2 + 0.15 * needed)
                best = max(best, by_need[needed] * room)
            return best

        fullest = max(areas, key=lambda each: (each[0] & icons).bit_count(), default=(0, 0))
        return odds, fullest[1]

    def _covering(self, squares: int, each_round: float) -> Odds:
        def odds(added: int, icon: int, free: int) -> float:
            bare = squares & free
            holes = (bare & ~grid.neighbours(free)).bit_count()
            tiles = (bare.bit_count() - holes) / max(each_round, 1)
            return self._gets(tiles, self._rounds) * _HOLE**holes

        return odds


def progress(goal: PrivateObjective, player: Player) -> float:
    """From 0 to 1: a guess at how near a private objective is."""
    planet = player.planet
    squares = planet.squares_with(goal.terrain) if goal.terrain in TERRAINS else 0
    if goal.test == "few-icons":
        return 1 - min((squares & planet.icons).bit_count() / (goal.amount + 1), 1) ** 3
    if goal.met(player):
        return 1
    if goal.test == "cover-ice":
        return 0.6 * (planet.board.ice & planet.covered).bit_count() / planet.board.ice.bit_count()
    if goal.test in ("block", "area-icons"):
        counted = planet.icons if goal.test == "area-icons" else -1
        most = max(((area & counted).bit_count() for area in grid.areas(squares)), default=0)
        return 0.7 * min(most / (goal.amount or 1.5 * goal.size[0] * goal.size[1]), 1)
    return 0


def _joined(areas: list[tuple[int, int]], added: int) -> list[tuple[int, int]]:
    """The areas, each with its neighbours, once these squares have joined those that they touch."""
    if not added:
        return areas
    joined, around, apart = added, grid.neighbours(added), []
    for area, border in areas:
        if border & added:
            joined, around = joined | area, around | border
        else:
            apart.append((area, border))
    apart.append((joined, around))
    return apart


def _bell(deviations: float) -> float:
    """The chance that luck stays below so many standard deviations."""
    return 0.5 + 0.5 * math.erf(deviations / math.sqrt(2))
