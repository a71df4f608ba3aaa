"""The draft: in turn, each player rolls four dice and places one condition marker."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from pbgames.authoring import Action, Automatic, Chance, Draw, Refusal, Step, known, require, series
from pbgames.core.errors import unknown
from pbgames.core.rulebook.rules import Rules
from pbgames.living_planet.components.pack import COLOURS, FACES
from pbgames.living_planet.components.sags import conditions
from pbgames.living_planet.components.sags.blueprint import Blueprint
from pbgames.living_planet.components.sags.charts import COLUMN_DICE, ROW_DICE, turned
from pbgames.living_planet.options import SAGS
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Draft, Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.decisions import Choice
from pbgames.living_planet.rules.setup import landing


def begin(state: Position) -> None:
    state.draft = Draft()
    state.push(Task("draft-first"), Task("draft"))


def agenda_of(state: Position, draft: Draft) -> tuple[Task, ...]:
    """What is left to do for the next marker, once the first player is known."""
    if not _any_allowed(state, draft, state.game.charts.open(draft.picks)):
        return Task("draft-end", 0), Task("draft")
    rolls = [Task("draft-roll")] * (len(COLOURS) - len(draft.dice))
    return *rolls, Task("draft-mark", draft.seat(len(state.seats))), Task("draft")


def _any_allowed(state: Position, draft: Draft, sections: list[str]) -> bool:
    """Whether the next marker could go on one of these, for all that a mod forbids."""
    if not state.game.mods:
        return bool(sections)
    seat, pairs = draft.seat(len(state.seats)), list(itertools.product(ROW_DICE, COLUMN_DICE))
    return any(state._unbanned(seat, [do.Mark(name, *pair) for pair in pairs]) for name in sections)


def _marks(state: Position) -> Iterator[do.Mark]:
    draft, charts = _draft(state), state.game.charts
    for name in charts.reachable(draft.picks, draft.dice):
        yield from (do.Mark(name, *pair) for pair in charts.sections[name].pairs(draft.dice))


def _is_stuck(state: Position, seat: int) -> bool:
    return not state._unbanned(seat, list(_marks(state)))


def hedged(rules: Rules) -> Rules:
    """These rules quote the scenario, which is not known until the draft is over."""
    for name in ("setup.scenario", "deal.offer", "end.turns", "end.crashes"):
        rules[name] = replace(rules[name], text=f"Unless a marker changes it: {rules[name].text}")
    return rules


def _draft(state: Position) -> Draft:
    assert state.draft
    return state.draft


def _go_on(state: Position, task: Task) -> None:
    state.draft = replace(_draft(state), dice=())
    state.push(*agenda_of(state, state.draft))


def _first_players(state: Position, task: Task) -> Chance:
    return Chance("sags first", [do.First(COLOURS[seat]) for seat in state.seats])


def _first_player(state: Position, task: Task, action: do.First) -> None:
    state.draft = replace(_draft(state), first=COLOURS.index(action.colour))
    if not state.game.options.expansions:
        state.tell("sags.base-only", "With the base game alone, chart 2 is left out.")
    state.tell("sags.draft", "places the first marker.", state.draft.first)


def _roll_prompt(state: Position, task: Task) -> str:
    draft = _draft(state)
    name = state.names[draft.seat(len(state.seats))]
    return f"{name} rolls. What does the {COLOURS[len(draft.dice)]} die show?"


def _rolls(state: Position, task: Task) -> Chance:
    colour = COLOURS[len(_draft(state).dice)]
    return Chance(f"sags {colour}", [do.Roll(colour, value) for value in FACES])


def _roll(state: Position, task: Task, action: do.Roll) -> None:
    draft = state.draft = replace(_draft(state), dice=(*_draft(state).dice, action.value))
    if len(draft.dice) == len(COLOURS):
        shown = series(f"{c} {n}" for c, n in zip(COLOURS, draft.dice, strict=True))
        state.tell("sags.dice", f"rolls {shown}.", draft.seat(len(state.seats)))


class Marking(Choice):
    rule = "sags.draft"
    kinds = (do.Mark, do.Turn, do.Reroll)

    def waits(self, state: Position, task: Task) -> bool:
        if not _is_stuck(state, task.seat) or state._mods_offer():
            return True
        draft, charts = _draft(state), state.game.charts
        return task.seat not in draft.spent and bool(charts.within_fate(draft.picks, draft.dice))

    def run(self, state: Position, task: Task) -> None:
        state.tell("sags.reroll", "reaches no open section, and rolls again.", task.seat)

    def prompt(self, state: Position, task: Task) -> str:
        draft = _draft(state)
        if _is_stuck(state, task.seat):
            return "Your dice reach no open section. Spend Fate Control, or roll again."
        return f"Place marker {len(draft.picks) + 1} where a row die crosses a column die."

    def candidates(self, state: Position, task: Task) -> Iterable[Action]:
        yield from _marks(state)
        yield do.Reroll()
        yield from (do.Turn(colour, value) for colour in COLOURS for value in FACES)

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        draft = _draft(state)
        if isinstance(action, do.Mark):
            return _mark_refusal(state, task.seat, action)
        if not isinstance(action, do.Turn):
            reason = "Your dice reach an open section, so you must place a marker."
            return None if _is_stuck(state, task.seat) else Refusal("sags.reroll", reason)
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
        if isinstance(action, do.Turn):
            dice = turned(draft.dice, action.colour, action.value)
            state.draft = replace(draft, dice=dice, spent=(*draft.spent, seat))
            state.tell("sags.fate", f"turns the {action.colour} die to {action.value}.", seat)
            state.push(task)
        elif isinstance(action, do.Mark):
            state.draft = replace(draft, picks=(*draft.picks, action.condition))
            entry = pack.conditions[action.condition]
            pair = f"{action.row} and {action.column}"
            text = f"marks {entry.title} on chart {entry.chart}, by {pair}."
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


def _mark_refusal(state: Position, seat: int, action: do.Mark) -> Refusal | None:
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
        return Refusal("sags.dice", f"{reason} Fate Control would reach it: {do.Turn(*turns[0])}.")
    return Refusal("sags.dice", f"{reason} Fate Control turns only one die.")


class Ending(Choice):
    """A pause, for looking the planet over or taking it to a real table."""

    rule = "sags.draft"
    kinds = (do.Begin,)
    asks = "Every marker is placed, and the planet is ready."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [do.Begin()]

    def play(self, state: Position, task: Task, action: do.Begin) -> None:
        made = state.blueprint
        assert made
        state.tell(self.rule, f"The planet is made. Its code is {made.code or 'not available'}.")
        state.reset(state.game.setup_for(made.scenario))
        landing.begin(state)


def check(state: Position) -> None:
    draft, steps = state.draft, [task.step for task in state.agenda]
    if not draft:
        drafting = any(step.startswith("draft") for step in steps)
        require(not drafting, "A step of the draft needs a draft.")
        return
    options = state.game.options
    require(options.scenario == SAGS, f"A draft needs a game with scenario={SAGS!r}.")
    known("seat in the draft", (draft.first, *draft.spent), state.seats)
    Blueprint(draft.picks, options.players, options.expansions, pack=state.game.pack)  # It checks.
    fresh = not draft.dice and steps == ["draft-first", "draft"]
    due = steps[-1:] == ["draft"] and state.agenda[:-1] == agenda_of(state, draft)[:-1]
    fits = len(draft.dice) <= len(COLOURS) and (fresh or due)
    require(fits, "The stack does not fit the draft's markers and dice.")


STEPS: dict[str, Step[Position]] = {
    "draft": Automatic(_go_on),
    "draft-first": Draw("Who places the first marker?", _first_players, _first_player),
    "draft-roll": Draw(_roll_prompt, _rolls, _roll),
    "draft-mark": Marking(),
    "draft-end": Ending(),
}
