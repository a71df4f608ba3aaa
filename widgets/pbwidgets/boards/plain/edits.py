"""Editing a position that has no board of its own: a form entry for each field."""

import json
from collections.abc import Sequence

from pbgames import Error, State
from pbwidgets.boards.edits import Data, Edits, Setting, Tool, at
from pbwidgets.boards.plain.fields import Entry, entries

_ANY_NUMBER = range(-(10**9), 10**9)


class PlainEdits(Edits[State]):
    def tools(self) -> Sequence[Tool]:
        return [Tool("Board", "This board has no pieces to point at.", lambda data, _: None)]

    def settings(self) -> Sequence[Setting]:
        table, seats = entries(self.state)
        found = [setting_for(entry) for entry in table]
        for seat, own in enumerate(seats):
            # Two seats may share a name, and each needs a label of its own.
            who = f"{seat + 1} {self.state.names[seat]}"
            found += [setting_for(e._replace(label=f"{who}: {e.label}")) for e in own]
        if "round" in self.state.to_dict():
            found.append(setting_for(Entry("Round", "round", self.state.round)))
        return found


def setting_for(entry: Entry, group: str = "Fields", any_kind: bool = False) -> Setting:
    """A field that may change to a value of `any_kind` is always typed as JSON."""
    label, path, value = entry
    if isinstance(value, int) and not any_kind:
        return Setting(group, label, value, at(path), _ANY_NUMBER)
    if isinstance(value, str) and not any_kind:
        return Setting(group, label, value, at(path))

    def write(data: Data, typed: str) -> None:
        try:
            read = json.loads(typed)
        except ValueError:
            raise Error(f'{label} is written as JSON, such as 3, "red" or [1, 2].') from None
        at(path)(data, read)

    return Setting(group, label, json.dumps(value, ensure_ascii=False), write)


EDITS = PlainEdits
