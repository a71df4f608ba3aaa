"""Medals, and who wins."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pbgames.core.events import Event
from pbgames.core.hooks import NUMBER, hook
from pbgames.core.state import Result
from pbgames.core.words import count, series
from pbgames.planet_unknown.cards import LifepodMedalsCard, MeteoriteMedalsCard, rung

if TYPE_CHECKING:
    from pbgames.planet_unknown.state import Position


@hook("score.planet", NUMBER)
def planet_medals(state: Position, seat: int) -> int:
    return state.players[seat].planet.line_medals()


@hook("score.tracks", NUMBER)
def track_medals(state: Position, seat: int) -> int:
    player = state.players[seat]
    return sum(player.corporation.medals(track, step) for track, step in player.tracks.items())


@hook("score.lifepods", NUMBER)
def lifepod_medals(state: Position, seat: int) -> int:
    rates = [c.medals for c in state.cards(seat).values() if isinstance(c, LifepodMedalsCard)]
    return state.players[seat].lifepods * max(rates, default=state.game.pack.medals.lifepod)


@hook("score.meteorites", NUMBER)
def meteorite_medals(state: Position, seat: int) -> int:
    held = [c for c in state.cards(seat).values() if isinstance(c, MeteoriteMedalsCard)]
    rate = rung(held[0].medals, len(held)) if held else state.game.pack.medals.meteorite_set
    return state.players[seat].meteorites // state.game.options.meteorites_per_set * rate


@hook("score.civ-cards", NUMBER)
def card_medals(state: Position, seat: int) -> int:
    cards = list(state.cards(seat).values())
    return sum(card.medals_for(state.players[seat], cards[:i]) for i, card in enumerate(cards))


@hook("score.objectives", NUMBER)
def objective_medals(state: Position, seat: int) -> int:
    return sum(contest(state, seat, card, rival) for card, rival in state.contests(seat))


def contest(state: Position, seat: int, card: int, rival: int) -> int:
    """What one neighbour objective gives `seat`."""
    pack = state.game.pack
    lead = pack.objectives[card].lead(state.players[seat], state.players[rival])
    return pack.medals.objective_win if lead > 0 else 0 if lead else pack.medals.objective_tie


PARTS = {
    "planet": planet_medals,
    "tracks": track_medals,
    "lifepods": lifepod_medals,
    "meteorites": meteorite_medals,
    "civ cards": card_medals,
    "objectives": objective_medals,
}


def breakdown(state: Position) -> tuple[dict[str, int], ...]:
    seats = range(len(state.players))
    return tuple({part: medals(state, seat) for part, medals in PARTS.items()} for seat in seats)


def result(state: Position) -> Result:
    assert state.ending is not None
    parts = breakdown(state)
    scores = tuple(sum(seat.values()) for seat in parts)
    standing = [
        (score, -player.planet.count_uncovered(), -player.planet.count_meteorites())
        for score, player in zip(scores, state.players, strict=True)
    ]
    winners = tuple(seat for seat, own in enumerate(standing) if own == max(standing))
    return Result(scores, winners, parts, state.ending, finished=state.ending != "end.cap")


def narrate(state: Position) -> None:
    names, pack, outcome = state.names, state.game.pack, result(state)
    for number, seats in zip(state.objectives, state.game.rivals, strict=True):
        card = pack.objectives[number]
        amounts = series(f"{names[s]} has {card.amount(state.players[s])}" for s in seats)
        state.record(Event(card.rule, f"{card.name}: {card.text} {amounts}."))
    for seat, parts in enumerate(outcome.breakdown):
        for held in state.cards(seat).values():
            if held.end_game:
                state.record(Event(held.rule, f"{names[seat]} has {held.name}: {held.text}", seat))
        for part, medals in parts.items():
            text = f"{names[seat]} scores {count(medals, 'medal')} for {part}."
            state.record(Event(PARTS[part].rule, text, seat))
    best = max(outcome.scores)
    level = [seat for seat, score in enumerate(outcome.scores) if score == best]
    if len(level) > 1:
        for seat in level:
            planet = state.players[seat].planet
            bare = count(planet.count_uncovered(), "uncovered square")
            struck = count(planet.count_meteorites(), "meteorite")
            text = f"{names[seat]} is tied, with {bare} and {struck} on the planet."
            state.record(Event("score.tie", text, seat))
    winners = series(names[seat] for seat in outcome.winners)
    if len(outcome.winners) > 1:
        state.record(Event("score.shared", f"{winners} share the win with {best} medals."))
    else:
        state.record(Event("score.winner", f"{winners} wins with {count(best, 'medal')}."))
