"""The rules of a mod that someone plays: actions, and the rolls, draws and choices it asks for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from pbgames.core.arguments import check_arguments, signature_of, whole
from pbgames.core.errors import Error
from pbgames.core.machine.checks import require
from pbgames.core.mods import fields
from pbgames.core.mods.faults import Function
from pbgames.core.mods.rules import After, Heard, Hint, ModRule, Timed
from pbgames.core.play.actions import Action, read_word
from pbgames.core.play.chance import Chance
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.simple.forms import kind_of, not_among

Choices: TypeAlias = Iterable[Any] | Function
Values: TypeAlias = tuple[Any, ...]

MOST_CHOICES = 10_000


class Ask(NamedTuple):
    """A roll, a draw or a choice that a rule has asked for. The game waits until it is settled."""

    rule: str
    seat: int | None
    details: Mapping[str, Any] = {}


class Played(ModRule):
    """A rule with a form, such as "wall {area}". Its function takes the value of each field."""

    def __init__(self, mod: str, function: Function, form: str, choices: Choices | None) -> None:
        super().__init__(mod, function)
        self.kind = kind_of(form.replace("{rule}", self.name, 1))
        self.fields = self.kind.__struct_fields__
        self.details = _keywords(function)
        check_arguments(function, ("state", "seat", *self.fields), self.details, has_details=True)
        if bool(self.fields) != (choices is not None):
            raise Error(f"The action {form!r} needs choices if, and only if, it has a {{field}}.")
        if callable(choices):
            check_arguments(self.owning(choices), ("state", "seat"), _keywords(choices))
        elif isinstance(choices, str) or not isinstance(choices, Iterable | None):
            raise Error(f"Choices are a list, or a function of (state, seat), not {choices!r:.60}.")
        self._choices = listed(choices) if isinstance(choices, Iterator) else choices
        self._refusal: Function | None = None

    def _given(self, state: Any, ask: Ask) -> list[Any]:
        choices = self._choices
        if choices is None:
            return [()]
        if not callable(choices):
            return self.call(listed, choices)  # type: ignore[no-any-return]
        with self.only_looking(state):
            given = self.call(choices, state, ask.seat, **_wanted(choices, ask))
            return self.call(listed, given)  # type: ignore[no-any-return]

    def _spelt(self, given: Iterable[Any]) -> Iterator[tuple[Action, Values]]:
        """A value of any type will do. The action holds its text, as one word."""
        for choice in given:
            values = (choice,) if len(self.fields) == 1 else choice
            if not isinstance(values, tuple | list) or len(values) != len(self.fields):
                raise self.fault(f"has the choice {choice!r:.60}, unlike '{self.kind.form}'.")
            words = ["-".join(str(value).split()) for value in values]
            if not all(0 < len(word) <= 60 for word in words):
                raise self.fault(f"has the choice {choice!r:.60}, which is not a short word.")
            yield self.kind(*map(read_word, words)), tuple(values)

    def candidates(self, state: Any, ask: Ask) -> dict[Action, Values]:
        return dict(self._spelt(self._given(state, ask)))


class Chosen(Played):
    """What a seat decides on: an action or a follow-up choice."""

    _worth: Hint | None = None

    def refusal(self, function: Function) -> Function:
        """Decorates a function of the same arguments, which gives a reason or None."""
        check_arguments(function, ("state", "seat", *self.fields), _keywords(function))
        self._refusal = self.owning(function)
        return function

    def worth(self, function: Function) -> Function:
        """Decorates a hint for bots: the points that it is worth beyond what they can see."""
        check_arguments(function, ("state", "seat", *self.fields), _keywords(function))
        self._worth = Hint(self.id, function)
        return function

    def hint(self, state: Any, ask: Ask, action: Action) -> float:
        if (worth := self._worth) is None:
            return 0
        values = self.candidates(state, ask)[action]
        return worth.points(state, ask.seat, *values, **_wanted(worth.function, ask))

    def actions(self, state: Any, ask: Ask) -> list[Action]:
        candidates = self.candidates(state, ask)
        refusals = self._refusals(state, ask, candidates.values())
        return [action for action, refusal in zip(candidates, refusals, strict=True) if not refusal]

    def why_not(self, state: Any, ask: Ask, action: Action) -> Refusal | None:
        candidates = self.candidates(state, ask)
        if action not in candidates:
            return Refusal(self.id, not_among(action, list(candidates)))
        return self._refusals(state, ask, [candidates[action]])[0]

    def _refusals(self, state: Any, ask: Ask, each: Iterable[Values]) -> list[Refusal | None]:
        if (refusal := self._refusal) is None:
            return [None for _ in each]
        details = _wanted(refusal, ask)
        with self.only_looking(state):
            reasons = [self.call(refusal, state, ask.seat, *values, **details) for values in each]
        return list(map(self.refusal_from, reasons))


class Offered(Chosen):
    """An action, offered beside the game's own. After it, the same decision is asked again."""

    step: str | None = None  # None: a seat's main decision.
    cost: Mapping[str, int] = {}

    def priced(self, cost: Mapping[str, int]) -> None:
        require(isinstance(cost, Mapping), 'A cost is a dict, such as {"actions": 2}.')
        self.cost = {good: whole(f"The cost in {good}", n, least=0) for good, n in cost.items()}

    def is_open(self, state: Any, seat: int) -> bool:
        return self.is_timely(state) and not self.barred(state, seat)

    def is_timely(self, state: Any) -> bool:
        return bool(state.task.step == self.step if self.step else state._at_main_decision())

    def barred(self, state: Any, seat: int) -> Refusal | None:
        """Why the seat may not take it now, whatever it would choose."""
        if self.owner and seat not in self.holders(state):
            return Refusal(self.id, f"That needs {self.owner.title}.")
        if not self.is_timely(state):
            return Refusal(self.id, f"That is not offered now. {state.prompt}")
        for good, price in self.cost.items():
            if (held := self.call(state.holds, seat, good)) < price:
                return Refusal(self.id, f"That costs {price} {good}, and you have {held}.")
        return None


class Asked(Played):
    """A step that other rules ask for, or that has a cue of its own."""

    cues: tuple[Timed | After, ...] = ()

    def __call__(self, *given: Any, **named: Any) -> None:
        name = self.function.__name__
        raise Error(f"Write {name}.ask(state, seat). The game settles it after this rule.")

    def cue(self, kind: type[Timed | After], when: Any) -> Timed | After:
        """A trigger that only asks for this. It shares the id, and has no line in the log."""

        def at(state: Any, seat: int) -> str:
            self.ask(state, seat)
            return ""

        def after(state: Any, event: Heard) -> str:
            self.ask(state, event.seat, **{n: getattr(event.action, n) for n in self.details})
            return ""

        cue = kind(self.mod, at if kind is Timed else after, when)
        cue.id, cue._sources = self.id, self._sources
        self.cues += (cue,)
        return cue

    def ask(self, state: Any, seat: int | None = None, **details: Any) -> None:
        """Have this settled before the game goes on. Its function is given the `details`."""
        if getattr(state, "_run", None) is None:
            raise Error(f"Only another rule of a mod can ask for {self.id}.")
        ask = Ask(self.id, state.game.check_seat(seat), fields.plain(details))
        check(state, ask)
        state._asks += (ask,)

    def check(self, state: Any, ask: Ask) -> None:
        """Raise an `Error` unless this can be asked."""
        wanted, given = (", ".join(names) or "none" for names in (self.details, ask.details))
        fits = ask.details.keys() == set(self.details)
        require(fits, f"The details that {self.id} takes after a * are {wanted}, not {given}.")
        require(
            ask.seat is not None or not self.secret, f"{self.id} is secret, so it needs a seat."
        )

    def is_possible(self, state: Any, ask: Ask) -> bool:
        """If not, it is passed over."""
        return bool(self.candidates(state, ask))

    def prompt(self, state: Any, ask: Ask) -> str:
        whose = "" if ask.seat is None else f" for {state.names[ask.seat]}"
        return f"Chance settles “{self.title}”{whose}."


class Choice(Chosen, Asked):
    """A follow-up decision. Its prompt is the rule's text."""

    def check(self, state: Any, ask: Ask) -> None:
        super().check(state, ask)
        require(ask.seat is not None, f"{self.id} needs the seat that is to choose.")

    def is_possible(self, state: Any, ask: Ask) -> bool:
        return bool(self.actions(state, ask))

    def prompt(self, state: Any, ask: Ask) -> str:
        return self.text


class Roll(Asked):
    """A face that is listed twice is twice as likely."""

    def chance(self, state: Any, ask: Ask) -> Chance:
        faces = Counter(action for action, _ in self._spelt(self._given(state, ask)))
        # Sorted, so that the luck does not depend on the order in which a bag is kept.
        outcomes = sorted(faces, key=lambda action: (len(str(action)), str(action)))
        key = self.id if ask.seat is None else f"{self.id} {ask.seat}"
        return Chance(key, outcomes, [faces[action] for action in outcomes])


class Draw(Roll):
    """A roll among the cards in a field. The card that is drawn leaves the field."""

    pile = ""

    def check(self, state: Any, ask: Ask) -> None:
        super().check(state, ask)
        shared = not state.game._in_force.fields[self.pile].each_seat
        require(shared or ask.seat is not None, f"{self.id} needs the seat whose pile it is.")

    def _given(self, state: Any, ask: Ask) -> list[Any]:
        holder, key = self._place(state, ask)
        return list(holder[key])

    def take(self, state: Any, ask: Ask, card: Any) -> None:
        holder, key = self._place(state, ask)
        at = holder[key].index(card)
        holder[key] = holder[key][:at] + holder[key][at + 1 :]

    def _place(self, state: Any, ask: Ask) -> tuple[Any, Any]:
        if state.game._in_force.fields[self.pile].each_seat:
            return state.extra[self.pile], ask.seat
        return state.extra, self.pile


class Deal(Draw):
    """A secret draw. Its pile is whatever the other seats do not hold in the field."""

    def _given(self, state: Any, ask: Ask) -> list[Any]:
        field: fields.Field = state.game._in_force.fields[self.pile]
        return field.undealt(state.extra[self.pile], state.game.check_seat(ask.seat))

    def take(self, state: Any, ask: Ask, card: Any) -> None:
        state.extra[self.pile][ask.seat] = fields.copied(card)


def check(state: Any, ask: Ask) -> None:
    rule = state.game._mod_rules.get(ask.rule)
    require(isinstance(rule, Asked), f"No mod in this game has the roll or choice {ask.rule}.")
    state.game.check_seat(ask.seat)
    rule.check(state, ask)


def listed(given: Any) -> list[Any]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise Error(f"Its choices must be a list, not {given!r:.60}.")
    if isinstance(given, set | frozenset):  # Their order differs from one process to the next.
        given = sorted(given, key=str)
    choices = [choice for choice, _ in zip(given, range(MOST_CHOICES + 1), strict=False)]
    require(len(choices) <= MOST_CHOICES, f"It may have at most {MOST_CHOICES:,} choices.")
    return choices


def _keywords(function: Function) -> tuple[str, ...]:
    """The arguments after a *, which take the details of an ask."""
    parameters = signature_of(function).parameters.values()
    return tuple(each.name for each in parameters if each.kind is each.KEYWORD_ONLY)


def _wanted(function: Function, ask: Ask) -> dict[str, Any]:
    if not ask.details:
        return {}
    return {name: fields.copied(ask.details[name]) for name in _keywords(function)}
