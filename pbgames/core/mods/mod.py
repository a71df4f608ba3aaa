"""A mod: the rules that a designer declares in a cell. `docs/changing-rules.md` is its manual."""

import copy
import dataclasses
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Self, TypeVar

from pbgames.core.arguments import check_arguments, with_checked_call
from pbgames.core.errors import Error, within
from pbgames.core.machine.checks import require
from pbgames.core.mods import rules, steps
from pbgames.core.mods.components import Component
from pbgames.core.mods.declarations import Declaration, noted
from pbgames.core.mods.faults import Function
from pbgames.core.mods.fields import Field, plain
from pbgames.core.mods.markers import Marker
from pbgames.core.mods.pinning import Pins

R = TypeVar("R", bound=rules.ModRule)
Decorator = Callable[[Function], Function]

_ID = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_FIELD = re.compile(r"[a-z][a-z0-9_-]*")
_LONGEST_NAME = 30


class _Declaring:
    """The decorators that a mod and its components share. Each makes a function a rule."""

    _mod: "Mod"
    _owner: Component | None = None

    @noted
    @with_checked_call
    def action(
        self,
        form: str,
        choices: steps.Choices | None = None,
        *,
        cost: Mapping[str, int] | None = None,
        step: str | None = None,
        secret: bool = False,
    ) -> Callable[[Function], steps.Offered]:
        """A new action: a function of (state, seat) and then each {field} of `form`."""
        _need_text(form, '@mod.action("wall {area}", choices=...)')

        def declare(function: Function) -> steps.Offered:
            rule = steps.Offered(self._mod.id, function, form, choices)
            rule.step, rule.secret = step, secret
            rule.priced(cost or {})
            return self._add(rule)

        return declare

    @noted
    @with_checked_call
    def at(self, moment: str) -> Decorator:
        """A trigger on a moment: a function of (state), or of (state, seat).

        Above a roll, a draw, a deal or a choice, it asks for that. So does `after`.
        """
        _need_text(moment, '@mod.at("round end")')
        return self._trigger(rules.Timed, moment)

    @noted
    @with_checked_call
    def after(self, rule: str, *more: str) -> Decorator:
        """A trigger on any line that the log gives to these rules: a function of (state, event)."""
        for each in (rule, *more):
            _need_text(each, '@mod.after("fight.tech")')
        return self._trigger(rules.After, (rule, *more))

    @noted
    @with_checked_call
    def forbid(self, verb: str | Function, *more: str) -> Any:
        """A ban: a function of (state, seat, action) that gives a reason or None.

        As `@mod.forbid("move")` it is asked only about actions that begin with that word.
        """
        if callable(verb):
            return self._decorator(rules.Ban, ())(verb)
        return self._decorator(rules.Ban, (verb, *more))

    @noted
    @with_checked_call
    def score(self, function: Function | None = None) -> Any:
        """A source of points: a function of (state, seat)."""
        declare = self._decorator(rules.Score)
        return declare(function) if function else declare

    @noted
    @with_checked_call
    def ending(self, function: Function | None = None, *, winners: Function | None = None) -> Any:
        """A function of (state): whether the game ends now. `winners(state)` may list seats."""
        declare = self._decorator(rules.Ending, winners)
        return declare(function) if function else declare

    @noted
    @with_checked_call
    def override(self, rule: str) -> Decorator:
        """An override of one of `game.hooks`, with a text of its own."""
        _need_text(rule, '@mod.override("fight.destroyed")')
        return self._decorator(rules.Overriding, rule)

    def _trigger(self, kind: type[rules.Timed | rules.After], when: Any) -> Decorator:
        def declare(target: Any) -> Any:
            if not isinstance(target, steps.Asked):
                return self._decorator(kind, when)(target)
            target.cue(kind, when).owner = self._owner
            return target

        return declare

    def _decorator(self, kind: Callable[..., rules.ModRule], *details: Any) -> Decorator:
        def declare(function: Function) -> Function:
            self._add(kind(self._mod.id, function, *details))
            return function

        return declare

    def _add(self, rule: R) -> R:
        """Running a cell again replaces its rules, so a name may come again in the same role."""
        rule.owner = self._owner
        if (old := self._mod._rules.get(rule.id)) and _role(old) != _role(rule):
            raise Error(f"This mod has another rule called {rule.id}. Give each its own name.")
        self._mod._rules[rule.id], self._mod._written[rule.id] = rule, rule.function
        return rule


class Mod(_Declaring):
    """Rules to add to a game, as in `game.variant(mods=[mod])`."""

    def __init__(self, id: str) -> None:
        _check_name("A mod's id", id, _ID, "siege")
        self.id = id
        self._mod = self
        self._rules: dict[str, rules.ModRule] = {}
        self._fields: dict[str, Field] = {}
        self._components: dict[tuple[str, str], Component] = {}
        self._markers: dict[str, Marker] = {}
        self._hints: dict[tuple[str, str], rules.Hint] = {}  # For components.
        self._declared: dict[object, Declaration] = {}
        self._written: dict[str, Function] = {}  # Each rule's function, before it was pinned.
        self._read: dict[str, str] = {}  # What the names that they use meant at that moment.
        self._source = ""  # The file that it came from, if nothing has been added since.
        self._original = self  # The one that its own functions know, of which this may be a copy.

    @noted
    @with_checked_call
    def field(
        self,
        name: str,
        first: Any,
        *,
        each_seat: bool = False,
        secret: bool = False,
        values: Iterable[Any] = (),
        shown_by: Iterable[str] = (),
    ) -> None:
        """Add `state.extra[name]`, which begins as `first`.

        A `secret` one has a value for each seat, which only that seat knows. It must list its
        `values`, so that the others can guess. `shown_by` names the rules that may give it away.
        """
        _check_name("A field's name", name, _FIELD, "walls")
        with within(f"The field {name}"):
            shown = (shown_by,) if isinstance(shown_by, str) else tuple(shown_by)
            field = Field(self.id, name, plain(first), each_seat or secret, secret, (), shown)
            listed = tuple(map(field.fitted, plain(list(values))))
            if secret and not listed and isinstance(first, bool):
                listed = (False, True)
            require(listed or not secret, "A secret needs its values, as in values=range(4).")
            require(field.first in listed or not listed, "Its values must include the first.")
        self._fields[name] = dataclasses.replace(field, values=listed)

    @noted
    @with_checked_call
    def marker(self, places: str | Function | Collection[Any], label: str | None = None) -> None:
        """Show a marker on each place that a list, a field or a function of (state) gives."""
        if callable(places):
            check_arguments(places, ("state",))
        elif not isinstance(places, str):
            require(isinstance(places, Collection), "A marker needs a field, a list or a function.")
            places = copy.copy(places)
        require(label or isinstance(places, str), 'This marker needs a label, such as "Wall".')
        label = str(label or str(places).capitalize())
        self._markers[label] = Marker(self.id, places, label)

    @noted
    @with_checked_call
    def roll(
        self, faces: steps.Choices, *, secret: bool = False
    ) -> Callable[[Function], steps.Roll]:
        """A roll for other rules to `ask` for: a function of (state, seat, face)."""

        def declare(function: Function) -> steps.Roll:
            rule = steps.Roll(self.id, function, "{rule} {face}", faces)
            rule.secret = secret
            return self._add(rule)

        return declare

    @noted
    @with_checked_call
    def draw(self, pile: str) -> Callable[[Function], steps.Draw]:
        """A draw from the field `pile`, to `ask` for: a function of (state, seat, card).

        All can see the pile, and so the card. To keep that a secret, use `deal`.
        """
        _need_text(pile, '@mod.draw("omens")')

        def declare(function: Function) -> steps.Draw:
            rule = steps.Draw(self.id, function, "{rule} {card}", ())
            rule.pile = pile
            return self._add(rule)

        return declare

    @noted
    @with_checked_call
    def deal(
        self, field: str, cards: Iterable[Any], *, shown_by: Iterable[str] = ()
    ) -> Callable[[Function], steps.Deal]:
        """A secret card for a seat, from those that no other holds: (state, seat, card).

        It declares the secret `field`, which is None until then.
        """
        _need_text(field, '@mod.deal("goal", ["bridge", "probe-lab"])')
        deck = tuple(plain(steps.listed(cards)))
        values = [None, *(card for at, card in enumerate(deck) if card not in deck[:at])]
        self.field(field, None, secret=True, values=values, shown_by=shown_by)
        self._fields[field] = dataclasses.replace(self._fields[field], deck=deck)

        def declare(function: Function) -> steps.Deal:
            rule = steps.Deal(self.id, function, "{rule} {card}", ())
            rule.pile, rule.secret = field, True
            return self._add(rule)

        return declare

    @noted
    @with_checked_call
    def choice(
        self, form: str, choices: steps.Choices, *, secret: bool = False
    ) -> Callable[[Function], steps.Choice]:
        """A follow-up decision for other rules to `ask` for. Its form is like an action's."""
        _need_text(form, '@mod.choice("take {prize}", ["tech", "card"])')

        def declare(function: Function) -> steps.Choice:
            rule = steps.Choice(self.id, function, form, choices)
            rule.secret = secret
            return self._add(rule)

        return declare

    @noted
    def component(
        self, kind: str, name: str, *, title: str | None = None, **details: Any
    ) -> "ComponentRules":
        """A new component for the pack, or one that is there already, to give rules to."""
        name = str(name)  # Some components go by a number.
        _check_name("A component's name", name, re.compile(f"{_ID.pattern}|[0-9]+"), "stun-gun")
        title = title or name.replace("-", " ").title()
        self._components[kind, name] = component = Component(kind, name, title, details)
        return ComponentRules(self, component)

    def _fixed(self) -> Self:
        """A copy that later declarations leave alone, since a game never changes."""
        twin = copy.copy(self)
        pins = Pins()
        twin._mod, twin._rules = twin, {key: pins.of(rule) for key, rule in self._rules.items()}
        twin._markers = {label: pins.of(marker) for label, marker in self._markers.items()}
        twin._hints = {key: pins.of(hint) for key, hint in self._hints.items()}
        twin._declared = {key: each.with_each(pins.of) for key, each in self._declared.items()}
        twin._fields, twin._components = dict(self._fields), dict(self._components)
        twin._written, twin._read = dict(self._written), self._read | pins.read
        return twin

    def _differs_from(self, other: "Mod") -> bool:
        one, two = (
            (list(m._written.values()), m._read, m._fields, m._components) for m in (self, other)
        )
        return one != two

    def __repr__(self) -> str:
        names = ", ".join(rule.name for rule in self._rules.values())
        return f"<Mod {self.id}: {names or 'no rules'}>"


class ComponentRules(_Declaring):
    """The rules of one component. They hold only for a seat that holds it."""

    _owner: Component

    def __init__(self, mod: Mod, component: Component) -> None:
        self._mod, self._owner = mod, component

    @noted
    def effect(self, function: Function) -> Function:
        """What it does as it is drawn, played or built: a function of (state, seat)."""
        return self._decorator(rules.Effect)(function)

    @noted
    def worth(self, function: Function) -> Function:
        """A hint for bots, as a function of (state, seat): points beyond what they can see."""
        check_arguments(function, ("state", "seat"))
        kind, name = self._owner[:2]
        self._mod._hints[kind, name] = rules.Hint(f"{self._mod.id}.{name}", function)
        return function

    def holders(self, state: Any) -> Collection[int]:
        """The seats that hold it now."""
        return self._owner.holders(state)

    def __repr__(self) -> str:
        return f"<The {self._owner.kind} {self._owner.title}, of the mod {self._mod.id}>"


def _role(rule: rules.ModRule) -> tuple[Any, ...]:
    return type(rule), rule.owner and rule.owner[:2]


def _need_text(given: object, example: str) -> None:
    require(isinstance(given, str), f"Expected text in the brackets, as in {example}.")


def _check_name(what: str, name: object, pattern: re.Pattern[str], example: str) -> None:
    if not isinstance(name, str) or len(name) > _LONGEST_NAME or not pattern.fullmatch(name):
        raise Error(
            f"{what} is up to {_LONGEST_NAME} small letters, digits and hyphens, "
            f"such as {example!r}, not {name!r:.60}."
        )
