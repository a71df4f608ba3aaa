"""What differs between two Python files of a design, without running either."""

import ast
from collections.abc import Iterator
from typing import NamedTuple


class _Part(NamedTuple):
    """A function or a name, whatever its comments and its layout."""

    code: str
    text: str = ""  # A function's docstring.
    is_value: bool = False


def between(old: str, new: str, with_texts: bool) -> Iterator[str]:
    """Each is the end of a sentence. Without texts, only what both files have is compared."""
    try:
        were, are = _parts(old), _parts(new)
    except (SyntaxError, ValueError, RecursionError):
        yield from ["the code differs."] * (old != new)
        return
    for name in {**were, **are}:
        was, now = were.get(name), are.get(name)
        if not (was and now):
            yield from [f"{name} is {'new' if now else 'taken out'}."] * with_texts
        elif was.is_value and now.is_value and was != now:
            yield f"{name} is {now.code}, not {was.code}."
        elif was.code != now.code and (name or with_texts):
            yield f"the code of {name} differs." if name else "the code differs."
        if was and now and was.text != now.text and with_texts:
            yield f"{name} now reads: {now.text} It was: {was.text}"


def _parts(source: str) -> dict[str, _Part]:
    """The part with no name has every other statement, and the order of the rules."""
    parts, rest = {}, []
    for statement in ast.parse(source).body:
        match statement:
            case ast.FunctionDef(name=name):
                text = ast.get_docstring(statement)
                statement.body = statement.body[text is not None :]
                parts[name] = _Part(ast.dump(statement), " ".join((text or "").split()))
                rest += [name] * bool(statement.decorator_list)
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                is_value = not any(isinstance(x, ast.Call | ast.Lambda) for x in ast.walk(value))
                parts[name] = _Part(ast.unparse(value), is_value=is_value)
            case _:
                rest.append(ast.dump(statement))
    return {**parts, "": _Part(repr(rest))}
