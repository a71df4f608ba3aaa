"""The conditions that mods add to the charts, or give rules to."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from pbgames.authoring import Error, known, require
from pbgames.core.errors import within
from pbgames.core.mods.components import Component, ComponentKind
from pbgames.core.mods.in_force import InForce, Mods
from pbgames.core.mods.mod import Mod
from pbgames.core.rulebook.drafts import plain_pack
from pbgames.core.rulebook.packs import PackSource, load_pack
from pbgames.core.rulebook.rules import Rule, Rules
from pbgames.living_planet.components import references
from pbgames.living_planet.components.pack import FACES, LivingPlanetPack

CONDITION = "condition"
FROM_PACK = "The pack"  # The source of a rule that has no text but its title.
_PACKAGE = "pbgames.living_planet"
_OF_THE_ENTRY = ("sets", "adds", "needs", "players", "frame", "not_after")
_DETAILS = ("chart", "square", "text", *_OF_THE_ENTRY)


class Condition(ComponentKind):
    def add(self, pack: dict[str, Any], component: Component) -> None:
        name, details, entries = component.name, component.details, pack["conditions"]
        known("detail", details, _DETAILS)
        require(isinstance(details.get("text", ""), str), "Its text must be text.")
        if name not in entries:
            placed = details.get("chart") in (1, 2, 3) and "square" in details
            require(placed, "A new one needs a place on chart 1, 2 or 3: chart=3, square=(5, 6).")
            entries[name] = {"chart": details["chart"], "name": component.title, "basis": "mod"}
        entry = entries[name]
        stays = details.get("chart", entry["chart"]) == entry["chart"]
        require(stays, f"It is on chart {entry['chart']}, and stays there.")
        if changes := {key: details[key] for key in _OF_THE_ENTRY if key in details}:
            entry.update(changes, basis="mod")
        if "square" in details:
            _place(pack, name, details["square"])

    def holders(self, state: Any, name: str) -> Collection[int]:
        return state.seats if name in state.setup.scenario.conditions else ()


def _place(pack: dict[str, Any], name: str, square: Any) -> None:
    """Every square is taken, so the condition that was there gives way."""
    is_pair = isinstance(square, tuple | list) and len(square) == 2
    if not (is_pair and all(value in FACES for value in square)):
        raise Error(f"A square is (row, column), each from 1 to 6, not {square!r:.60}.")
    row, column = (int(value) - 1 for value in square)
    rows = pack["charts"][str(pack["conditions"][name]["chart"])]["rows"]
    old = rows[row][column]
    taken = old != name and old not in references.built_in().conditions
    problem = f"The square {tuple(square)} has the condition {old} of a mod. Choose another."
    require(not (taken and pack["conditions"][old]["basis"] == "mod"), problem)
    rows[row][column] = name


KINDS: Mapping[str, ComponentKind] = {CONDITION: Condition()}


class Contents(NamedTuple):
    """A pack with the mods' conditions in it, the pack without them, and the mods."""

    pack: LivingPlanetPack
    own_pack: LivingPlanetPack
    mods: tuple[Mod, ...] = ()

    @classmethod
    def of(cls, source: "PackSource | Self", mods: Mods) -> Self:
        """As a game would have them, for a blueprint that has no game yet."""
        if isinstance(source, cls):
            return source
        pack = own = load_pack(source, LivingPlanetPack, _PACKAGE)  # type: ignore[arg-type]
        force = InForce(mods)
        if force.components:
            data = plain_pack(own)
            force.add_components(data, KINDS)
            with within("With the mods' components"):
                pack = load_pack(data, LivingPlanetPack, _PACKAGE)
            check(pack, force)
        references.check(pack, source)  # type: ignore[arg-type]
        return cls(pack, own, force.mods)


def check(pack: LivingPlanetPack, force: InForce) -> None:
    for component in force.components:
        with within(f"The condition {component.name}"):
            references.check_condition(pack, component.name)


def add_texts(rules: Rules, pack: LivingPlanetPack, force: InForce) -> None:
    """Each condition that a mod names has a rule with that mod's words, and with its basis."""
    for mod in force.mods:
        for component in mod._components.values():
            key, given = f"condition.{component.name}", component.details.get("text")
            own = (r for r in force.rules_of(CONDITION, component.name) if r.mod == mod.id)
            added, source = " ".join(rule.text for rule in own), f"The mod {mod.id}"
            if (old := rules.get(key)) is None or old.source == FROM_PACK:
                title = pack.conditions[component.name].title
                rules[key] = Rule(key, title, given or added or f"{title}.", source, "mod")
            elif given:
                rules[key] = replace(old, text=given, source=source, basis="mod", replaces=old.text)
            else:
                text, source = f"{old.text} {added}".strip(), f"{old.source}, and the mod {mod.id}"
                rules[key] = replace(old, text=text, source=source, basis="mod")


def mods_rule(rules: Mapping[str, Rule], condition: str) -> Rule | None:
    """The rule of a condition that a mod has added or changed."""
    rule = rules.get(f"condition.{condition}")
    return rule if rule and rule.basis == "mod" else None
