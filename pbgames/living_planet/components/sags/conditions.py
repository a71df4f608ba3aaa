"""From markers on the charts to a scenario: what forbids a condition, and what they make."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from pbgames.authoring import Error, Refusal, known, series
from pbgames.living_planet.components.hex_deck import DeckPlan, plan_deck, starting_hexagon
from pbgames.living_planet.components.pack import HexagonEntry, LivingPlanetPack
from pbgames.living_planet.components.scenario import Scenario, SpecialRules
from pbgames.living_planet.options import EXPANSIONS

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
    known("expansion", expansions, sorted(EXPANSIONS))
    known("condition", picks, sorted(pack.conditions))
    for index, pick in enumerate(picks):
        if refused := forbidden(pack, picks[:index], pick, players, expansions):
            raise Error(f"{pack.conditions[pick].title}: {refused.reason}")
    scenario = combined(pack, picks, players)
    placers = zip(picks, seats, strict=False)
    chooser = next((s for p, s in placers if "landing_zone" in pack.conditions[p].sets), None)
    return replace(
        scenario,
        name=name,
        players=(players,),
        conditions=tuple(picks),
        landing_zone=replace(scenario.landing_zone, chooser=chooser),
        special_rules=replace(scenario.special_rules, law_enforcement=law),
    )


def combined(pack: LivingPlanetPack, picks: Sequence[str], players: int) -> Scenario:
    """What these conditions make, whether or not they may be marked together."""
    scenario = _combined(pack, picks)
    assets = replace(scenario.assets, money=_affordable(pack, scenario, players))
    return replace(scenario, assets=assets)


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
    return next(_objections(pack, picks, pick, players, expansions), None)


def _objections(
    pack: LivingPlanetPack, picks: Sequence[str], pick: str, players: int, owned: Collection[str]
) -> Iterator[Refusal]:
    entry = pack.conditions[pick]
    own = entry.rule(pick)
    if pick in picks:
        yield Refusal("sags.markers", "It already has a marker.")
    if entry.chart == 2 and not owned:
        yield Refusal("sags.base-only", "Chart 2 is not used with the base game alone.")
    if entry.needs and entry.needs not in owned:
        yield Refusal("sags.base-only", f"It needs Planet {entry.needs.title()}.")
    if players not in entry.players:
        yield Refusal(own, f"It is for {series(entry.players, 'or')} players.")
    for other in picks:
        earlier = pack.conditions[other]
        if entry.frame and earlier.frame == entry.frame:
            reason = f"Its blue frame already has a marker, on {earlier.title}."
            yield Refusal("sags.markers", reason)
        if other in entry.not_after:
            yield Refusal(own, f"It cannot be chosen after {earlier.title}.")
    if hexagon := entry.in_deck or entry.not_in_play:
        scenario, title = _combined(pack, picks), pack.hexagons[hexagon].name
        in_deck = hexagon in plan_deck(scenario, pack, players).hexagons
        if entry.in_deck and not in_deck:
            yield Refusal(own, f"The hexagon {title} is not in the Hex Deck.")
        if entry.not_in_play and (in_deck or hexagon in scenario.landing_zone.hexagons):
            yield Refusal(own, f"The {title} is already in the game.")


def conflicts(
    pack: LivingPlanetPack, picks: Sequence[str], players: int, *, real_box: bool = False
) -> list[str]:
    """How conditions that the book allows together, but that pull apart, will play.

    For the `real_box`, nothing is said that rests on what the pack's hexagons show.
    """
    notes = lasting_conflicts(pack, picks, players, real_box=real_box)
    return [*notes, *_landing_conflicts(pack, picks, players, real_box)]


def _landing_conflicts(
    pack: LivingPlanetPack, picks: Sequence[str], players: int, real_box: bool
) -> Iterator[str]:
    """Where the set-up may put a piece in mountains that are closed to it."""
    scenario = _combined(pack, picks)
    special, assets, zone = scenario.special_rules, scenario.assets, scenario.landing_zone
    if not (special.mountain_peaks or special.rough_mountains):
        return
    hexagons = [pack.hexagons[h] for h in zone.hexagons or [starting_hexagon(pack, players)]]
    stranded = "motorized" in assets.units and not any(entry.has_lowland for entry in hexagons)
    if stranded and not (zone.ring or real_box):
        yield "The Landing Zone is all mountain. A Motorized Scientist starts there all the same."
    if not assets.buildings:
        return
    room = sum(map(_lowland_squares, hexagons))
    if zone.ring:  # At worst, those with the fewest squares outside the mountains are drawn.
        deck = [pack.hexagons[name] for name in plan_deck(scenario, pack, players).hexagons]
        fitting = [entry for entry in deck if set(entry.edges) & set(hexagons[0].edges)]
        room += 0 if real_box else sum(sorted(map(_lowland_squares, fitting))[: zone.ring])
    if room >= players:
        return
    when = "If the Landing Zone has too few squares" if zone.ring else "There are too few squares"
    when += " outside the mountains," if zone.ring else " to land on outside the mountains, so"
    if special.rough_mountains:
        yield f"{when} starting buildings stand in them all the same. Nothing more is built there."
    if assets.units[:1] == ("motorized",):
        yield f"{when} a Motorized Scientist starts on open ground, and cannot enter its building."


def _lowland_squares(entry: HexagonEntry) -> int:
    return sum(s.terrain in ("desert", "coast") and not s.printed for s in entry.squares)


def lasting_conflicts(
    pack: LivingPlanetPack, picks: Sequence[str], players: int, *, real_box: bool = False
) -> list[str]:
    """The conflicts but for those over where the first pieces stand."""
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
