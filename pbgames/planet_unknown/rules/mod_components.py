"""The civ cards, techs and corporations that a mod may add, or give new rules."""

import copy
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from pbgames.authoring import known, require
from pbgames.core.mods.components import Component, ComponentKind
from pbgames.core.rulebook.rules import Rule, Rules
from pbgames.planet_unknown.components.abilities import NewTech
from pbgames.planet_unknown.components.box import Box
from pbgames.planet_unknown.components.civ_cards import Card, name_for_mods
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.pack import TECHS
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.options import STANDARD_CORPORATION
from pbgames.planet_unknown.position.state import Position

_PRINTED_TECHS = {kind().tag: kind for kind in TECHS}
_NO_DETAILS = ("id", "name", "effect", "basis")


class CivCard(ComponentKind):
    def add(self, pack: dict[str, Any], component: Component) -> None:
        cards, details = pack["civ_cards"], dict(component.details)
        by_name = {entry.get("id", number): entry for number, entry in cards.items()}
        if component.name.isdigit():
            known("civ card", [component.name], by_name)
        if component.name in by_name:
            entry = by_name[component.name]
        else:
            entry = {"effect": "new", "id": component.name, "name": component.title}
            entry.update(rank=1, medals=0)
            cards[str(max(map(int, cards), default=0) + 1)] = entry
        numbers = [key for key in entry if key not in _NO_DETAILS]
        known("detail", details, [*numbers, "end_game"] if "id" in entry else numbers)
        if "end_game" in details:
            end_game = details.pop("end_game")
            require(isinstance(end_game, bool), "end_game is True or False.")
            entry["effect"] = "new-end-game" if end_game else "new"
        entry.update(details, basis="mod")

    def holders(self, state: Position, name: str) -> Collection[int]:
        return [seat for seat in state.seats if _named(state.cards(seat), name)]

    def is_face_down(self, state: Position, name: str) -> bool:
        cards = _named(state.game.pack.civ_cards, name)
        return not state.ending and any(card.end_game for card in cards)


def _named(cards: dict[int, Any], name: str) -> list[Card]:
    return [card for number, card in cards.items() if name_for_mods(number, card) == name]


class Tech(ComponentKind):
    def add(self, pack: dict[str, Any], component: Component) -> None:
        name, details, firms = component.name, dict(component.details), pack["corporations"]
        printed = _PRINTED_TECHS.get(name)
        numbers = printed.__struct_fields__ if printed else ()
        known("detail", details, ["corporation", "level", *numbers])
        firm, level = details.pop("corporation", None), details.pop("level", None)
        found = [tech for each in firms.values() for tech in each["techs"] if _tag(tech) == name]
        if firm is None and level is None and found:
            for tech in found:
                tech.update(details)
            return
        require(firm and level is not None, 'Say where it goes, as in corporation="flux", level=1.')
        known("corporation", [str(firm)], firms)
        techs = firms[firm]["techs"]
        levels = range(1, len(techs) + 1)
        require(type(level) is int and level in levels, f"Its level is from 1 to {len(techs)}.")
        others = [_tag(tech) for at, tech in enumerate(techs, 1) if at != level]
        require(name not in others, f"{firms[firm]['name']} has it at another level.")
        new = {"ability": "new", "id": name, "name": component.title}
        fresh = {"ability": name} if printed else new
        techs[level - 1] = {**(found[0] if found else fresh), **details}
        firms[firm]["basis"] = "mod"

    def holders(self, state: Position, name: str) -> Collection[int]:
        return [
            seat
            for seat, player in enumerate(state.players)
            if any(tech.tag == name and not isinstance(tech, Charter) for tech in player.techs)
        ]


def _tag(tech: dict[str, Any]) -> str:
    return str(tech.get("id", tech["ability"]))


class Corporation(ComponentKind):
    has_effect = False

    def add(self, pack: dict[str, Any], component: Component) -> None:
        name, details, firms = component.name, dict(component.details), pack["corporations"]
        known("detail", details, TRACKS if name in firms else ["like", *TRACKS])
        if name not in firms:
            like = str(details.pop("like", STANDARD_CORPORATION))
            known("corporation", [like], firms)
            firms[name] = {**copy.deepcopy(firms[like]), "name": component.title}
        firms[name]["tracks"].update(details)
        firms[name]["basis"] = "mod"

    def holders(self, state: Position, name: str) -> Collection[int]:
        return [seat for seat in state.seats if state.players[seat].corporation.id == name]


KINDS = {"civ card": CivCard(), "tech": Tech(), "corporation": Corporation()}


def tech_rules(game: Box, book: Rules) -> dict[str, Rule]:
    """A tech is explained by its rule. So a new one gets a rule, and a changed one more text."""
    rules = {}
    for tech in (tech for firm in game.components.corporations.values() for tech in firm.techs):
        added = game._in_force.added_text("tech", tech.tag)
        if isinstance(tech, NewTech):
            require(tech.rule not in book, f"The new tech {tech.id} needs an id that no rule has.")
            rules[tech.rule] = Rule(
                tech.rule, tech.name, added or "It does nothing.", "A mod", "mod"
            )
        elif added:
            rule = book[tech.rule]
            text, source = f"{added} Also: {rule.text}", f"{rule.source}; a mod adds to it"
            rules[tech.rule] = replace(rule, text=text, source=source, basis="mod")
    return rules
