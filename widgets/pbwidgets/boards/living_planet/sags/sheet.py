"""The set-up sheet for a real table. It names no stand-in hexagon, location or layout."""

from collections.abc import Iterator
from html import escape

from pbgames import Error
from pbgames.core.mods.steps import Asked
from pbgames.core.words import count, series
from pbgames.living_planet import Blueprint
from pbgames.living_planet.components.sags import conditions
from pbgames.living_planet.components.sags.modded import mods_rule
from pbwidgets.boards.living_planet.sags import words
from pbwidgets.printout import Printout

_SOLO_START = "with two squares (our ruling, as in Sol-e-ter: none is made for one player)"
_SETS = {"": "the base game", "arboria": "Planet Arboria, other than the Volcano"}


def setup_sheet(blueprint: Blueprint) -> Printout:
    """Every step from the box to the first turn, and the rules to keep in sight."""
    if not isinstance(blueprint, Blueprint):
        raise Error(f"Expected a Blueprint, such as Blueprint.from_code(code), not {blueprint!r}.")
    steps = _Steps(blueprint)
    parts = {
        "Hex Deck, in this order": steps.deck(),
        "Landing Zone": steps.landing(),
        "Bank, pools and Stock Market": steps.supply(),
        "Players": steps.players(),
        "Special rules": steps.rules(),
        "Further rules, which are not in the book": steps.mods(),
        "Special Locations": steps.locations(),
        "End of the game": steps.ending(),
        "Where conditions conflict (our rulings)": steps.conflicts(),
    }
    body = f'<div class="pb-head">{escape(blueprint.name)}</div>'
    body += f"Living Planet for {count(blueprint.players, 'player')}. <b>{blueprint.code}</b>"
    if blueprint._charts.open(blueprint.conditions):
        placed = count(len(blueprint.conditions), "marker")
        body += f"<div><b>Unfinished: the charts hold {placed}, and have room for more.</b></div>"
    for heading, lines in parts.items():
        if listed := "".join(f'<div class="pb-step-line">{escape(line)}</div>' for line in lines):
            body += f'<div class="pb-part">{heading}</div>{listed}'
    return Printout(f"Set-up sheet for {blueprint.name}", body)


class _Steps:
    def __init__(self, made: Blueprint) -> None:
        self.made, self.scenario, self.pack = made, made.scenario, made._pack
        self._game = words.game_of(made)
        self._rules = self._game.rules
        self._places = [pick for pick in made.conditions if self.pack.conditions[pick].chart == 4]

    def _rule(self, pick: str) -> str:
        entry = self.pack.conditions[pick]
        if added := mods_rule(self._rules, pick):
            return f"{self.made.locations.get(pick, entry.title)} (not in the book). {added.text}"
        return f"{entry.title}. {self._rules[entry.rule(pick)].text}"

    def _is_special(self, pick: str) -> bool:
        """Whether it is a rule to keep in sight. A mod's is, unless another part has its text."""
        entry = self.pack.conditions[pick]
        parts = {*entry.sets, *entry.adds}
        elsewhere = parts & {"landing_zone", "endings"}
        return entry.chart == 3 or bool(mods_rule(self._rules, pick) and not elsewhere)

    def _place(self, pick: str) -> str:
        own = self.made.locations.get(pick, "_" * 24)
        return f"Special Location {self._places.index(pick) + 1} ({own})"

    def deck(self) -> Iterator[str]:
        base = [hexagon for hexagon in self.pack.hexagons.values() if hexagon.set == "base"]
        players = self.made.players
        which = f"for {players} players" if players > 1 else _SOLO_START
        yield (
            f"Take the {len(base)} base hexagons. Set aside the starting hexagon {which}; "
            f"the other {len(base) - 1} are the Hex Deck."
        )
        spare = ""
        for pick in self.made.conditions:
            entry = self.pack.conditions[pick]
            change = next(iter(entry.alone.hex_deck.changes), None)
            if entry.chart == 4:
                source = _SETS.get(entry.needs or "", f"Planet {entry.needs}".title())
                yield (
                    f"{self._place(pick)} is a hexagon of your choice from {source}, with a "
                    "picture all its own. Put it in the deck if it is not there. It is now locked."
                )
                spare = ", except locked ones"
            elif "landing_zone" in entry.sets:
                back = " The starting hexagon that you set aside goes into the deck."
                yield f"Find and set aside what the {entry.title} needs.{back if change else ''}"
            elif change and (showing := sum(hexagon.shows(change.remove) for hexagon in base)):
                thing = change.remove.title()
                if change.count:
                    yield (
                        f"Shuffle the deck's base hexagons with {thing}{spare}, face down. "
                        f"Remove {change.count} at random, and put the rest back."
                    )
                else:
                    yield f"Remove the {showing} hexagons with {thing} of the base game{spare}."
            elif entry.chart == 2 and (entry.sets or entry.adds):
                yield self._rule(pick)
        yield "Shuffle the Hex Deck."

    def landing(self) -> Iterator[str]:
        zones = words.marked(self.made, self.pack, "landing_zone")
        yield from map(self._rule, zones)
        zone = self.scenario.landing_zone
        if zone.hexagons[1:]:
            yield "Turn them as the icon on your chart shows."
        if zone.ring or zone.chooser_first:
            who = "the Leader" if zone.chooser is None else f"the player in seat {zone.chooser + 1}"
            yield f"The one who chose it is {who}."
        if not zones:
            yield "Put the starting hexagon that you set aside in the middle of the table."

    def supply(self) -> Iterator[str]:
        made, pack, supply = self.made, self.pack, self.scenario.supply
        yield f"Bank: {words.coins(made, pack)}."
        yield f"Resource pool: {words.pool_in_words(made, pack)}."
        sets = {entry.set for entry in pack.buildings.values()} - {"base"}
        added = [
            f"those of Planet {name.title()}"
            if name in sets
            else f"the {pack.buildings[name].name}s"
            for name in dict.fromkeys(supply.buildings)
            if name != "base"
        ]
        pieces = [
            "those of the base game",
            *added,
            *(["the Pipelines"] if supply.pipelines else []),
        ]
        without = (
            " Leave out the base game's Protective buildings." if supply.removed_buildings else ""
        )
        yield f"Buildings: {series(pieces)}.{without}"
        locked = self.scenario.special_rules.locked_prices
        prices = {r: locked.get(r, pack.resources[r].price) for r in supply.resources}
        yield f"Prices: {series(f'{name.title()} {mc} MC' for name, mc in prices.items())}."
        if not supply.market_deck:
            yield "Stock Market deck: none. Only buying and selling move a price."
            return
        free = [name.title() for name in prices if name not in locked]
        values = series((f"{card:+}" for card in supply.removed_cards), "or")
        removed = f", without those of {values} MC" if values else ""
        yield f"Stock Market deck: the cards for {series(free)}{removed}. Shuffle it."

    def players(self) -> Iterator[str]:
        assets = words.assets(self.made.scenario, self.pack)
        yield f"Each takes, from the bank and the pools: {assets}."
        yield (
            "Choose the Leader at random. Unless the Landing Zone says otherwise, go clockwise "
            "from the Leader: each puts their building on an empty square, with a chip and their "
            "first unit on it. Further units stand outside, and a ship goes in the sea."
        )

    def rules(self) -> Iterator[str]:
        yield from map(self._rule, filter(self._is_special, self.made.conditions))
        if self.scenario.special_rules.negotiation and self.made.players > 1:
            yield "Negotiations are allowed."
        if self.made.law_enforcement:
            yield f"{self._rules['sags.law'].title}. {self._rules['sags.law'].text}"

    def mods(self) -> Iterator[str]:
        """What belongs to no condition. A roll or a choice is left out with its mod's condition."""
        force = self._game._in_force
        for mod in force.mods:
            names = [component.name for component in mod._components.values()]
            idle = names and set(names).isdisjoint(self.made.conditions)
            for rule in mod._rules.values():
                if not (rule.owner or (idle and isinstance(rule, Asked))):
                    yield f"{rule.title}. {rule.text}"

    def locations(self) -> Iterator[str]:
        if self._places:
            points = self.pack.points
            yield f"Look out for {series(map(self._place, self._places))}."
            yield (
                f"Whoever places one by exploring gains {points.discovery} VP. At the end each "
                f"gives {points.location} VP to whoever has the most units and chips on it, and to "
                "all who tie."
            )

    def ending(self) -> Iterator[str]:
        yield f"The game lasts at most {self.scenario.endings.turns} turns."
        yield from map(self._rule, words.marked(self.made, self.pack, "endings"))

    def conflicts(self) -> Iterator[str]:
        made = self.made
        yield from conditions.conflicts(self.pack, made.conditions, made.players, real_box=True)
