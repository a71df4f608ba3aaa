"""The effects that equipment and companies are made of, and how a card words each."""

from collections.abc import Mapping, Sequence

from pbgames.authoring import series
from pbgames.core.words import capital
from pbgames.escape_velocity.components.places import THE

# For each effect: when it applies, and its text. {n} is the amount, {at} the place, if any.
EFFECTS = {
    "influence_bonus": ("Influence", "take ${n} more"),
    "extra_draws": ("Survey & Mine", "a survey{at} draws {n} more"),
    "extra_surveys": ("Survey & Mine", "survey {n} more location{s}"),
    "extra_mines": ("Survey & Mine", "{n} extra mine{s}{at}"),
    "free_mining": ("Survey & Mine", "mining{at} is free"),
    "free_draws": ("Research", "also draw {n} card{s}"),
    "extra_options": ("Research", "take {n} more option{s}, not the same one twice"),
    "extra_track": ("Research", "a change of drive may go {n} space{s} further"),
    "development_discount": ("Build", "one card{at} costs {n} card{s} less"),
    "fuel_discount": ("Launch", "one launch{at} costs ${n} less"),
    "first_launch_discount": ("Launch", "your first launch{at} costs ${n} less"),
    "free_lift": ("Launch", "one launch of cubes alone{at} has EV 0"),
    "lower_ev": ("Launch", "EV{at} is {n} lower"),
    "lower_cube_ev": ("Launch", "EV{at} is {n} lower for cubes"),
    "ticket_bonus": ("Launch", "each ticket pays ${n} more"),
    "extra_cargo": ("Shuttles", "each holds {n} more cargo"),
    "factory": ("Shuttles", "cheap to build{at}, as on Earth"),
    "orbital_yard": ("Shuttles", "may be built in orbit{at}"),
    "free_shuttles": ("Shuttles", "free to build{at}"),
    "extra_steps": ("Movement", "one shuttle gets {n} extra step{s}"),
    "sale_bonus": ("Trade", "each cube that you sell{at} pays ${n} more"),
    "delivery_bonus": ("Trade", "each colonist that you deliver{at} pays ${n} more"),
    "host_income": ("Trade", "take ${n} whenever anyone delivers a colonist{at}"),
    "stock_bonus": ("Trade", "stock sells for ${n} more"),
    "income": ("Production", "take ${n}"),
    "income_per_colonist": ("Production", "take ${n} for each colonist settled here"),
    "income_per_cube": ("Production", "take ${n} for each cube on the market here"),
    "extract": ("Production", "take {n} cube{s} from the survey box here"),
    "refine": ("Production", "draw {n} cube{s} into your warehouse here"),
}
# What a company has at every launch, equipment gives once a turn.
_ON_EQUIPMENT = {
    "lower_ev": "one launch{at} has its EV {n} lower",
    "lower_cube_ev": "one launch{at} has its EV {n} lower for cubes",
    "ticket_bonus": "one ticket pays ${n} more",
}
# As equipment words them where there is little room.
_IN_BRIEF = {
    "influence_bonus": "Influence pays ${n} more",
    "extra_draws": "a survey{at} draws {n} more cube{s}",
    "extra_surveys": "{n} extra survey{s}",
    "free_mining": "free mining{at}",
    "free_draws": "Research also draws {n} card{s}",
    "extra_options": "{n} extra Research option{s}",
    "development_discount": "one build{at} costs {n} card{s} less",
    "fuel_discount": "${n} off one launch{at}",
    "first_launch_discount": "${n} off your first launch{at}",
    "free_lift": "one launch of cubes{at} has EV 0",
    "extra_cargo": "shuttles hold {n} more",
    "factory": "cheap shuttles{at}",
    "orbital_yard": "build shuttles in orbit",
    "free_shuttles": "free shuttles{at}",
    "sale_bonus": "+${n} a cube sold{at}",
    "delivery_bonus": "+${n} a colonist delivered{at}",
    "host_income": "${n} whenever anyone delivers{at}",
    "income": "produces ${n}",
    "income_per_colonist": "produces ${n} for each colonist settled here",
    "income_per_cube": "produces ${n} for each cube on this market",
    "extract": "produces {n} cube{s} from the survey box here",
    "refine": "produces {n} cube{s} here, from the bag",
}
# These work within the price of fuel, where the others are taken off it afterwards.
FUEL_AIDS = ("lower_ev", "lower_cube_ev", "first_launch_discount")


def acts_in(effects: Mapping[str, int], moment: str) -> bool:
    return any(amount and EFFECTS[effect][0] == moment for effect, amount in effects.items())


def in_brief(effects: Mapping[str, int], here: bool) -> str:
    """The text of an equipment card, short enough for the board."""
    clauses = []
    for effect, (_, text) in EFFECTS.items():
        if amount := effects.get(effect):
            wording = _IN_BRIEF.get(effect) or _ON_EQUIPMENT.get(effect, text)
            plural, place = "" if amount == 1 else "s", " here" if here else ""
            clause = wording.format(n=amount, s=plural, at=place)
            clauses.append(f"{capital(clause)}.")
    return " ".join(clauses)


def describe(
    effects: Mapping[str, int], here: bool = False, at: Sequence[str] = (), equipment: bool = False
) -> str:
    """A card's text, from its numbers."""
    elsewhere = f" at {series((THE[name] for name in at), 'or')}" if at else ""
    place = " here" if here else elsewhere
    moments: dict[str, list[str]] = {}
    for effect, (moment, text) in EFFECTS.items():
        if amount := effects.get(effect):
            wording = _ON_EQUIPMENT.get(effect, text) if equipment else text
            clause = wording.format(n=amount, s="" if amount == 1 else "s", at=place)
            moments.setdefault(moment, []).append(clause)
    return " ".join(f"{moment}: {'; '.join(clauses)}." for moment, clauses in moments.items())
