"""What was typed in a cell, as Python text that makes it again in another process."""

import ast
import copy
import dataclasses
import functools
import inspect
import linecache
import sys
import textwrap
from collections.abc import KeysView, Mapping, Sequence, ValuesView
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import msgspec

from pbgames.core.errors import Error

_Definition = ast.FunctionDef | ast.Lambda
_KEEPABLE = "modules, other functions, and plain values such as numbers, text and lists"


def source_of(things: Mapping[str, object]) -> str:
    """A script that gives each thing its name, with the values and functions that it uses."""
    script = Script()
    for name, thing in things.items():
        script.define(name, thing)
    return script.text()


def run(source: str, where: str, file: str = "") -> dict[str, Any]:
    """The names that a script makes. It can do all that Python can."""
    names: dict[str, Any] = {"__name__": "__kept__"}
    # So that a traceback shows its lines, and its functions can be kept again.
    file = file or f"<{where}, {abs(hash(source)) % 16**6:06x}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    try:
        exec(compile(source, file, "exec", dont_inherit=True), names)
    except Exception as error:
        raise Error(f"{where} raised {error!r}.") from None
    return names


class Script:
    """Statements, each after whatever it needs."""

    def __init__(self) -> None:
        self._imports: set[str] = set()
        self._statements: list[str] = []
        self._aliases: list[str] = []
        self._names: dict[str, object] = {}
        self._promised: dict[int, str] = {}

    def text(self) -> str:
        imports = "\n".join(sorted(self._imports, key=lambda line: (line[0] == "f", line)))
        text = imports + "\n" * bool(imports)
        was_long = bool(imports)
        for statement in (*self._statements, *self._aliases):
            is_long = "\n" in statement
            text += "\n\n" * bool(text and (is_long or was_long)) + statement + "\n"
            was_long = is_long
        return text

    def add(self, statement: str) -> None:
        self._statements.append(statement)

    def promise(self, name: str, thing: object) -> None:
        """The caller will add the statement that makes this thing, under this name."""
        self._claim(name, thing)
        self._promised[id(thing)] = name

    def name_for(self, wanted: str) -> str:
        """One that nothing has claimed yet."""
        return self.name_for(f"{wanted}_") if wanted in self._names else wanted

    def _claim(self, name: str, thing: object) -> bool:
        """False if the name stands for this already."""
        if name not in self._names:
            self._names[name] = thing
            return True
        if self._names[name] is not thing and repr(self._names[name]) != repr(thing):
            raise Error(f"The name {name} stands for two different things. Rename one.")
        return False

    def define(self, name: str, thing: object) -> None:
        if not self._claim(name, thing):
            return
        if id(thing) in self._promised:  # A function looks for it only when it is called.
            self._aliases.append(f"{name} = {self._promised[id(thing)]}")
        elif isinstance(thing, ModuleType) and _is_installed(thing.__name__):
            self._imports.add(_renamed(f"import {thing.__name__}", thing.__name__, name))
        elif home := _home_of(thing):
            self._imports.add(_renamed(f"from {home[0]} import {home[1]}", home[1], name))
        elif isinstance(thing, FunctionType) and thing.__name__ == name:
            self.add(self.definition(thing))
        else:
            self.add(f"{name} = {self.expression(thing, name)}")

    def expression(self, thing: Any, name: str) -> str:
        """`name` is what to call it, should it be something that cannot be kept."""

        def each(items: Any) -> str:
            return ", ".join(self.expression(item, name) for item in items)

        if id(thing) in self._promised:
            return self._promised[id(thing)]
        if thing is None or type(thing) in (bool, int, str, bytes, range):
            return repr(thing)
        if type(thing) is float:
            return repr(thing) if abs(thing) < float("inf") else f"float('{thing}')"
        if type(thing) is list or isinstance(thing, KeysView | ValuesView):
            return f"[{each(thing)}]"
        if type(thing) is tuple:
            return f"({each(thing)}{',' * (len(thing) == 1)})"
        if type(thing) in (set, frozenset):
            return f"{type(thing).__name__}([{each(sorted(thing, key=repr))}])"
        if isinstance(thing, dict) and not hasattr(thing, "default_factory"):
            pairs = (
                f"{self.expression(k, name)}: {self.expression(v, name)}" for k, v in thing.items()
            )
            table = f"{{{', '.join(pairs)}}}"
            return f"{self._named(type(thing))}({table})" if _is_stdlib_table(thing) else table
        if isinstance(thing, FunctionType) and thing.__name__ == "<lambda>":
            return self.definition(thing)
        if isinstance(thing, FunctionType) or _home_of(thing):
            return self._named(thing)
        if isinstance(thing, functools.partial):
            arguments = self.arguments((thing.func, *thing.args), thing.keywords, name)
            return f"{self._named(functools.partial)}({arguments})"
        if _home_of(type(thing)) and (fields := _fields_of(thing)) is not None:
            return f"{self._named(type(thing))}({self.arguments((), fields, name)})"
        if made := getattr(thing, "_as_source", None):
            return str(made(self))
        raise Error(
            f"Cannot keep {name}, which is or has something of the type {type(thing).__name__}. "
            f"Kept code may use {_KEEPABLE}."
        )

    def arguments(self, given: Sequence[object], named: Mapping[str, object], name: str) -> str:
        listed = [self.expression(each, name) for each in given]
        listed += [f"{key}={self.expression(each, name)}" for key, each in named.items()]
        return ", ".join(listed)

    def _named(self, thing: Any) -> str:
        self.define(thing.__name__, thing)
        return str(thing.__name__)

    def definition(self, function: FunctionType) -> str:
        """Its own text, without its decorators. What it uses is defined first."""
        cell, tree = _definition_of(function)
        outer = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
        used = {part.id for part in ast.walk(tree) if isinstance(part, ast.Name)}
        for each in sorted(used & _outer_names(function.__code__) & outer.keys()):
            self.define(each, outer[each])
        plain = self._self_contained(tree, function)
        if ast.dump(plain) == ast.dump(tree) and isinstance(tree, ast.FunctionDef):
            # As it was typed, comments and all, unless a string in it would lose its indent.
            typed = textwrap.dedent("".join(cell[tree.lineno - 1 : tree.end_lineno])).rstrip()
            if typed.startswith("def ") and _same_but_for_docs(typed, tree):
                return typed
        return ast.unparse(plain)

    def _self_contained(self, tree: _Definition, function: FunctionType) -> _Definition:
        """A default was worked out when the function was made, perhaps in a loop."""
        plain, name = copy.deepcopy(tree), function.__name__

        def value(thing: object) -> ast.expr:
            return ast.parse(self.expression(thing, f"a default of {name}"), mode="eval").body

        named = function.__kwdefaults__ or {}
        plain.args.defaults = list(map(value, function.__defaults__ or ()))
        keywords = (each.arg for each in plain.args.kwonlyargs)
        plain.args.kw_defaults = [value(named[k]) if k in named else None for k in keywords]
        for part in ast.walk(plain):
            if isinstance(part, ast.arg):
                part.annotation = None
            elif isinstance(part, ast.FunctionDef):
                part.returns = None
        if isinstance(plain, ast.FunctionDef):
            plain.name = name
            if (about := inspect.getdoc(function)) != ast.get_docstring(plain):
                body = plain.body[ast.get_docstring(plain) is not None :]
                plain.body = [ast.Expr(ast.Constant(about)), *body]
        return plain


def _renamed(statement: str, own: str, name: str) -> str:
    return statement if own == name else f"{statement} as {name}"


def _is_installed(module: str) -> bool:
    """Whether someone else's Python could import it, unlike a file beside the notebook."""
    library = module.partition(".")[0]
    file = getattr(sys.modules.get(library), "__file__", None) or ""
    return library in (*sys.stdlib_module_names, "pbgames") or "site-packages" in Path(file).parts


def _home_of(thing: object) -> tuple[str, str] | None:
    """The shortest module from which it can be imported, and its name there."""
    module, name = getattr(thing, "__module__", None), getattr(thing, "__name__", "")
    if not isinstance(module, str) or not isinstance(name, str) or not _is_installed(module):
        return None
    parts = module.split(".")
    homes = [".".join(parts[:length]) for length in range(1, len(parts) + 1)]
    # The names that are offered come first, since only they are sure to last.
    for home in (*homes[:1], "pbgames.authoring", *homes[1:]):
        if getattr(sys.modules.get(home), name, None) is thing:
            return home, name
    return None


def _is_stdlib_table(table: object) -> bool:
    return type(table).__module__ == "collections"


def _fields_of(thing: Any) -> dict[str, Any] | None:
    if isinstance(thing, msgspec.Struct):
        return msgspec.structs.asdict(thing)
    if isinstance(thing, tuple) and hasattr(thing, "_asdict"):
        return dict(thing._asdict())
    if dataclasses.is_dataclass(thing):
        return {f.name: getattr(thing, f.name) for f in dataclasses.fields(thing) if f.init}
    return None


def _outer_names(code: CodeType) -> set[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return {*code.co_names, *code.co_freevars}.union(*map(_outer_names, inner))


def _definition_of(function: FunctionType) -> tuple[list[str], _Definition]:
    """Several lambdas may share a line, so one is found by where its instructions stand."""
    code = function.__code__
    cell = linecache.getlines(code.co_filename)
    starts = {(line, column) for line, _, column, end in code.co_positions() if end}
    found = [
        part
        for part in ast.walk(_parsed("".join(cell)))
        if isinstance(part, _Definition)
        and getattr(part, "name", "<lambda>") == code.co_name
        and _first_line(part) == code.co_firstlineno
        and (isinstance(part, ast.FunctionDef) or _holds(part.body, starts))
    ]
    if not found:
        raise Error(f"Cannot keep {function.__name__}: Python does not have its source.")
    definition = copy.copy(found[-1])
    if isinstance(definition, ast.FunctionDef):
        definition.decorator_list = []
    return cell, definition


@functools.lru_cache(8)
def _parsed(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except SyntaxError:
        return ast.parse("")


def _same_but_for_docs(text: str, tree: ast.FunctionDef) -> bool:
    def without_docs(definition: Any) -> list[str]:
        return list(map(ast.dump, definition.body[ast.get_docstring(definition) is not None :]))

    parsed = _parsed(text).body
    return bool(parsed) and without_docs(parsed[0]) == without_docs(tree)


def _first_line(definition: _Definition) -> int:
    return min(part.lineno for part in (definition, *getattr(definition, "decorator_list", ())))


def _holds(body: ast.expr, places: set[tuple[Any, Any]]) -> bool:
    first, last = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    return all(first <= place <= last for place in places)
