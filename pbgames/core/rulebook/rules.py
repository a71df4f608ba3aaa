"""Rules with ids, read from a package's rules.toml."""

import functools
import tomllib
from collections.abc import Iterable, Mapping
from importlib import resources
from typing import Literal, TypeAlias

import msgspec

from pbgames.core.errors import Error, Named, unknown

Basis: TypeAlias = Literal["book", "public", "ruling", "stand-in", "mod"]


class Rule(msgspec.Struct, frozen=True):
    """One rule in our words. `source` says where it comes from, `basis` how far it is ours.

    An overridden rule has the override's text, and the standard text in `replaces`.
    """

    id: str
    title: str
    text: str
    source: str
    basis: Basis
    replaces: str = ""

    def __str__(self) -> str:
        return f"{self.title}: {self.text} [{self.source}; {self.basis}]"


class Refusal(msgspec.Struct, frozen=True):
    """Why an action is illegal: the id of the rule, and how the action breaks it."""

    rule: str
    reason: str

    def __str__(self) -> str:
        return f"{self.reason} (rule {self.rule})"


class Rules(Named[Rule]):
    """The rules in force, by id."""

    kind = "rule"


def load_rules(package: str, figures: Mapping[str, object], own: Iterable[Rule] = ()) -> Rules:
    """A game's rules and the kit's own, with each {figure} filled in from the options and pack."""
    rules = Rules()
    for rule in (*own, *_read(package), *_read("pbgames.core.rulebook")):
        try:
            title, text = rule.title.format_map(figures), rule.text.format_map(figures)
        except KeyError as error:
            problem = unknown("figure", error.args[0], figures)
            raise Error(f"In the rule {rule.id}: {problem}") from None
        except (ValueError, IndexError):
            raise Error(f"In the rule {rule.id}: braces must hold an option's name.") from None
        rules[rule.id] = msgspec.structs.replace(rule, title=title, text=text)
    return rules


@functools.cache
def _read(package: str) -> tuple[Rule, ...]:
    if not package or not (file := resources.files(package) / "rules.toml").is_file():
        return ()
    entries = tomllib.loads(file.read_text("utf-8"))
    return tuple(
        msgspec.convert({**entry, "id": rule_id, "text": " ".join(entry["text"].split())}, Rule)
        for rule_id, entry in entries.items()
    )
