"""A slip in a cell shows the user's line and the message, and none of the kit's own code."""

import pytest
from IPython.core.interactiveshell import InteractiveShell


def shown(code):
    shell, lines = InteractiveShell(), []
    shell._showtraceback = lambda kind, error, traceback: lines.extend(traceback)
    assert not shell.run_cell(f"import pbgames\n{code}").success
    return lines


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('pbgames.load("meepelship")', "Error: There is no game 'meepelship'."),
        ('pbgames.load("meepleship").new_match().play("move bridge")', "IllegalAction: "),
        ('pbgames.load("meepleship").rules["fight"]', "There is no rule 'fight'."),
    ],
)
def test_a_slip_takes_two_lines(code, message):
    line, said = shown(code)
    assert line == f"Line 2: {code}" and message in said


def test_an_overrides_own_line_is_shown():
    lines = shown(
        "def cost(standard, state, action):\n"
        "    return 1 / 0\n"
        'game = pbgames.load("meepleship", overrides={"turn.cost": cost})\n'
        'game.new_match().play("move m1")'
    )
    assert lines[-2] == "Line 3, in cost: return 1 / 0" and len(lines) == 3
