"""Two chapters: does the turn order, or what a seat is dealt, decide who wins?"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from pbgames.core.errors import Error
from pbgames.core.judging.subjects import Subject
from pbgames.core.play.chance import stable_hash
from pbgames.core.play.game import Game
from pbgames.core.words import capital, series
from pbgames.playtest.measures import PLACES, win_share
from pbgames.playtest.reviewing import evidence
from pbgames.playtest.reviewing.records import Figure, Item
from pbgames.playtest.reviewing.study import Player, Study, scored
from pbgames.playtest.reviewing.watching import Seen
from pbgames.playtest.statistics import share_of

DEALT, SECOND_DEALT = 1.2, 0.08  # Games with boards dealt at random, for each ordinary one.
_MOST_ROLES = 60  # More than that are numbers or the like, not a handful of things to be.


def turn_order(study: Study) -> None:
    games = [seen for seen in scored(study.ordinary) if seen.row.order]
    if not games:
        return
    even = _evenly(study, games)
    wins = {place: _wins_from(games, place) for place in study.seats}
    found = {place: share_of(own) for place, own in wins.items()}
    items = [Item(PLACES[place].capitalize(), Figure.if_any(found[place])) for place in found]
    about = "By the order in which the seats take their first turns."
    study.chart("Turn order", about, "Wins", items, even=even)
    if not (odd := evidence.clear({at: evidence.p_of_share(wins[at], even) for at in wins})):
        return
    sizes = {at: evidence.size_of_wins(evidence.nearest(found[at], even), even) for at in odd}
    # One seat's gain is the others' loss, so it is one finding, about the gain if that is clear.
    place = max(odd, key=lambda at: (found[at].estimate > even, sizes[at]))
    wins_in = f"is {study.game._subjects.hero} in" if study.is_team else "wins"
    others = [f"the {PLACES[at]} {wins_in} {found[at].estimate:.0%}" for at in found if at != place]
    text = (
        f"Whoever goes {PLACES[place]} {wins_in} {found[place]} of games, "
        f"where {even:.0%} is even. {capital(series(others))}."
    )
    seats = [(seen, seen.row.order[place]) for seen in games]
    seen, seat = _telling(study, seats, found[place].estimate > even)
    seconds = [seen for seen in scored(study.seconds) if seen.row.order]
    second = share_of(_wins_from(seconds, place))
    study.add(
        "turn order",
        PLACES[place],
        text,
        found[place],
        study.example(seen, f"{study.names[seat]} went {PLACES[place]}."),
        size=max(sizes.values()) / (2 if study.is_team else 1),  # A team wins together.
        second=second,
        agrees=evidence.agreement(found[place], second, even, _evenly(study, seconds)),
    )


def _evenly(study: Study, games: Sequence[Seen]) -> float:
    return fmean([bool(seen.row.winners) for seen in games] or [0]) / len(study.seats)


def _wins_from(games: Sequence[Seen], place: int) -> list[float]:
    return [win_share(seen.row, seen.row.order[place]) for seen in games]


class _Held(NamedTuple):
    """The seats that had a role in one game, and the options that dealt it."""

    seen: Seen
    seats: list[int]
    options: Mapping[str, Any]


def roles(study: Study) -> None:
    """Companies, corporations, planets: whatever `state.roles` names."""
    deals = _deals(study.game, study.part(DEALT), study.seed)
    held = _holders(study, study.first, study.ordinary, deals)
    wins = {role: _wins_of(study, own) for role, own in held.items()}
    evens = {kind: _even(study, held, kind) for kind, _ in held}
    chosen = {role.kind for role, own in held.items() if _is_chosen(role, own)}
    for kind, even in evens.items():
        own = sorted((role for role in held if role.kind == kind), key=lambda r: -fmean(wins[r]))
        items = [Item(role.name, Figure.if_any(share_of(wins[role]))) for role in own]
        about = "Seats come by these in play." if kind in chosen else ""
        unit = "Wins, only a correlation" if about else "Wins"
        study.chart(kind.capitalize(), about or "As dealt.", unit, items, even=even)
    odd = evidence.clear({role: evidence.p_of_share(wins[role], evens[role.kind]) for role in held})
    if not odd:
        return
    dealt = [options for role in odd for _, _, options in held[role] if options]
    deals = [deal for deal in deals if deal[0] in dealt][: study.part(SECOND_DEALT)]
    seconds = _holders(study, study.second, study.seconds, deals)
    for role in sorted(odd, key=lambda role: -fmean(wins[role])):
        again, is_chosen = seconds.get(role, []), role.kind in chosen
        _report(study, role, held[role], again, evens[role.kind], is_chosen)


def _report(
    study: Study,
    role: Subject,
    held: Sequence[_Held],
    seconds: Sequence[_Held],
    even: float,
    is_chosen: bool,
) -> None:
    found, second = share_of(_wins_of(study, held)), share_of(_wins_of(study, seconds))
    is_strong, usual = found.estimate > even, "usual" if study.is_team else "even"
    figures = f"{found} of {found.games} games, where {even:.0%} is {usual}."
    if is_chosen:
        text = (
            f"Seats that end with the {role.kind} {role.name} win {figures} That is only a "
            "correlation: seats that are ahead anyway may be the ones that come by it."
        )
    else:
        text = f"The {role.kind} {role.name} is too {'strong' if is_strong else 'weak'}: it wins "
        text += figures
    seen, seat = _telling(study, [(each.seen, each.seats[0]) for each in held], is_strong)
    options = next(each.options for each in held if each.seen is seen)
    study.add(
        role.kind,
        role.name,
        text,
        found,
        study.example(seen, f"{study.names[seat]} has {role.name}.", options=dict(options)),
        size=evidence.size_of_wins(evidence.nearest(found, even), even),
        is_fault=not is_chosen,
        second=second,
        agrees=evidence.agreement(found, second, even, study.usual_wins(study.seconds)),
    )


def _deals(game: Game, games: int, seed: int) -> list[tuple[dict[str, Any], Game]]:
    """Variants with boards dealt at random, for each option that is still at its default."""
    about, rng = game.options.describe(), Random(stable_hash(seed, "boards"))
    boards = {
        option: names
        for option, names in game._subjects.boards(game).items()
        if getattr(game.options, option) == about[option].default
        and len(names) > game.options.players
    }
    deals = []
    for _ in range(games if boards else 0):
        players = game.options.players
        options: Any = {name: rng.sample(own, players) for name, own in boards.items()}
        try:
            deals.append((options, game.variant(**options)))
        except Error:  # These boards cannot be played under the game's other rules.
            continue
    return deals


def _holders(
    study: Study,
    player: Player,
    ordinary: Sequence[Seen],
    deals: Sequence[tuple[dict[str, Any], Game]],
) -> dict[Subject, list[_Held]]:
    """For each role of a kind that varies. One that varies in ordinary play is judged there."""
    seatings = [study.seating(player, game=game) for _, game in deals]
    dealt = study.play((seating, study.games + at) for at, seating in enumerate(seatings))
    batches: list[list[tuple[Seen, dict[str, Any]]]] = [
        [(seen, {}) for seen in ordinary],
        [(seen, options) for seen, (options, _) in zip(dealt, deals, strict=False)],
    ]
    holders: dict[Subject, list[_Held]] = {}
    for batch in batches:
        by_kind: dict[str, dict[str, list[_Held]]] = defaultdict(lambda: defaultdict(list))
        for seen, options in batch:
            for kind, name in dict.fromkeys(each for own in seen.row.roles for each in own.items()):
                seats = [at for at, own in enumerate(seen.row.roles) if own.get(kind) == name]
                by_kind[kind][name].append(_Held(seen, seats, options))
        for kind in [kind for kind in by_kind if all(kind != role.kind for role in holders)]:
            if 1 < len(by_kind[kind]) <= _MOST_ROLES:
                holders |= {Subject(kind, str(name)): own for name, own in by_kind[kind].items()}
    return holders


def _is_chosen(role: Subject, held: Sequence[_Held]) -> bool:
    """A role that a seat did not have at the first decision was not dealt to it."""
    firsts = (each.seen.first_roles[each.seats[0]] for each in held if each.seen.first_roles)
    return any(str(first.get(role.kind)) != role.name for first in firsts)


def _wins_of(study: Study, held: Sequence[_Held]) -> list[float]:
    return [fmean(study.wins(each.seen.row, seat) for seat in each.seats) for each in held]


def _even(study: Study, held: Mapping[Subject, Sequence[_Held]], kind: str) -> float:
    games = {id(each.seen): each.seen for role in held if role.kind == kind for each in held[role]}
    return study.usual_wins(list(games.values()))


def _telling(study: Study, seats: Sequence[tuple[Seen, int]], wins: bool) -> tuple[Seen, int]:
    """A typical game among those that went the way of the finding."""
    alike = [each for each in seats if bool(study.wins(each[0].row, each[1])) == wins] or [*seats]
    alike.sort(key=lambda each: study.points(each[0].row, each[1]))
    return alike[len(alike) // 2]
