"""From markers on the charts to a scenario: what forbids a condition, and what they make."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from pbgames.core.errors import Error
from pbgames.core.rules import Refusal
from pbgames.core.words import series
from pbgames.living_planet.hex_deck import DeckPlan, known, plan_deck
from pbgames.living_planet.pack import EXPANSIONS, LivingPlanetPack
from pbgames.living_planet.scenario import Scenario, SpecialRules

_BLANK = Scenario(name="SAGS planet", special_rules=SpecialRules(negotiation=True), basis="book")


def build_scenario(
    pack: LivingPlanetPack,
    picks: Sequence[str],
    players: int,
    expansions: Collection[str] = EXPANSIONS,
    *,
    seats: Sequence[int] = (),
    law: bool = False,
    name: str = _BLANK.name,
) -> Scenario:
    """The scenario of these conditions, in the order picked. `seats` says who picked each."""
    known("expansion", expansions, EXPANSIONS)
    for index, pick in enumerate(known("condition", picks, pack.conditions) and picks):
        if refused := forbidden(pack, picks[:index], pick, players, expansions):
            raise Error(f"{pack.conditions[pick].title}: {refused.reason}")
    scenario = _combined(pack, picks)
    placers = zip(picks, seats, strict=False)
    chooser = next((s for p, s in placers if "landing_zone" in pack.conditions[p].sets), None)
    return replace(
        scenario,
        name=name,
        players=(players,),
        conditions=tuple(picks),
        assets=replace(scenario.assets, money=_affordable(pack, scenario, players)),
        landing_zone=replace(scenario.landing_zone, chooser=chooser),
        special_rules=replace(scenario.special_rules, law_enforcement=law),
    )


def _combined(pack: LivingPlanetPack, picks: Sequence[str]) -> Scenario:
    """Chart 1 goes first, so that a Landing Zone's building replaces a Garage in either order."""
    entries = sorted((pack.conditions[pick] for pick in picks), key=lambda entry: entry.chart > 1)
    return _BLANK.changed([e.sets for e in entries], [e.adds for e in entries])


def _affordable(pack: LivingPlanetPack, scenario: Scenario, players: int) -> int:
    """A bank that cannot give everyone their starting money is shared out equally."""
    return min(scenario.assets.money, pack.bank.total(scenario.supply) // players)


def hex_deck(pack: LivingPlanetPack, picks: Sequence[str], players: int) -> DeckPlan:
    """The Hex Deck as these markers leave it."""
    return plan_deck(_combined(pack, picks), pack, players)


def forbidden(
    pack: LivingPlanetPack,
    picks: Sequence[str],
    pick: str,
    players: int,
    expansions: Collection[str] = EXPANSIONS,
) -> Refusal | None:
    """Why the book forbids `pick` after `picks`. The number of markers is not its concern."""
    entry = pack.conditions[pick]
    reason = next(_objections(pack, picks, pick, players, expansions), None)
    return Refusal(entry.rule(pick), reason) if reason else None


def _objections(
    pack: LivingPlanetPack, picks: Sequence[str], pick: str, players: int, owned: Collection[str]
) -> Iterator[str]:
    entry = pack.conditions[pick]
    if pick in picks:
        yield "It already has a marker."
    if entry.chart == 2 and not owned:
        yield "Chart 2 is not used with the base game alone."
    if entry.needs and entry.needs not in owned:
        yield f"It needs Planet {entry.needs.title()}."
    if players not in entry.players:
        yield f"It is for {series(entry.players, 'or')} players."
    for other in picks:
        earlier = pack.conditions[other]
        if entry.frame and earlier.frame == entry.frame:
            yield f"Its blue frame already has a marker, on {earlier.title}."
        if other in entry.not_after:
            yield f"It cannot be chosen after {earlier.title}."
    if hexagon := entry.in_deck or entry.not_in_play:
        scenario, title = _combined(pack, picks), pack.hexagons[hexagon].name
        in_deck = hexagon in plan_deck(scenario, pack, players).hexagons
        if entry.in_deck and not in_deck:
            yield f"The hexagon {title} is not in the Hex Deck."
        if entry.not_in_play and (in_deck or hexagon in scenario.landing_zone.hexagons):
            yield f"The {title} is already in the game."


def conflicts(
    pack: LivingPlanetPack, picks: Sequence[str], players: int, *, real_box: bool = False
) -> list[str]:
    """How conditions that the book allows together, but that pull apart, will play.

    For the `real_box`, nothing is said that rests on what the pack's hexagons show.
    """
    scenario, entries = _combined(pack, picks), pack.conditions
    deck, notes = plan_deck(scenario, pack, players), []
    ordered = sorted(picks, key=lambda pick: entries[pick].chart > 1)
    for index, pick in enumerate(ordered):
        for later in ordered[index + 1 :]:
            if entries[pick].fields & entries[later].fields:
                notes.append(f"{entries[later].title} overrules {entries[pick].title}.")
    hexagons = [pack.hexagons[h] for h in (*deck.hexagons, *scenario.landing_zone.hexagons)]
    for pick in picks:
        title, special = entries[pick].title, entries[pick].sets.get("special_rules", {})
        if "leader_effect" in special and not scenario.special_rules.planet_cards:
            notes.append(f"{title} changes nothing, since there are no Planet cards.")
        if entries[pick].alone.supply.removed_cards and not scenario.supply.market_deck:
            notes.append(f"{title} changes nothing, since there is no market deck.")
        for kind in special.get("cataclysms", ()):
            if not (real_box or any(hexagon.shows(kind) for hexagon in hexagons)):
                notes.append(f"{title} changes nothing, since no hexagon in this game has them.")
    if (money := _affordable(pack, scenario, players)) < scenario.assets.money:
        notes.append(f"The bank can give each player only {money} MC, and starts all but empty.")
    if not (scenario.special_rules.money_points or scenario.special_rules.building_points):
        notes.append("Neither money nor buildings score, which leaves few ways to earn VP.")
    most = scenario.endings.hexagons_left
    if most is not None and not real_box and deck.odds()[1][0] <= most + 1:
        notes.append("The Hex Deck is so small that the first successful Explore may end the game.")
    return notes
