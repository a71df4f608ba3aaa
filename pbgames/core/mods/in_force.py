"""A game's mods taken together: sorted by kind of rule, and checked against the game."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from pbgames.core.errors import Error, unknown, within
from pbgames.core.machine.checks import known, require
from pbgames.core.machine.steps import Automatic
from pbgames.core.mods import rules, steps
from pbgames.core.mods.components import Component, ComponentKind
from pbgames.core.mods.fields import Field
from pbgames.core.mods.mod import Mod
from pbgames.core.mods.overriding import Layers
from pbgames.core.play.actions import Action, is_read_as, verb_of
from pbgames.core.rulebook.drafts import plain_pack
from pbgames.core.rulebook.hooks import Override

if TYPE_CHECKING:
    from pbgames.core.machine.engine import Engine

Mods: TypeAlias = Mod | Iterable[Mod] | None
R = TypeVar("R", bound=rules.ModRule)


def listed(mods: Mods) -> list[Mod]:
    given = [] if mods is None else [mods] if isinstance(mods, Mod) else mods
    if not isinstance(given, list | tuple) or not all(isinstance(mod, Mod) for mod in given):
        raise Error(f"mods must be a list of pbgames.Mod, not {mods!r:.100}.")
    ids = [mod.id for mod in given]
    for each in ids:
        require(ids.count(each) == 1, f"Two mods are called {each}. Each needs its own id.")
    return list(given)


class InForce:
    """Rules come in the order of the mods, and within a mod in the order they were written."""

    def __init__(self, mods: Mods) -> None:
        self.mods = tuple(mod._fixed() for mod in listed(mods))
        self.rules = {key: rule for mod in self.mods for key, rule in mod._rules.items()}
        self.markers = [marker for mod in self.mods for marker in mod._markers.values()]
        self.fields: dict[str, Field] = {}
        for field in (field for mod in self.mods for field in mod._fields.values()):
            if other := self.fields.get(field.name):
                raise Error(f"The mods {other.mod} and {field.mod} both have a field {field.name}.")
            self.fields[field.name] = field
        self.components = [
            component._replace(text=self._text_of(component, mod))
            for mod in self.mods
            for component in mod._components.values()
        ]
        triggers = [each for rule in self.rules.values() for each in getattr(rule, "cues", [rule])]
        self.timed = [rule for rule in triggers if isinstance(rule, rules.Timed)]
        self.after = [rule for rule in triggers if isinstance(rule, rules.After)]
        self.hints = {key: hint for mod in self.mods for key, hint in mod._hints.items()}
        self.bans, self.endings = self.of(rules.Ban), self.of(rules.Ending)
        self.scores, self.overrides = self.of(rules.Score), self.of(rules.Overriding)
        self.offered = {rule.kind: rule for rule in self.of(steps.Offered)}
        self.kinds = tuple(dict.fromkeys(rule.kind for rule in self.of(steps.Played)))

    def of(self, kind: type[R]) -> list[R]:
        return [rule for rule in self.rules.values() if isinstance(rule, kind)]

    def rules_of(self, kind: str, name: str) -> list[rules.ModRule]:
        """The rules of one component."""
        return [r for r in self.rules.values() if r.owner and r.owner[:2] == (kind, name)]

    def speaks_of(self, kind: str, name: str) -> bool:
        """Whether a mod gives this component a rule or a hint."""
        return (kind, name) in self.hints or bool(self.rules_of(kind, name))

    def added_text(self, kind: str, name: str) -> str:
        """What the mods' rules say of one component."""
        return " ".join(rule.text for rule in self.rules_of(kind, name))

    def _text_of(self, component: Component, mod: Mod) -> str:
        own = self.rules_of(component.kind, component.name)
        return " ".join(rule.text for rule in own if rule.mod == mod.id)

    def pack_of(self, game: Engine) -> dict[str, Any]:
        """The game's pack as plain data, with the mods' components in it."""
        data: dict[str, Any] = plain_pack(game.pack)
        self.add_components(data, game._component_kinds)
        return data

    def add_components(self, pack: dict[str, Any], kinds: Mapping[str, ComponentKind]) -> None:
        for component in self.components:
            with within(f"The {component.kind} {component.name}"):
                if component.kind not in kinds:
                    raise Error(unknown("kind of component", component.kind, kinds))
                kinds[component.kind].add(pack, component)

    def over(self, own: Mapping[str, Override]) -> dict[str, Override]:
        """Every override, with the mods' laid over the game's `own`."""
        layered = {
            target: Layers(
                target, own.get(target), [r for r in self.overrides if r.target == target]
            )
            for target in (rule.target for rule in self.overrides)
        }
        return {**own, **layered}

    def check(self, game: Engine, book: Iterable[str]) -> None:
        """Every name that a mod uses must mean something in this game."""
        ids = [*book, *self.rules]
        for mod in self.mods:
            with within(f"The mod {mod.id}"):
                known("rule", (r for field in mod._fields.values() for r in field.shown_by), ids)
                places = (marker.places for marker in mod._markers.values())
                known("field", (name for name in places if isinstance(name, str)), self.fields)
        for rule in self.rules.values():
            try:
                require(ids.count(rule.id) == 1, "The game has a rule with that id already.")
                self._check_rule(game, rule, ids)
            except Error as error:
                raise rule.fault(f"does not fit {game.title}. {error}") from None

    def _check_rule(self, game: Engine, rule: rules.ModRule, ids: list[str]) -> None:
        if isinstance(rule, steps.Played):
            self._check_form(game, rule)
        for cue in getattr(rule, "cues", ()):
            self._check_rule(game, cue, ids)
        match rule:
            case rules.After():
                known("rule", rule.rules, ids)
            case rules.Ban():
                known("action", rule.verbs, dict.fromkeys(map(verb_of, game.action_kinds)))
            case rules.Effect() if rule.owner:
                has_effect = game._component_kinds[rule.owner.kind].has_effect
                require(has_effect, f"No {rule.owner.kind} is played, so give it other rules.")
            case rules.Overriding():
                signature = game.hooks[rule.target]
                try:
                    inspect.signature(rule.function).bind(*signature.parameters)
                except TypeError:
                    raise Error(f"It must be a function of {signature}.") from None
            case steps.Offered():
                _check_offer(game, rule)
            case steps.Draw() if not rule.secret:
                known("field", [rule.pile], self.fields)
                field = self.fields[rule.pile]
                is_pile = isinstance(field.first, tuple | list) and not field.secret
                require(is_pile, f"The field {rule.pile} must be an open tuple or list of cards.")

    def _check_form(self, game: Engine, rule: steps.Played) -> None:
        sample: Action = rule.kind(*(["x"] * len(rule.fields)))
        earlier = game.action_kinds[: game.action_kinds.index(rule.kind)]
        rivals = [kind for kind in earlier if is_read_as(str(sample), kind)]
        if isinstance(rule, steps.Offered) and self.offered[rule.kind] is not rule:
            rivals.append(rule.kind)
        if rivals or game.action_kinds.count(rule.kind) > 1:
            other = (rivals or [rule.kind])[0].form
            raise Error(f"'{rule.kind.form}' would be taken for '{other}'. Use another word.")


def _check_offer(game: Engine, rule: steps.Offered) -> None:
    decisions = [
        name
        for name, step in game.steps.items()
        if not (step.by_chance or isinstance(step, Automatic))
    ]
    known("decision", [rule.step], decisions)
    require(not rule.details, "An action is not asked for, so it takes nothing after a *.")
    known("thing to pay with", rule.cost, game._position_class(game).goods)  # type: ignore[attr-defined]
