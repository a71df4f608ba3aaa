"""A kind of action made from its form alone, such as "take {count}"."""

import functools
import re
from collections.abc import Sequence
from urllib.parse import quote, unquote

import msgspec

from pbgames.core.errors import Error
from pbgames.core.play.actions import Action, Word
from pbgames.core.words import series

_FORM = re.compile(r"[a-z][a-z0-9-]*( ([a-z0-9-]+|\{[a-z]\w*}))*")
_PREFIX = "Action_"
_CHOICES_NAMED = 8


@functools.cache
def kind_of(form: str) -> type[Action]:
    if not _FORM.fullmatch(form):
        raise Error(
            f"An action is written as small words with any {{field}} after the first, such as "
            f"'hold' or 'take {{count}}', not {form!r}."
        )
    fields = [(name, Word) for name in re.findall(r"\{(\w+)}", form)]
    name = _PREFIX + quote(form)
    return msgspec.defstruct(  # type: ignore[return-value]
        name, fields, bases=(Action,), module=__name__, namespace={"form": form}, frozen=True
    )


def not_among(action: Action, candidates: Sequence[Action]) -> str:
    named = [f"'{each}'" for each in candidates[:_CHOICES_NAMED]]
    if len(candidates) > _CHOICES_NAMED:
        named.append("more")
    if not named:
        return f"There is nothing to choose for '{action.verb}' now."
    return f"'{action}' is not among the choices: {series(named)}."


def __getattr__(name: str) -> type[Action]:
    """Pickle finds a class by its name, so a worker can make the same kind again."""
    if not name.startswith(_PREFIX):
        raise AttributeError(name)
    return kind_of(unquote(name.removeprefix(_PREFIX)))
