"""The one-page reference. It follows the scenario, and has no line for what is not in play."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from pbgames.authoring import count, series
from pbgames.core.teaching.exercises import Topic
from pbgames.core.words import capital
from pbgames.living_planet.components import wording
from pbgames.living_planet.components.box import Box
from pbgames.living_planet.components.pack import LAND, BuildingEntry
from pbgames.living_planet.components.pieces import (
    MONEY,
    UNIT_NAMES,
    Goods,
    amount,
    cataclysm_title,
)
from pbgames.living_planet.components.sags.modded import mods_rule
from pbgames.living_planet.options import SAGS

_OURS = ("stand-in", "ruling")
# By role. These lines leave out the rulings of their rules, and so have no mark.
_PLACES = {
    "forgotten-spaceport": "on its number, a free chip under your unit, or a free Scientist on "
    "your chip",
    "salt": "on its number, with your unit on it, add a token; earn its tokens times all the "
    "lake's",
    "crystal": "on its die, your unit takes any resource",
}


def reference(game: Box) -> list[Topic]:
    page = _Page(game)
    topics = {
        "The draft": page.draft(),
        f"{game.scenario.name}: goal and set-up": page.goal(),
        "Special rules, which come before the rest": page.special(),
        "A turn": page.turn(),
        f"Your die shows X: {count(game.options.actions_per_turn, 'action')}": page.actions(),
        "Free actions": page.free(),
        "Buildings": page.buildings(),
        "Cataclysms": page.cataclysms(),
        "Industria": page.industria(),
        "Sea and forest": page.sea_and_forest(),
    }
    # A no-break space keeps the mark from standing alone on a line.
    kept = {head: [line.replace(" †", "\u00a0†") for line in each] for head, each in topics.items()}
    return [Topic(heading, lines) for heading, lines in kept.items() if lines]


class _Page:
    def __init__(self, game: Box) -> None:
        self.game, self.pack, self.setup = game, game.pack, game.setup
        self.scenario, self.rules = game.setup.scenario, game.setup.special

    def _line(self, rule: str, text: str) -> str:
        return f"{text} †" if self.game.rules[rule].basis in _OURS else text

    def _quoted(self, rule: str) -> str:
        """The whole rule, with the mark on each part that is ours."""
        found = self.game.rules[rule]
        printed, *ours = re.split(" Our (?:ruling|stand-in): ", found.text)
        marked = [f"{capital(part)} †" for part in ours]
        return " ".join([self._line(rule, f"{found.title}: {printed}"), *marked])

    def _has(self, role: str) -> bool:
        return any(entry.role == role for entry in self.setup.kinds.values())

    def draft(self) -> Iterator[str]:
        if self.game.options.scenario == SAGS:
            yield from map(self._quoted, ("sags.draft", "sags.dice", "sags.markers", "sags.fate"))
            yield "Afterwards: the markers change what follows. Each planet has its own page."

    def goal(self) -> Iterator[str]:
        setup, assets, points = self.setup, self.scenario.assets, self.pack.points
        scoring = []
        if self.rules.money_points:
            scoring.append(f"1 for every {points.money_per_point} MC (rounded down †)")
        if self.rules.building_points:
            scoring.append("the buildings you control")
        scoring += [f"{points.motorized} for a Motorized Scientist"]
        if setup.units["ship"]:
            scoring.append(f"{self.pack.ships.points} for a ship †")
        if coin := self.rules.large_coin_points:
            scoring.append(f"{coin} for a {setup.large_coin} MC coin")
        match self.scenario.endings.victory:
            case "points":
                yield f"Most VP wins: {series(scoring)}."
            case "empty-bank":
                yield f"Win: empty the bank of its {setup.money} MC, starting money included. †"
            case "buildings":
                yield self._quoted("maelstrom.goal")
        ends = [f"turn {setup.turns}"] if setup.turns else []
        if setup.crashes:
            ends.append(f"crash number {setup.crashes}")
        if self.scenario.endings.empty_bank != "never":
            ends.append("an empty bank")
        if ends:
            yield f"The end: comes with {series(ends, 'or')}."
        goods = Goods.of({MONEY: assets.money, **assets.resources}).in_words()
        units = series(count(n, UNIT_NAMES[kind]) for kind, n in Counter(assets.units).items())
        names = series(f"1 {setup.kinds[kind].name}" for kind in assets.buildings)
        names = f"{setup.picks} of {names}" if setup.picks < len(assets.buildings) else names
        landed = series(filter(None, [names and f"{names} with a chip", units]))
        chooser = self.scenario.landing_zone.chooser_first
        first = "whoever chose the Landing Zone" if chooser else "a random Leader"
        yield f"Set up: each takes {goods}. From {first}, each lands {landed or 'nothing'}."

    def special(self) -> Iterator[str]:
        for name in self.scenario.conditions:
            entry = self.pack.conditions[name]
            if rule := mods_rule(self.game.rules, name):
                yield f"{rule.title} (not in the book): {rule.text}"
            elif "special_rules" in {*entry.sets, *entry.adds} or entry.frame == "ending":
                yield self._quoted(entry.rule(name))
        if self.setup.locations:
            points = self.pack.points
            yield (
                f"{series(self.setup.locations.values())} †: {points.discovery} VP for placing "
                f"one, and {points.location} for the most pieces on it."
            )
        if not self.scenario.conditions:
            for resource, price in self.setup.locked.items():
                yield f"{resource.title()}: locked at {price} MC."
        if self.setup.closed:
            yield "Landing Zone: nothing more is built there."
        if self.setup.spare_squares:
            yield "Landing Zone: the square on which nobody lands stays empty."
        if self.rules.maelstrom:
            yield from map(self._quoted, ("maelstrom.explore", "maelstrom.marker"))

    def turn(self) -> Iterator[str]:
        line = self._line
        if self.rules.planet_cards:
            yield "1. Cards: each sets their die with a secret card. Use all six before a repeat."
            if self.setup.players < 4:
                yield line("turn.neutral", "Neutral colours: draw a card, and take no actions.")
            if self.rules.leader_effect != "nobody":
                whose = "The Leader's" if self.rules.leader_effect == "leader" else "Each player's"
                yield line("leader.die", f"{whose} card: {'; '.join(self._effects())}.")
        else:
            yield "1. Dice: roll all four."
        yield "2. Order: the Leader sets it. Each die then goes through 3 to 5."
        yield "3. Production: every Factory with its number gives 1 (not if abandoned †)."
        if self.scenario.supply.market_deck:
            text = "Shortage: the price rises by 1 for each missing unit."
            yield line("production.shortage", text)
        yield "4. Actions, 5. Cataclysm: its owner acts, and then it strikes."
        gone = (r.title() for r in self.setup.resources if self.pack.resources[r].exhaustible)
        destroyed = f"1 {resources}" if (resources := series(gone, "or")) else "nothing"
        text = f"6. Exhaustion: the Leader destroys {destroyed}. The next player leads."
        yield line("turn.exhaustion", text)

    def _effects(self) -> Iterator[str]:
        """Of the Planet cards that have one in this game."""
        card = self.pack.leader_cards
        yield f"{card.die} changes a die before its cataclysm"
        yield f"{card.double} doubles a resource"
        if self.rules.scientists:
            yield f"{card.recruit} gives a Scientist"
        if self.setup.cards:
            yield f"{card.price} shifts a price by {self.pack.market.leader_shift}"
        heals = f" and {card.heal} heals" if self.rules.scientists else ""
        yield f"{card.automate} automates{heals} for nothing"

    def actions(self) -> Iterator[str]:
        line, market = self._line, self.pack.market
        if self.setup.players > 1:
            yield "No action twice."
        reach = count(self.rules.scientist_range, "hexagon")
        text = "Move: X steps in all, to the next hexagon, or into or out of a building."
        walk = f" A Scientist goes {reach}." if self.rules.scientists else ""
        yield line("move.points", text + walk)
        yield line(
            "explore.draw",
            "Explore: draw X, and place one beside your unit, touching "
            f"{count(self.setup.landing.contacts, 'hexagon')}, with like edges. Step onto it.",
        )
        yield line(
            "construct.square",
            "Construct: in your unit's hexagon, with a free chip. A Factory needs its resource on "
            "the square, and a number up to X.",
        )
        first = "draw X market cards, and apply one. Then " if self.setup.cards else ""
        yield line(
            "trade.cards",
            f"Trade: {first}sell up "
            f"to X of one resource, or buy up to X but at most {market.most_bought}. Its price "
            "then moves by 1.",
        )
        text = f"Crash: past {market.highest}, a price falls to the excess, and all must sell."
        yield line("market.crash", text)
        yield line("action.subvention", "Subvention: take X MC.")
        if self.rules.fate_control:
            text = "Fate Control: take a token. It changes your die before any of its phases."
            yield line("fate.token", text)
        yield line("rescue.unit", "No active unit, or no base: give up all your actions for one.")

    def free(self) -> Iterator[str]:
        prices = self.pack.prices
        text = f"Automate: a chip for {prices.automation} MC, in your unit's hexagon."
        yield self._line("free.automate", text)
        if self.rules.scientists:
            text = f"Heal: for {amount(1, prices.heal)}, or with your unit in its hexagon."
            yield self._line("free.heal", text)
        if self._has("garage"):
            yield f"Repair: with a {self.pack.called('garage')}, and your unit in its hexagon."
        if self.setup.negotiation:
            yield "Deal: money and resources only. Promises do not bind."

    def buildings(self) -> Iterator[str]:
        text = "Control: by your chip or unit. Apart from Factories, one of each type."
        yield self._line("building.control", text)
        alike = defaultdict(list)
        for entry in self.setup.kinds.values():
            alike[entry.role, entry.money, entry.points].append(entry)
        for (_, money, points), entries in alike.items():
            names = ", ".join(map(_priced, entries))
            mark = " †" if any(entry.basis in _OURS for entry in entries) else ""
            yield f"{names}: {money} MC, {points} VP. {self._effect(entries)}".strip() + mark

    def _effect(self, entries: list[BuildingEntry]) -> str:
        prices, resources = self.pack.prices, series(e.resource.title() for e in entries)
        scientist, motorized = prices.recruit_scientist.title(), prices.recruit_motorized.title()
        return {
            "spaceport": f"If empty on your die, a Scientist for 1 {scientist} or a Motorized one "
            f"for 1 {motorized}.",
            "seaport": f"On your die, a ship for {amount(1, prices.recruit_ship)}, or a Scientist.",
            "protective": f"Against {series(cataclysm_title(e.against) for e in entries)}.",
            "outpost": "Trade several types.",
            "trading-office": f"Sell for {self.pack.market.office_bonus} more.",
            "forecast": "Apply 0 to 2 cards.",
            "refinery": f"Connected, {resources} sell at double.",
            "pipeline-factory": f"Connected to {resources}, a free Pipeline with each production.",
            "storage": f"Connected, 1 {resources} for each of its Factories (if controlled †).",
            "garage": f"On its number (if empty †), a Motorized Scientist for 1 {motorized}.",
            "warehouse": "X does not limit your Trade.",
            "recycling": "On its number, an earlier die produces again for you (no shares †).",
        }.get(entries[0].role, "")

    def cataclysms(self) -> Iterator[str]:
        line = self._line
        some = "" if self.game.options.all_cataclysms else " A player may fire just one of several."
        yield line("cataclysm.match", f"When: a die matches in colour and number.{some}")
        text = "A building: loses its chip, or its unit is hit. With neither, it is destroyed."
        yield line("cataclysm.building", text)
        unless = f" without a {self.pack.called('garage')}" if self._has("garage") else ""
        text = f"A unit: is wounded, and lost if hit again. A Motorized one is lost at once{unless}"
        yield line("cataclysm.unit", f"{text}.")
        if any(entry.against for entry in self.setup.kinds.values()):
            yield line("cataclysm.protection", "Protection: all your buildings, and units inside.")

    def industria(self) -> Iterator[str]:
        pipes = self.pack.pipelines
        if self.scenario.supply.pipelines:
            yield (
                "Pipeline: a free action, by a unit in one of its hexagons. Straight, over no "
                f"square, gap or Pipeline; at most {pipes.per_building} a building. Both ends "
                "must be controlled. †"
            )
            yield self._quoted("pipeline.cost")
            yield (
                "Two Factories: must differ in owner, resource and number. When one produces, "
                "both owners get 1."
            )
        printed = {square.printed for entry in self.setup.hexagons for square in entry.squares}
        for kind, place in self.pack.buildings.items():
            if kind in printed:
                yield f"{place.name}: {_PLACES[place.role]}."

    def sea_and_forest(self) -> Iterator[str]:
        if self.setup.has_sea:
            yield (
                "Sea edges: only ships cross them. A ship builds on sea and coast squares, and "
                "carries one unit. †"
            )
        for resource, material in self.setup.substitutes.items():
            yield f"{resource.title()}: may stand for 1 {material.title()} in a building. †"
        for kind, entry in self.pack.cataclysms.items():
            # Away from the sea, all that hit the land alone are alike.
            plain = set(LAND) <= set(entry.squares) and "land" in entry.units
            plain &= not (self.setup.has_sea and "ships" in entry.units)
            unusual = entry.spreads or entry.lethal or not plain
            if unusual and any(hexagon.shows(kind) for hexagon in self.setup.hexagons):
                mark = " †" if entry.basis in _OURS else ""
                yield f"{cataclysm_title(kind)}: hits {wording.strikes(self.pack, kind)}.{mark}"


def _priced(entry: BuildingEntry) -> str:
    materials = Goods.of(entry.materials).in_words()
    return f"{entry.name} (+{materials})" if entry.materials else entry.name
