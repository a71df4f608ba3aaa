"""What differs between two designs, in words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pbgames.core.designs import code_changes
from pbgames.core.designs.design import OVERRIDES, Coded, Design, file_of_mod
from pbgames.core.words import capital

OPTIONS, COMPONENTS, RULES = "Options", "Components", "Rules"
_LONGEST_LIST = 35  # Of a list that is spelt out whole, before and after.


class Line(NamedTuple):
    heading: str
    text: str


class Diff(tuple[Line, ...]):
    """A line for each difference. It is empty, and so false, if there is none."""

    def __repr__(self) -> str:
        parts = []
        for heading in dict.fromkeys(line.heading for line in self):
            parts += [heading, *(f"  {line.text}" for line in self if line.heading == heading)]
        return "\n".join(parts) or "Nothing differs."


def between(old: Design, new: Design, usual: Mapping[str, Any]) -> Diff:
    """`usual` has each option's default."""
    were, are = ({**usual, **design.head.options} for design in (old, new))
    return Diff(
        (
            *(Line(OPTIONS, f"{capital(text)}.") for text in _changes(were, are)),
            *(Line(COMPONENTS, text) for text in _components(old.pack, new.pack)),
            *(Line(RULES, text) for text in _mods(old, new)),
            *(Line(RULES, text) for text in _overrides(old, new)),
        )
    )


def _components(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    for name in {**old, **new}:
        was, now, section = (
            old.get(name, {}),
            new.get(name, {}),
            name.replace("_", " ").capitalize(),
        )
        if was == now:
            continue
        if not isinstance(now, Mapping) or "basis" in now:
            yield f"{section}: {'; '.join(_changes(was, now))}."
            continue
        for key in {**was, **now}:
            entry = now.get(key, was.get(key))
            title = entry.get("name") if isinstance(entry, Mapping) else None
            about = f"{section}, {f'{title} ({key})' if title else key}"
            if key not in now:
                yield f"{about}: taken out."
            elif key not in was:
                facts = {k: v for k, v in entry.items() if v and k not in ("name", "basis")}
                yield f"{about}: new, with {_spelt(facts)}."
            elif was[key] != entry:
                yield f"{about}: {'; '.join(_changes(was[key], entry))}."


def _changes(old: Any, new: Any, label: str = "") -> list[str]:
    if old == new:
        return []
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        # A change makes an entry a stand-in, which goes without saying.
        keys = [key for key in {**old, **new} if key != "basis"]
        inner = (_changes(old.get(k), new.get(k), f"{label} {k.replace('_', ' ')}") for k in keys)
        found = [change for each in inner for change in each]
        return found or _changes(old.get("basis"), new.get("basis"), f"{label} basis")
    if isinstance(old, list) and isinstance(new, list) and len(_spelt(new)) > _LONGEST_LIST:
        if len(old) == len(new):
            pairs = enumerate(zip(old, new, strict=True), 1)
            return [each for at, pair in pairs for each in _changes(*pair, f"{label} no. {at}")]
        lists = {
            "gains": [x for x in new if x not in old],
            "loses": [x for x in old if x not in new],
        }
        if any(lists.values()):
            return [f"{label.strip()} {verb} {_spelt(xs)}" for verb, xs in lists.items() if xs]
    return [f"{label.strip()} is {_spelt(new)}, not {_spelt(old)}".strip()]


def _spelt(value: Any) -> str:
    """Nothing is cut short, since players read this on paper."""

    def words(part: Any, is_inner: bool) -> str:
        if isinstance(part, Mapping) and part:
            text = ", ".join(f"{k.replace('_', ' ')} {words(v, True)}" for k, v in part.items())
        elif isinstance(part, list) and part:
            text = ", ".join(words(each, True) for each in part)
        elif isinstance(part, bool):
            return "on" if part else "off"
        else:
            return "none" if part in (None, "", [], {}) else str(part).removesuffix(".0")
        return f"({text})" if is_inner and len(part) > 1 else text

    return words(value, False)


def _mods(old: Design, new: Design) -> Iterator[str]:
    were, are = old.head.mods, new.head.mods
    for mod in {**were, **are}:
        if mod not in are:
            yield f"The mod {mod} is taken out."
        elif mod not in were:
            yield f"The mod {mod} is new."
            yield from (f"New rule. {text}" for text in are[mod].rules.values())
        elif worded := list(_reworded(were[mod], are[mod])):
            yield f"The mod {mod} has changed."
            yield from worded
            yield from _code(f"the mod {mod}", old, new, file_of_mod(mod), is_reworded=True)
        else:
            yield from _code(f"the mod {mod}", old, new, file_of_mod(mod))
    if [mod for mod in were if mod in are] != [mod for mod in are if mod in were]:
        yield f"The mods come in another order: {', '.join(are)}."


def _overrides(old: Design, new: Design) -> Iterator[str]:
    were, are = old.head.overrides, new.head.overrides
    for rule in {**were, **are}:
        if rule not in are:
            yield f"The rule {rule} is no longer overridden."
        elif rule not in were:
            yield f"The rule {rule} is overridden. {are[rule].rules.get(rule, '')}"
        else:
            yield from _reworded(were[rule], are[rule])
    if are and {r: c.rules for r, c in were.items()} == {r: c.rules for r, c in are.items()}:
        yield from _code("the overrides", old, new, OVERRIDES)


def _reworded(old: Coded, new: Coded) -> Iterator[str]:
    for rule, text in {**old.rules, **new.rules}.items():
        if rule not in new.rules:
            yield f"Taken out. {text}"
        elif rule not in old.rules:
            yield f"New rule. {text}"
        elif text != old.rules[rule]:
            yield f"{text} It was: {old.rules[rule].partition(': ')[2]}"


def _code(
    what: str, old: Design, new: Design, file: str, is_reworded: bool = False
) -> Iterator[str]:
    if file in old.sources and file in new.sources:
        changes = code_changes.between(old.sources[file], new.sources[file], not is_reworded)
        yield from (f"In {what}, {change}" for change in changes)
    elif not is_reworded:
        yield f"The source of {what} is not kept, so its code may differ."
