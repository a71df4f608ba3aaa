"""The chapter on cards, buildings and designs: how often each is taken, and what it is worth.

Winners take more of everything, so a worth is never read from who won. A game in which a seat took
a component is played again with it withheld. One that is seldom taken is forced instead.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean, median
from typing import NamedTuple

from pbgames.core.judging.subjects import Subject
from pbgames.core.words import count
from pbgames.playtest.reviewing import evidence
from pbgames.playtest.reviewing.meddling import ACTION, Meddling
from pbgames.playtest.reviewing.records import Example, Figure, Item
from pbgames.playtest.reviewing.study import FEWEST, Pair, Study, scored
from pbgames.playtest.reviewing.watching import Seen
from pbgames.playtest.rows import Row
from pbgames.playtest.statistics import difference_of, mean_of, share_of
from pbgames.playtest.summaries import some

# Games, as shares of the ordinary ones: to pick suspects, to confirm them, and for a second bot.
SCREEN, CONFIRM, SECOND = 0.5, 0.8, 0.08
GAMES = SCREEN + CONFIRM + SECOND
_MOST_OF_A_KIND = 60  # More than that are places or amounts, not components.
_MOST_SUSPECTS = 5
_FEWEST_SCREENED = 4
_STANDS_OUT, _OF_A_SCORE = 0.6, 0.25
_SUSPICIOUS = 0.25  # Of a margin.
_SELDOM = 0.02
_UNUSED_SIZE = 0.05


class _Scale(NamedTuple):
    """What a worth is counted in. `spread` is its standard deviation in ordinary play.

    A component stands out if it seems a `margin` from the rest, and is surely half as far.
    """

    measure: Callable[[Row, int], float]
    is_wins: bool
    spread: float
    margin: float


class _Uses(NamedTuple):
    """The games in which a component was offered, and taken: each with the first such seat."""

    offered: dict[int, int]
    taken: dict[int, int]


class _Suspect(NamedTuple):
    """One that may be worth much more than is `usual` in its kind, or with a `sign` of -1 less."""

    scale: _Scale
    usual: float
    sign: int

    def excess(self, pairs: Sequence[Pair]) -> list[float]:
        return [self.sign * (worth - self.usual) for worth in _worths(pairs, self.scale)]


def look(study: Study) -> None:
    uses = _uses(study.ordinary)
    kinds = Counter(subject.kind for subject in uses)
    uses = {each: own for each, own in uses.items() if 1 < kinds[each.kind] <= _MOST_OF_A_KIND}
    each = max(_FEWEST_SCREENED, study.part(SCREEN) // max(len(uses), 1))
    trials = {subject: _trials(subject, own) for subject, own in uses.items()}
    # Most of a component's games are kept back, to confirm it on luck that is fresh.
    first = {subject: own[: min(each, len(own) // 3)] for subject, own in trials.items()}
    screened = study.pairs(study.first, first)
    suspects = _suspects(study, screened)
    each = max(2 * FEWEST, study.part(CONFIRM) // max(len(suspects), 1))
    rest = {subject: trials[subject][len(first[subject]) :][:each] for subject in suspects}
    confirmed = study.pairs(study.first, rest)
    clear = evidence.clear(
        {
            subject: evidence.p_above(suspect.excess(confirmed[subject]), suspect.scale.margin / 2)
            for subject, suspect in suspects.items()
        }
    )
    for subject, suspect in suspects.items():
        excess = mean_of(suspect.excess(confirmed[subject]))
        is_fault = subject in clear and excess.estimate >= suspect.scale.margin
        if is_fault or (excess.low > 0 and excess.estimate > suspect.scale.margin / 2):
            _report(study, subject, uses[subject], confirmed[subject], suspect, is_fault)
    box = study.game._subjects.components(study.game)
    for kind in dict.fromkeys(subject.kind for subject in (*uses, *box)):
        listed = [subject for subject in dict.fromkeys([*uses, *box]) if subject.kind == kind]
        pairs = {subject: confirmed.get(subject) or screened.get(subject, []) for subject in listed}
        _table(study, kind, uses, pairs)
        if study.game._subjects.carriers is not None and not kind.startswith("“"):
            _report_unused(study, kind, listed, uses)


def _uses(games: Sequence[Seen]) -> dict[Subject, _Uses]:
    uses: dict[Subject, _Uses] = defaultdict(lambda: _Uses({}, {}))
    for number, seen in enumerate(games):
        if not seen.row.scores:
            continue
        # Who was first is settled before any meddling begins, so choosing by it biases nothing.
        for seat, subject in seen.first_taken:
            uses[subject].taken.setdefault(number, seat)
        for seat, subject in seen.offered:
            uses[subject].offered.setdefault(number, seat)
    return {subject: uses[subject] for subject in sorted(uses) if subject.kind != ACTION}


def _trials(subject: Subject, uses: _Uses) -> list[tuple[int, Meddling]]:
    if len(uses.taken) >= min(3 * FEWEST, len(uses.offered) / 4):
        return [(number, Meddling("never", seat, subject)) for number, seat in uses.taken.items()]
    return [(number, Meddling("once", seat, subject)) for number, seat in uses.offered.items()]


def _scales(study: Study) -> list[_Scale]:
    """Rivals win by their lead. A team may win with few points, so its wins are tried too."""
    games = scored(study.ordinary)
    points = [study.points(seen.row, seat) for seen in games for seat in study.seats]
    spread = evidence.spread_of(points) or 1
    # A very strong card widens the spread that it is judged by, so the usual score counts too.
    of_a_score = _OF_A_SCORE * fmean([abs(s) for seen in games for s in seen.row.scores] or [0])
    margin = min(_STANDS_OUT * spread, max(of_a_score, _STANDS_OUT / 2 * spread))
    scales = [_Scale(study.points, False, spread, margin)]
    return [*scales, _Scale(study.wins, True, 0.5, _STANDS_OUT / 2)] if study.is_team else scales


def _worths(pairs: Sequence[Pair], scale: _Scale) -> list[float]:
    signs = {"never": -1, "once": 1}
    return [signs[pair.meddling.how] * pair.change(scale.measure) for pair in pairs]


def _suspects(study: Study, screened: dict[Subject, list[Pair]]) -> dict[Subject, _Suspect]:
    """Those that stand out most from the others of their kind."""
    looks = []
    for scale in _scales(study):
        means = {subject: fmean(_worths(own, scale)) for subject, own in screened.items() if own}
        for subject, mean in means.items():
            peers = [means[each] for each in means if each.kind == subject.kind and each != subject]
            # It is no news that a seat does badly with what it was forced to take.
            sign = -1 if mean < 0 and screened[subject][0].meddling.how == "never" else 1
            usual = sign * max(0.0, sign * median(peers or [0]))
            # A few games can flatter a component more than many can.
            games = len(screened[subject])
            edge = sign * (mean - usual) / scale.margin * games / (games + _FEWEST_SCREENED)
            if edge > _SUSPICIOUS:
                looks.append((edge, subject, _Suspect(scale, usual, sign)))
    looks.sort(key=lambda look: look[0])
    return {subject: suspect for _, subject, suspect in looks[-_MOST_SUSPECTS:]}


def _report(
    study: Study,
    subject: Subject,
    uses: _Uses,
    pairs: Sequence[Pair],
    suspect: _Suspect,
    is_fault: bool,
) -> None:
    (scale, usual, sign), kind = suspect, subject.kind
    worth = difference_of(_worths(pairs, scale), scale.is_wins)
    named = f"“{subject.name}”" if kind.startswith("“") else f"The {kind} {subject.name}"
    verdict = f"{'is much' if is_fault else 'seems'} {'stronger' if sign > 0 else 'worse'}"
    gets = "draws" if subject in pairs[0].usual.drawn else "takes"
    gain = "wins" if scale.is_wins else "score" if study.is_team else "lead"
    how = "withholding" if pairs[0].meddling.how == "never" else "forcing"
    text = (
        f"{named} {verdict} than the rest: a seat that {gets} it adds {evidence.said(worth)} to "
        f"its {gain}, where the usual {kind} adds {worth.figure(usual)}. "
        f"That is from {how} it in {worth.games} games."
    )
    if len(uses.taken) < len(uses.offered):
        text += f" It was taken in {len(uses.taken)} of {len(uses.offered)} games that offered it."
    again = _uses(study.seconds).get(subject, _Uses({}, {}))
    trials = _trials(subject, again)[: study.part(SECOND / 2 if is_fault else 0)]
    seconds = study.pairs(study.second, {subject: trials})[subject]
    second = difference_of(_worths(seconds, scale), scale.is_wins)
    ranked = sorted(pairs, key=lambda pair: _worths([pair], scale))
    study.add(
        f"{'strong' if sign > 0 else 'harmful'} component",
        subject.name,
        text if is_fault else f"{text} That is not enough to call it a fault.",
        worth,
        _example(study, ranked[len(ranked) // 2]),
        size=evidence.size_of_lead((evidence.nearest(worth, usual) - usual) / scale.spread),
        is_fault=is_fault,
        second=second,
        agrees=evidence.agreement(worth, second, usual),
    )


def _example(study: Study, pair: Pair) -> Example:
    """The game in which the seat has the component, just before it gets it."""
    seat, subject = pair.meddling.seat, pair.meddling.subject
    seen, other, meddling = pair.usual, pair.meddled, None
    if pair.meddling.how == "once":
        seen, other, meddling = pair.meddled, pair.usual, pair.meddling
    step, gets = seen.first_taken.get((seat, subject), 0), "is about to get"
    if subject in seen.drawn:  # A draw belongs to the step of the decision before it.
        step, gets = max(step - 1, 0), "is about to draw" if step else "was dealt"
    name = f"“{subject.name}”" if subject.kind.startswith("“") else subject.name
    note = (
        f"{study.names[seat]} {gets} {name}, and ends with {seen.row.scores[seat]} points. "
        f"On the same luck without it, that is {other.row.scores[seat]}."
    )
    return study.example(seen, note, step=step, meddling=meddling)


def _report_unused(
    study: Study, kind: str, listed: Sequence[Subject], uses: dict[Subject, _Uses]
) -> None:
    """Those that were passed over again and again. One that seldom came up has had no chance."""
    unused = [
        subject
        for subject in listed
        if subject in uses and not uses[subject].taken and len(uses[subject].offered) * _SELDOM > 1
    ]
    if not unused:
        return
    again = _uses(study.seconds)
    offers = {number: seat for each in unused for number, seat in uses[each].offered.items()}
    seconds = {number for each in unused if each in again for number in again[each].offered}
    taken = {number for each in unused if each in again for number in again[each].taken}
    liked = [each.name for each in unused if each in again and again[each].taken]
    names = [subject.name for subject in unused]
    found = share_of([False] * len(offers))
    text = (
        f"{len(unused)} of {count(len(listed), kind)} {'were' if names[1:] else 'was'} never "
        f"taken, though offered in {count(len(offers), 'game')}: {some(names)}."
    )
    text += f" The second bot does take {some(liked)}." if liked else ""
    number = min(uses[unused[0]].offered)
    note = f"{study.names[uses[unused[0]].offered[number]]} passed over {names[0]}."
    study.add(
        "unused component",
        ", ".join(names),
        text,
        found,
        study.example(study.ordinary[number], note),
        size=_UNUSED_SIZE,
        second=share_of([number in taken for number in sorted(seconds)]),
        agrees=not liked if seconds else None,
    )


def _table(
    study: Study, kind: str, uses: dict[Subject, _Uses], pairs: dict[Subject, list[Pair]]
) -> None:
    scale, items = _scales(study)[0], []
    for subject, own in pairs.items():
        used = uses.get(subject, _Uses({}, {}))
        takers = [study.wins(study.ordinary[n].row, seat) for n, seat in used.taken.items()]
        counts: dict[str, int | str] = {
            "Games offered": len(used.offered),
            "Games taken": len(used.taken),
            "Takers win (a correlation)": f"{fmean(takers):.0%}" if takers else "",
            "Games replayed": len(own),
            "Measured by": {"never": "withholding", "once": "forcing"}[own[0].meddling.how]
            if own[1:]
            else "",
        }
        worth = Figure.if_any(difference_of(_worths(own, scale), share=False))
        items.append(Item(subject.name, worth, counts=counts))
    items.sort(key=lambda item: (not item.figure, -item.figure.estimate if item.figure else 0))
    unit = f"Worth, in points of {'score' if study.is_team else 'lead'}"
    about = "What it adds on the same luck, against what the seat gets in its place."
    title = f"Choices of {kind}" if kind.startswith("“") else f"{kind.capitalize()}s"
    study.chart(title, about, unit, items, even=0)
