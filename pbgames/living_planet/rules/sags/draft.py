"""The draft: in turn, each player rolls four dice and places one condition marker."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from pbgames.core.data.records import Record
from pbgames.core.errors import Error, unknown
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import Chance
from pbgames.core.rulebook.rules import Refusal, Rules
from pbgames.core.words import series
from pbgames.living_planet.components.pack import COLOURS, EXPANSIONS, FACES, Face
from pbgames.living_planet.components.sags import conditions
from pbgames.living_planet.components.sags.blueprint import Blueprint, blueprint_of
from pbgames.living_planet.components.sags.charts import COLUMN_DICE, ROW_DICE, turned
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.rules.steps import Step, Task, automatic

if TYPE_CHECKING:
    from pbgames.living_planet.position.state import Position

SAGS = "sags"  # The scenario that starts with a draft.


class First(Action, frozen=True):
    form = "first {colour}"
    colour: str


class Mark(Action, frozen=True):
    form = "mark {condition} with {row} {column}"
    condition: str
    row: str
    column: str

    def canonical(self) -> Self:
        swapped = self.row in COLUMN_DICE and self.column in ROW_DICE
        return type(self)(self.condition, self.column, self.row) if swapped else self


class Turn(Action, frozen=True):
    form = "turn {colour} to {value}"
    colour: str
    value: int


class Reroll(Action, frozen=True):
    form = "reroll"


class Begin(Action, frozen=True):
    form = "play planet"


KINDS = (First, Mark, Turn, Reroll, Begin)


class Draft(Record, frozen=True):
    first: int = 0
    picks: tuple[str, ...] = ()
    dice: tuple[Face, ...] = ()  # In the order of COLOURS, as far as they have been rolled.
    spent: tuple[int, ...] = ()  # The seats that have used their Fate Control token.

    def seat(self, players: int, marker: int | None = None) -> int:
        """Who places the next marker, or placed an earlier one."""
        return (self.first + (len(self.picks) if marker is None else marker)) % players


def begin(state: Position) -> None:
    state.draft = Draft()
    state.stack += [Task("draft"), Task("draft-first")]
    state.carry_on()


def hedged(rules: Rules) -> Rules:
    """These rules quote the scenario, which is not known until the draft is over."""
    for name in ("setup.scenario", "deal.offer", "end.turns", "end.crashes"):
        rules[name] = replace(rules[name], text=f"Unless a marker changes it: {rules[name].text}")
    return rules


def _draft(state: Position) -> Draft:
    assert state.draft
    return state.draft


def blueprint(state: Position) -> Blueprint | None:
    """The planet that is being drafted or played, if SAGS made it."""
    options, pack = state.game.options, state.game.pack
    if not (draft := state.draft):
        owned = options.expansions if options.scenario == SAGS else EXPANSIONS
        return blueprint_of(state.setup.scenario, options.players, owned, pack)
    zones = (
        n for n, pick in enumerate(draft.picks) if "landing_zone" in pack.conditions[pick].sets
    )
    return Blueprint(
        draft.picks,
        players=options.players,
        expansions=options.expansions,
        law_enforcement=options.law_enforcement,
        chooser=next((draft.seat(options.players, marker) for marker in zones), None),
        pack=pack,
    )


@automatic("draft", per_die=False)
def _go_on(state: Position, task: Task) -> None:
    draft = state.draft = replace(_draft(state), dice=())
    state.stack.append(task)
    if state.game.charts.open(draft.picks):
        state.stack.append(Task("draft-mark", draft.seat(len(state.seats))))
        state.stack += [Task("draft-roll")] * len(COLOURS)
    else:
        state.stack.append(Task("draft-end", 0))


class FirstPlayer(Step, name="draft-first"):
    seated = in_die = False

    def prompt(self, state: Position, task: Task) -> str:
        return "Who places the first marker?"

    def chance(self, state: Position, task: Task) -> Chance:
        return Chance("sags first", [First(COLOURS[seat]) for seat in state.seats])

    def play(self, state: Position, task: Task, action: First) -> None:
        state.draft = replace(_draft(state), first=COLOURS.index(action.colour))
        if not state.game.options.expansions:
            state.tell("sags.base-only", "With the base game alone, chart 2 is left out.")
        state.tell("sags.draft", "places the first marker.", state.draft.first)


class Rolling(Step, name="draft-roll"):
    seated = in_die = False

    def prompt(self, state: Position, task: Task) -> str:
        draft = _draft(state)
        name = state.names[draft.seat(len(state.seats))]
        return f"{name} rolls. What does the {COLOURS[len(draft.dice)]} die show?"

    def chance(self, state: Position, task: Task) -> Chance:
        colour = COLOURS[len(_draft(state).dice)]
        return Chance(f"sags {colour}", [do.Roll(colour, value) for value in FACES])

    def play(self, state: Position, task: Task, action: do.Roll) -> None:
        draft = state.draft = replace(_draft(state), dice=(*_draft(state).dice, action.value))
        if len(draft.dice) == len(COLOURS):
            shown = series(f"{c} {n}" for c, n in zip(COLOURS, draft.dice, strict=True))
            state.tell("sags.dice", f"rolls {shown}.", draft.seat(len(state.seats)))


class Marking(Step, name="draft-mark"):
    rule = "sags.draft"
    kinds = (Mark, Turn, Reroll)
    in_die = False

    def waits(self, state: Position, task: Task) -> bool:
        draft, charts = _draft(state), state.game.charts
        return bool(
            charts.reachable(draft.picks, draft.dice)
            or (task.seat not in draft.spent and charts.within_fate(draft.picks, draft.dice))
        )

    def run(self, state: Position, task: Task) -> None:
        state.tell("sags.reroll", "reaches no open section, and rolls again.", task.seat)

    def prompt(self, state: Position, task: Task) -> str:
        draft = _draft(state)
        if not state.game.charts.reachable(draft.picks, draft.dice):
            return "Your dice reach no open section. Spend Fate Control, or roll again."
        return f"Place marker {len(draft.picks) + 1} where a row die crosses a column die."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        draft, charts = _draft(state), state.game.charts
        marks: list[Action] = [
            Mark(name, *pair)
            for name in charts.reachable(draft.picks, draft.dice)
            for pair in charts.sections[name].pairs(draft.dice)
        ]
        turns = (Turn(colour, value) for colour in COLOURS for value in FACES)
        return [*(marks or [Reroll()]), *(t for t in turns if not self.refusal(state, task, t))]

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        draft = _draft(state)
        if isinstance(action, Mark):
            return _mark_refusal(state, task.seat, action)
        if not isinstance(action, Turn):
            reason = "Your dice reach an open section, so you must place a marker."
            stuck = not state.game.charts.reachable(draft.picks, draft.dice)
            return None if stuck else Refusal("sags.reroll", reason)
        if task.seat in draft.spent:
            return Refusal("sags.fate", "You have already spent your Fate Control token.")
        if action.colour not in COLOURS:
            return Refusal("sags.fate", unknown("die", action.colour, COLOURS))
        shown = draft.dice[COLOURS.index(action.colour)]
        if action.value not in FACES or action.value == shown:
            return Refusal("sags.fate", f"Choose a value from 1 to 6 other than {shown}.")
        return None

    def play(self, state: Position, task: Task, action: Action) -> None:
        draft, seat, pack = _draft(state), task.seat, state.game.pack
        if isinstance(action, Turn):
            dice = turned(draft.dice, action.colour, action.value)
            state.draft = replace(draft, dice=dice, spent=(*draft.spent, seat))
            state.tell("sags.fate", f"turns the {action.colour} die to {action.value}.", seat)
            state.stack.append(task)
        elif isinstance(action, Mark):
            state.draft = replace(draft, picks=(*draft.picks, action.condition))
            entry = pack.conditions[action.condition]
            text = (
                f"marks {entry.title} on chart {entry.chart}, by {action.row} and {action.column}."
            )
            state.tell(entry.rule(action.condition), text, seat)
            for warning in new_conflicts(state, draft.picks, action.condition):
                state.tell("sags.conflict", warning)
        else:
            self.run(state, task)


def new_conflicts(
    state: Position,
    picks: tuple[str, ...],
    pick: str,
    conflicts: Callable[..., list[str]] = conditions.conflicts,
) -> list[str]:
    pack, players = state.game.pack, len(state.seats)
    old = conflicts(pack, picks, players)
    return [note for note in conflicts(pack, (*picks, pick), players) if note not in old]


def _mark_refusal(state: Position, seat: int, action: Mark) -> Refusal | None:
    draft, charts, name = _draft(state), state.game.charts, action.condition
    if name not in charts.sections:
        return Refusal("sags.charts", unknown("condition", name, charts.sections))
    title, section = state.game.pack.conditions[name].title, charts.sections[name]
    if refused := charts.closed(draft.picks, name):
        return Refusal(refused.rule, f"{title}: {refused.reason}")
    rows, columns = series(ROW_DICE, "or"), series(COLUMN_DICE, "or")
    if action.row not in ROW_DICE or action.column not in COLUMN_DICE:
        return Refusal("sags.dice", f"Pair a row die, {rows}, with a column die, {columns}.")
    if (action.row, action.column) in (pairs := section.pairs(draft.dice)):
        return None
    if pairs:
        return Refusal("sags.dice", f"It is {series(pairs[0])} that cross on {title}.")
    down, across = (series(sorted(set(side)), "or") for side in zip(*section.squares, strict=True))
    reason = f"{title} needs {down} on {rows}, and {across} on {columns}."
    if seat in draft.spent:
        return Refusal("sags.dice", f"{reason} Your Fate Control token is spent.")
    if turns := section.turns(draft.dice):
        return Refusal("sags.dice", f"{reason} Fate Control would reach it: {Turn(*turns[0])}.")
    return Refusal("sags.dice", f"{reason} Fate Control turns only one die.")


class Ending(Step, name="draft-end"):
    """A pause, for looking the planet over or taking it to a real table."""

    rule = "sags.draft"
    kinds = (Begin,)
    in_die = False

    def prompt(self, state: Position, task: Task) -> str:
        return "Every marker is placed, and the planet is ready."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [Begin()]

    def play(self, state: Position, task: Task, action: Begin) -> None:
        made = blueprint(state)
        assert made
        state.tell(self.rule, f"The planet is made. Its code is {made.code or 'not available'}.")
        state.reset(state.game.setup_for(made.scenario))
        state.begin()


def choose(state: Position, actions: Sequence[Action], rng: Random) -> Action:
    """For a bot. A condition binds everyone alike, so it only steers clear of lasting conflicts."""
    marks = [action for action in actions if isinstance(action, Mark)]
    rng.shuffle(marks)
    picks, lasting = _draft(state).picks, conditions.lasting_conflicts
    calm = (m for m in marks if not new_conflicts(state, picks, m.condition, lasting))
    return next(calm, marks[0] if marks else actions[0])


def check(state: Position) -> None:
    """On a position from outside."""
    draft, steps = state.draft, [task.step for task in state.stack]
    if not draft:
        if any(step.startswith("draft") for step in steps):
            raise Error("A step of the draft needs a draft.")
        return
    if state.game.options.scenario != SAGS:
        raise Error(f"A draft needs a game with scenario={SAGS!r}.")
    if any(seat not in state.seats for seat in (draft.first, *draft.spent)):
        raise Error("The draft names a seat that is not in the game.")
    Blueprint(draft.picks, len(state.seats), state.game.options.expansions, pack=state.game.pack)
    rolls = [Task("draft-roll")] * (len(COLOURS) - len(draft.dice))
    marking = [Task("draft-mark", draft.seat(len(state.seats))), *rolls]
    due = marking if state.game.charts.open(draft.picks) else [Task("draft-end", 0)]
    fresh = not draft.dice and steps[1:] == ["draft-first"]
    if (
        draft.dice[len(COLOURS) :]
        or steps[:1] != ["draft"]
        or not (fresh or state.stack[1:] == due)
    ):
        raise Error("The stack does not fit the draft's markers and dice.")
