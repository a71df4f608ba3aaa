"""A function that was typed in a cell, as Python text that makes it again in another process."""

import ast
import inspect
import linecache
import pkgutil
import sys
from collections.abc import Callable, Mapping
from types import CodeType, FunctionType, ModuleType
from typing import Any

from pbgames.core.errors import Error

_Definition = ast.FunctionDef | ast.Lambda


def source_of(things: Mapping[str, object]) -> str:
    """A script that gives each thing its name, with the values and functions that it uses."""
    script = _Script()
    for name, thing in things.items():
        script.define(name, thing)
    return "\n".join(script.lines)


def run(source: str, where: str) -> dict[str, Any]:
    """The names that a script makes. It can do all that Python can."""
    names: dict[str, Any] = {"__name__": "__kept__"}
    # So that a traceback shows its lines, and its functions can be kept again.
    file = f"<{where} {hash(source):x}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    try:
        exec(compile(source, file, "exec"), names)
    except Exception as error:
        raise Error(f"{where} raised {error!r}.") from None
    return names


class _Script:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._defined: dict[str, object] = {}

    def define(self, name: str, thing: object) -> None:
        if name in self._defined:
            if self._defined[name] is not thing and self._defined[name] != thing:
                raise Error(f"The name {name} stands for two different things. Rename one.")
            return
        self._defined[name] = thing
        if isinstance(thing, ModuleType):
            self.lines.append(f"import {thing.__name__} as {name}")
        elif home := _home_of(thing):
            self.lines.append(f"from {home[0]} import {home[1]} as {name}")
        elif isinstance(thing, FunctionType):
            self._define_function(name, thing)
        else:
            self.lines.append(f"{name} = {ast.unparse(_literal(name, thing))}")

    def _define_function(self, name: str, function: FunctionType) -> None:
        tree = _definition_of(name, function)
        # A default was worked out when the function was made, perhaps in a loop.
        tree.args.defaults = [_literal(name, each) for each in function.__defaults__ or ()]
        for part in ast.walk(tree):
            if isinstance(part, ast.arg):
                part.annotation = None
            elif isinstance(part, ast.FunctionDef):
                part.returns = None
        outer = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
        used = {part.id for part in ast.walk(tree) if isinstance(part, ast.Name)}
        for each in sorted(used & _outer_names(function.__code__) & outer.keys()):
            self.define(each, outer[each])
        if isinstance(tree, ast.Lambda):
            self.lines.append(f"{name} = {ast.unparse(tree)}")
        else:
            tree.name, tree.decorator_list = name, []
            self.lines.append(ast.unparse(tree))


def _home_of(thing: object) -> tuple[str, str] | None:
    """The module and the name by which any process can import it."""
    module, name = getattr(thing, "__module__", None), getattr(thing, "__qualname__", "")
    library = str(module).partition(".")[0]
    if not name.isidentifier() or library not in {*sys.stdlib_module_names, "pbgames"}:
        return None
    return (str(module), name) if pkgutil.resolve_name(f"{module}:{name}") is thing else None


def _literal(name: str, value: object) -> ast.expr:
    try:
        if ast.literal_eval(repr(value)) == value:
            return ast.parse(repr(value), mode="eval").body
    except (ValueError, SyntaxError):
        pass
    raise Error(
        f"Cannot keep {name}, which is or has a {type(value).__name__}. A kept function may use "
        "modules, other functions, and plain values such as numbers, text and lists."
    )


def _outer_names(code: CodeType) -> set[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return {*code.co_names, *code.co_freevars}.union(*map(_outer_names, inner))


def _definition_of(name: str, function: Callable[..., Any]) -> _Definition:
    """Several lambdas may share a line, so it is found by where its instructions stand."""
    code = function.__code__
    try:
        cell = ast.parse("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:
        cell = ast.parse("")
    starts = {(line, column) for line, _, column, end in code.co_positions() if end}
    found = [
        part
        for part in ast.walk(cell)
        if isinstance(part, _Definition)
        and getattr(part, "name", "<lambda>") == code.co_name
        and _first_line(part) == code.co_firstlineno
        and (isinstance(part, ast.FunctionDef) or _holds(part.body, starts))
    ]
    if not found:
        raise Error(f"Cannot keep {name}: Python no longer has its source. Run its cell again.")
    return found[-1]


def _first_line(definition: _Definition) -> int:
    return min(part.lineno for part in (definition, *getattr(definition, "decorator_list", ())))


def _holds(body: ast.expr, places: set[tuple[Any, Any]]) -> bool:
    first, last = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    return all(first <= place <= last for place in places)
