"""Players' names."""

from collections.abc import Sequence

from pbgames.core.errors import Error

LONGEST = 100


def check_names(names: Sequence[str], players: int) -> tuple[str, ...]:
    if isinstance(names, str) or not isinstance(names, Sequence) or len(names) != players:
        raise Error(f"A game for {players} needs a list of {players} names, not {names!r}.")
    for name in names:
        if not isinstance(name, str) or not name.strip() or len(name) > LONGEST:
            raise Error(f"A name must be text of 1 to {LONGEST} characters, not {name!r}.")
        if names.count(name) > 1:
            raise Error(f"Two players are called {name!r}. Give each a name of their own.")
    return tuple(names)
