"""The chapter on restricted play: one seat never uses a kind of action, or always prefers it."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from pbgames.core.judging.subjects import Subject
from pbgames.core.words import series
from pbgames.playtest.reviewing import evidence
from pbgames.playtest.reviewing.meddling import ACTION, PASSES, Meddling, verbs_added
from pbgames.playtest.reviewing.records import Figure, Item
from pbgames.playtest.reviewing.study import FEWEST, Pair, Study
from pbgames.playtest.reviewing.watching import Seen
from pbgames.playtest.statistics import ALPHA, Estimate, difference_of, share_of

# Games, as shares of the ordinary ones: to pick suspects, to confirm them, and for a second bot.
SCREEN, CONFIRM, SECOND = 0.7, 0.45, 0.1
GAMES = SCREEN + CONFIRM + SECOND
_MOST_SUSPECTS = 3
_NEARLY_ALWAYS = 0.9
_RUINOUS = 0.5  # A seat that loses this much of its chance by going without an action needs it.
_HARMLESS = 0.15  # And one that surely loses less than this share of its games by that does not.
_WORDS = {"never": "Never uses it", "always": "Always prefers it"}


class _Habit(NamedTuple):
    how: Literal["never", "always"]
    verb: str


class _Verdict(NamedTuple):
    word: Literal["dominant", "needless", "vital"]
    is_fault: bool


class _Uses(NamedTuple):
    """At how many decisions each verb was offered beside another, and was taken."""

    offered: Counter[str]
    taken: Counter[str]


def look(study: Study) -> None:
    uses = _uses(study.ordinary)
    routine = {*PASSES, *study.game._subjects.routine} - verbs_added(study.game)
    # A seat that preferred a loop's actions would only play that loop, at great length.
    looped = {a.split()[0] for seen in study.ordinary if seen.loop for a in seen.loop.actions}
    verbs = sorted(uses.offered.keys() - routine - looped)
    habits = [_Habit("always", verb) for verb in verbs if uses.taken[verb] < uses.offered[verb]]
    habits += [_Habit("never", verb) for verb in verbs if uses.taken[verb]]
    if not habits:
        return
    each = min(max(FEWEST // 2, study.part(SCREEN) // len(habits)), len(study.ordinary) // 3)
    screened = _played(study, habits, range(each))
    suspects = _suspects(study, screened, _musts(study, uses))
    more = max(2 * FEWEST, study.part(CONFIRM) // max(len(suspects), 1))
    confirmed = _played(study, list(suspects), range(each, each + more))
    pairs = screened | confirmed
    verdicts = _one_each(_traits(study, pairs) | _faults(study, suspects, confirmed))
    # Vital actions are many in any game. They share one note, with the figures of the least vital.
    vital = [habit for habit, verdict in verdicts.items() if verdict.word == "vital"]
    least = max(vital, key=lambda habit: fmean(_wins(study, pairs[habit])), default=None)
    verdicts = {
        habit: own for habit, own in verdicts.items() if habit == least or habit not in vital
    }
    again = range(study.part(SECOND / max(len(verdicts), 1)))
    seconds = _played(study, list(verdicts), again, by_second=True)
    for habit, verdict in verdicts.items():
        named = [each.verb for each in (vital if habit == least else [habit])]
        _report(study, habit, named, verdict, pairs[habit], seconds[habit])
    _table(study, verbs, pairs, uses)


def _uses(games: Sequence[Seen]) -> _Uses:
    uses = _Uses(Counter(), Counter())
    for seen in games:
        for total, own in ((uses.offered, seen.offered), (uses.taken, seen.taken)):
            for (_, subject), times in own.items():
                if subject.kind == ACTION:
                    total[subject.name] += times
    return uses


def _musts(study: Study, uses: _Uses) -> set[str]:
    """The verbs that would be at fault if no seat could do without them.

    A mod's action should be a choice. So should one that is taken whenever it is offered, unless
    the game has told us which of its verbs are routine.
    """
    constant = {verb for verb, n in uses.offered.items() if uses.taken[verb] >= _NEARLY_ALWAYS * n}
    return verbs_added(study.game) | (set() if study.game._subjects.routine else constant)


def _played(
    study: Study, habits: Sequence[_Habit], numbers: range, by_second: bool = False
) -> dict[_Habit, list[Pair]]:
    """The seats take turns to have the habit. A game that it cannot alter is not played again."""
    usual = study.seconds if by_second and habits else study.ordinary
    trials: dict[_Habit, list[tuple[int, Meddling]]] = {habit: [] for habit in habits}
    unaltered: dict[_Habit, list[Pair]] = {habit: [] for habit in habits}
    for habit in habits:
        for number in (n for n in numbers if n < len(usual) and usual[n].row.scores):
            seen, seat = usual[number], number % len(study.seats)
            meddling = Meddling(habit.how, seat, Subject(ACTION, habit.verb), study.is_team)
            keys = [(each, meddling.subject) for each in (study.seats if study.is_team else [seat])]
            if all(seen.taken[key] == (habit.how == "always") * seen.offered[key] for key in keys):
                unaltered[habit].append(Pair(seen, seen, meddling))
            else:
                trials[habit].append((number, meddling))
    played = study.pairs(study.second if by_second else study.first, trials)
    if study.session.stopped:  # What is left would be mostly games that were not altered.
        return {habit: [] for habit in habits}
    return {habit: played[habit] + unaltered[habit] for habit in habits}


def _wins(study: Study, pairs: Sequence[Pair]) -> list[float]:
    return [study.wins(pair.meddled.row, pair.meddling.seat) for pair in pairs]


def _changes(study: Study, pairs: Sequence[Pair]) -> list[float]:
    return [pair.change(study.wins) for pair in pairs]


def _is_ruinous(study: Study, pairs: Sequence[Pair]) -> bool:
    return bool(pairs) and fmean(_wins(study, pairs)) < study.even.estimate * (1 - _RUINOUS)


def _suspects(
    study: Study, screened: dict[_Habit, list[Pair]], musts: set[str]
) -> dict[_Habit, int]:
    """The habits that look most like faults, each with the way in which it would change wins."""
    looks = []
    for habit, pairs in screened.items():
        if len(changes := _changes(study, pairs)) < 2:
            continue
        is_must = habit.how == "never" and habit.verb in musts and _is_ruinous(study, pairs)
        sign = -1 if is_must else 1
        if (gain := sign * fmean(changes)) > evidence.error_of(changes):
            looks.append((gain, habit, sign))
    looks.sort(key=lambda look: -look[0])
    return {habit: sign for _, habit, sign in looks[:_MOST_SUSPECTS]}


def _faults(
    study: Study, suspects: dict[_Habit, int], confirmed: dict[_Habit, list[Pair]]
) -> dict[_Habit, _Verdict]:
    tests = {
        habit: evidence.p_beyond(_wins(study, confirmed[habit]), study.even, sign)
        for habit, sign in suspects.items()
    }
    faults = {}
    for habit in evidence.clear(tests):
        if suspects[habit] > 0:
            faults[habit] = _Verdict("needless" if habit.how == "never" else "dominant", True)
        elif _is_ruinous(study, confirmed[habit]):
            faults[habit] = _Verdict("dominant", True)
    return faults


def _traits(study: Study, pairs: dict[_Habit, list[Pair]]) -> dict[_Habit, _Verdict]:
    """Vital and needless actions, which a designer may well have meant."""
    nevers = {habit: own for habit, own in pairs.items() if habit.how == "never" and own[1:]}
    traits = {}
    for habit, own in nevers.items():
        alpha, changes = ALPHA / len(nevers), _changes(study, own)
        if evidence.p_beyond(_wins(study, own), study.even, -1) < alpha and _is_ruinous(study, own):
            traits[habit] = _Verdict("vital", False)
        change = difference_of(changes, share=True)
        # A seat that the rules make use it in the end has only put it off.
        was_made = sum((pair.meddling.seat, habit.verb) in pair.meddled.used for pair in own)
        is_harmless = change.low > -_HARMLESS and 4 * was_made < len(own)
        has_a_chance = study.even.estimate > 1.5 * _HARMLESS
        if is_harmless and has_a_chance and evidence.p_above(changes, -_HARMLESS) < alpha:
            traits[habit] = _Verdict("needless", False)
    return traits


def _one_each(verdicts: dict[_Habit, _Verdict]) -> dict[_Habit, _Verdict]:
    """That preferring an action wins says more than that avoiding it loses."""
    preferred = {habit.verb for habit in verdicts if habit.how == "always"}
    kept = [habit for habit in verdicts if habit.how == "always" or habit.verb not in preferred]
    return {habit: verdicts[habit] for habit in sorted(kept)}


def _report(
    study: Study,
    habit: _Habit,
    verbs: Sequence[str],
    verdict: _Verdict,
    pairs: Sequence[Pair],
    seconds: Sequence[Pair],
) -> None:
    does, even = "never uses" if habit.how == "never" else "always prefers", study.even.estimate
    is_team = study.is_team and len(study.seats) > 1
    it = "one of them" if verbs[1:] else "it"
    who = f"A team that {does} {it}" if is_team else f"A seat that {does} {it}"
    found: Estimate
    if verdict == ("needless", False):
        found = difference_of(_changes(study, pairs), share=True)
        second: Estimate = difference_of(_changes(study, seconds), share=True)
        level = second_level = -_HARMLESS
        worse = ", or worse" if found.low > 0 else ""
        text = f"The action “{habit.verb}” may be needless{worse}. {who} changes its wins by "
        text += f"{evidence.said(found)}."
    else:
        found, second = share_of(_wins(study, pairs)), share_of(_wins(study, seconds))
        level, second_level = even, study.usual_wins(study.seconds) if study.is_team else even
        listed = series(f"“{verb}”" for verb in verbs)
        text = f"The actions {listed} are" if verbs[1:] else f"The action {listed} is"
        word = "worse than needless" if verdict.word == "needless" else verdict.word
        text += f" {word}. {who}, and otherwise plays as usual, wins"
        text += (
            f"{' at best' if verbs[1:] else ''} {found} of games. Ordinary play wins {even:.0%}."
        )
    sign = 1 if found.estimate > level else -1
    altered = [pair for pair in pairs if pair.meddled is not pair.usual] or pairs
    telling = max(altered, key=lambda pair: sign * pair.change(study.wins))
    seat = telling.meddling.seat
    own, usual = telling.meddled.row.scores[seat], telling.usual.row.scores[seat]
    note = f"{'The team' if is_team else study.names[seat]} {does} “{habit.verb}”, and "
    note += f"{study.names[seat] + ' ' if is_team else ''}ends with {own} points. "
    note += f"In ordinary play on the same luck, that is {usual}."
    study.add(
        f"{verdict.word} action",
        ", ".join(verbs),
        text,
        found,
        study.example(telling.meddled, note, meddling=telling.meddling),
        size=evidence.size_of_wins(evidence.nearest(found, even), even) * verdict.is_fault,
        is_fault=verdict.is_fault,
        second=second,
        agrees=evidence.agreement(found, second, level, second_level),
    )


def _table(
    study: Study, verbs: Sequence[str], pairs: dict[_Habit, list[Pair]], uses: _Uses
) -> None:
    items = []
    for verb in verbs:
        counts: dict[str, int | str] = {
            "Times offered": uses.offered[verb],
            "Times taken": uses.taken[verb],
        }
        for habit in (_Habit("never", verb), _Habit("always", verb)):
            if wins := Figure.if_any(share_of(_wins(study, pairs.get(habit, [])))):
                items.append(Item(verb, wins, _WORDS[habit.how], counts))
    about = "One seat has the habit, and the others play as usual."
    about = "Every seat has the habit." if study.is_team else about
    study.chart("Restricted play", about, "Its wins", items, even=study.even.estimate)
