"""The overrides of mods, laid one over another, and the text of any rule that is overridden."""

import functools
import inspect
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from pbgames.core.mods.faults import Function
from pbgames.core.mods.rules import Overriding
from pbgames.core.rulebook.hooks import Hook, Override
from pbgames.core.rulebook.rules import Rule


class Layers:
    """One override made of several. Each is given the one beneath it as its `standard`."""

    def __init__(self, target: str, beneath: Override | None, rules: Sequence[Overriding]) -> None:
        self.target, self.beneath, self.rules = target, beneath, rules

    def __call__(self, standard: Function, state: Any, /, *args: Any, **kwargs: Any) -> Any:
        return self._up_to(len(self.rules), standard)(state, *args, **kwargs)

    def answering(self, standard: Function, state: Any, /, *args: Any, **kwargs: Any) -> str | None:
        """The id of the topmost rule that changes the answer, for the log."""
        answer = self(standard, state, *args, **kwargs)
        for height in reversed(range(len(self.rules))):
            is_last = height == 0 and not self.beneath
            if is_last or self._up_to(height, standard)(state, *args, **kwargs) != answer:
                return self.rules[height].id
        return None

    def _up_to(self, height: int, standard: Function) -> Function:
        if height:
            beneath = self._up_to(height - 1, standard)
            return functools.partial(_ask, self.rules[height - 1], beneath)
        return functools.partial(self.beneath, standard) if self.beneath else standard


def _ask(rule: Overriding, standard: Function, state: Any, /, *args: Any, **kwargs: Any) -> Any:
    hook = _hook_of(state.game.hooked, rule.target)
    if rule.owner and not _is_held(rule, state, hook.seat_in(args, kwargs)):
        return standard(state, *args, **kwargs)
    with rule.only_looking(state):
        answer = rule.call(rule.function, standard, state, *args, **kwargs)
    if hasattr(answer, "tolist"):  # NumPy's numbers.
        answer = answer.tolist()
    if not hook.returns.test(state.game, answer):
        raise rule.fault(f"returned {answer!r:.60}. It must return {hook.returns.description}.")
    return answer


@functools.cache
def _hook_of(hooked: tuple[Hook[Any, ..., Any], ...], target: str) -> Hook[Any, ..., Any]:
    return next(hook for hook in hooked if hook.rule == target)


def _is_held(rule: Overriding, state: Any, seat: int | None) -> bool:
    """A question that names no seat is about whoever is playing."""
    seat = state._playing_seat() if seat is None else seat
    holders = rule.holders(state)
    return seat in holders or len(holders) == len(state.names)


def own_overrides(overrides: Mapping[str, Override]) -> dict[str, Override]:
    """Those that no mod brought."""
    own = {rule: f.beneath if isinstance(f, Layers) else f for rule, f in overrides.items()}
    return {rule: override for rule, override in own.items() if override}


def overridden(rule: Rule, override: Override) -> Rule:
    """The rule as it now stands. The book's text is kept apart, since it may no longer hold."""
    own = override.beneath if isinstance(override, Layers) else override
    layers = override.rules if isinstance(override, Layers) else ()
    texts = [each.text for each in layers]
    sources = [f"the mod {each.mod}" for each in layers]
    if own:
        text = inspect.getdoc(own) if inspect.isfunction(own) else None
        texts.insert(0, " ".join((text or "An override decides this.").split()))
        sources.insert(0, "a function")
    source = f"Overridden by {' and '.join(dict.fromkeys(sources))}"
    return replace(rule, text=" ".join(texts), source=source, basis="mod", replaces=rule.text)
