"""A mod as a Python file, written from its declarations, and read back."""

import keyword
from collections.abc import Iterator, Mapping
from types import FunctionType
from typing import Any

from pbgames.core.data import sources
from pbgames.core.errors import Error
from pbgames.core.mods.declarations import Declaration
from pbgames.core.mods.mod import Mod
from pbgames.core.mods.steps import Chosen
from pbgames.core.rulebook.hooks import Override


def source_of_mod(mod: Mod) -> str:
    """It is run once, to see that it makes the same rules."""
    if mod._source:
        return mod._source
    source = _Writer(mod).text()
    if _outline(mod_in(source, mod.id, f"The mod {mod.id}")) != _outline(mod):
        raise Error("Written out as it was declared, it does not make the same rules.")
    return source


def mod_in(source: str, mod_id: str, where: str) -> Mod:
    for thing in sources.run(source, where).values():
        if isinstance(thing, Mod) and thing.id == mod_id:
            thing._source = source
            return thing
    raise Error(f'{where} must define pbgames.Mod("{mod_id}").')


def source_of_overrides(overrides: Mapping[str, Override]) -> str:
    return sources.source_of({"overrides": dict(overrides)})


def overrides_in(source: str, where: str) -> dict[str, Override]:
    if not isinstance(found := sources.run(source, where).get("overrides"), dict):
        raise Error(f"{where} must define overrides, a dict from rule ids to functions.")
    return found


def _outline(mod: Mod) -> object:
    """Each rule is compared by the attributes that it has, so that none is left out unseen."""
    rules = [
        (rule.rule, type(rule), {name for name, value in vars(rule).items() if value})
        for rule in mod._rules.values()
    ]
    return rules, mod._fields, mod._components, list(mod._markers), list(mod._hints)


class _Writer:
    def __init__(self, mod: Mod) -> None:
        self._mod, self._script = mod, sources.Script()
        self._owners: dict[tuple[str, str] | None, str] = {}
        declared = list(mod._declared.values())
        self._cues = [each for each in declared if hasattr(each.decorates, "cues")]
        self._declared = [each for each in declared if not hasattr(each.decorates, "cues")]

    def text(self) -> str:
        script = self._script
        for each in self._declared:
            if each.decorates is not None and each.method != "worth":
                script.promise(each.decorates.__name__, each.result)
        script.define("Mod", Mod)
        self._name(None, self._mod.id, self._mod._original)
        script.add(f"{self._owners[None]} = Mod({self._mod.id!r})")
        for each in self._declared:
            if each.method == "component":
                self._name(each.result._owner[:2], each.result._owner.name, each.result)
        for each in self._declared:
            script.add(self._statement(each))
            for statement in self._belonging_to(each.result):
                script.add(statement)
        return script.text()

    def _name(self, owner: tuple[str, str] | None, wanted: str, thing: object) -> None:
        name = wanted.replace("-", "_")
        is_usable = name.isidentifier() and not keyword.iskeyword(name)
        kind = "component" if owner else "mod"
        self._owners[owner] = self._script.name_for(
            f"{name}_{kind}" if is_usable else f"{kind}_{name}"
        )
        self._script.promise(self._owners[owner], thing)

    def _statement(self, declaration: Declaration) -> str:
        if declaration.method == "component":
            return f"{self._owners[declaration.result._owner[:2]]} = {self._call(declaration)}"
        if not isinstance(function := declaration.decorates, FunctionType):
            return self._call(declaration)
        cues = [cue for cue in self._cues if cue.decorates is declaration.result]
        decorators = [f"@{self._call(each)}" for each in (*reversed(cues), declaration)]
        if function.__name__ == "<lambda>":
            return f"{self._call(declaration)}({self._script.definition(function)})"
        return "\n".join([*decorators, self._script.definition(function)])

    def _belonging_to(self, rule: object) -> Iterator[str]:
        """An action's or a choice's own refusal, and its hint for bots."""
        if not isinstance(rule, Chosen):
            return
        own = self._mod._rules[rule.id]  # As it was when the variant was made.
        rule = own if isinstance(own, Chosen) else rule
        name = rule.function.__name__
        for method, function in (
            ("refusal", rule._refusal),
            ("worth", rule._worth and rule._worth.function),
        ):
            if isinstance(function, FunctionType) and function.__name__ != "<lambda>":
                yield f"@{name}.{method}\n{self._script.definition(function)}"
            elif function:
                yield f"{name}.{method}({self._script.expression(function, method)})"

    def _call(self, declaration: Declaration) -> str:
        on, method, given, named = declaration[:4]
        about: Any = f"an argument of {method}"
        arguments = self._script.arguments(given, named, about)
        return f"{self._owners[on]}.{method}" + (f"({arguments})" if arguments else "")
