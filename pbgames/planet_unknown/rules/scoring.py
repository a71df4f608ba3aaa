"""Medals, and who wins."""

from collections.abc import Sequence

from pbgames.core.play.state import Result
from pbgames.core.rulebook.hooks import NUMBER, hook
from pbgames.core.words import count, series
from pbgames.planet_unknown.components.civ_cards import LifepodMedalsCard, MeteoriteMedalsCard, rung
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import solo


@hook("score.planet", NUMBER)
def planet_medals(state: Position, seat: int) -> int:
    planet = state.players[seat].planet
    return planet.line_medals() + sum(rule.planet_medals(planet) for rule in planet.board.abilities)


@hook("score.tracks", NUMBER)
def track_medals(state: Position, seat: int) -> int:
    player = state.players[seat]
    return sum(player.corporation.charter.tracker_medals(player, t) for t in player.tracks)


@hook("score.lifepods", NUMBER)
def lifepod_medals(state: Position, seat: int) -> int:
    rates = [c.medals for c in state.cards(seat).values() if isinstance(c, LifepodMedalsCard)]
    player = state.players[seat]
    lifepods = player.corporation.charter.scoring_lifepods(player)
    return lifepods * max(rates, default=state.game.pack.medals.lifepod)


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
    return sum(contest(state, seat, card, rivals) for card, rivals in state.contests(seat))


@hook("score.private", NUMBER)
def private_medals(state: Position, seat: int) -> int:
    pack, player = state.game.pack, state.players[seat]
    met = [
        n
        for n in state.held_objectives(seat, "private")
        if n and pack.objectives[n].private.met(player)
    ]
    return len(met) * pack.medals.private_objective


def contest(state: Position, seat: int, card: int, rivals: Sequence[int]) -> int:
    """What the neighbour side of a card gives `seat`. With no rival it is won."""
    pack, players = state.game.pack, state.players
    lead = min((pack.objectives[card].lead(players[seat], players[r]) for r in rivals), default=1)
    if lead < 0:
        return 0
    return pack.medals.objective_win if lead > 0 else pack.medals.objective_tie


PARTS = {
    "planet": planet_medals,
    "tracks": track_medals,
    "lifepods": lifepod_medals,
    "meteorites": meteorite_medals,
    "civ cards": card_medals,
    "objectives": objective_medals,
    "private objectives": private_medals,
}


def breakdown(state: Position) -> tuple[dict[str, int], ...]:
    seats = range(len(state.players))
    parts = [p for p in PARTS if state.game.scores_private or PARTS[p] is not private_medals]
    return tuple({part: PARTS[part](state, seat) for part in parts} for seat in seats)


def result(state: Position) -> Result:
    assert state.ending is not None
    parts = state.breakdown()
    scores = tuple(sum(seat.values()) for seat in parts)
    standing = [
        (score, -player.planet.count_uncovered(), -player.planet.count_meteorites())
        for score, player in zip(scores, state.players, strict=True)
    ]
    winners = tuple(seat for seat, own in enumerate(standing) if own == max(standing))
    summary = ""
    if state.game.solo:
        winners = winners if scores[0] >= solo.target(state.game) else ()
        summary = solo.verdict(state.game, scores[0])
    return Result(scores, winners, parts, state.ending, state.ending != "end.cap", summary)


def narrate(state: Position) -> None:
    names, pack, outcome = state.names, state.game.pack, result(state)
    shared = [(g.card, range(len(names))) for g in state.drawn_objectives if g.place == "shared"]
    for number, seats in (*zip(state.objectives, state.game.rivals, strict=False), *shared):
        card = pack.objectives[number]
        amounts = series(f"{names[s]} has {card.amount(state.players[s])}" for s in seats)
        state.tell(card.rule, f"{card.name}: {card.text} {amounts}.")
    for seat, parts in enumerate(outcome.breakdown):
        for number, held in state.cards(seat).items():
            if held.end_game:
                state.tell(held.rule, f"has {held.name}: {state.game.card_text(number)}", seat)
        for number in state.held_objectives(seat, "private"):
            private = pack.objectives[number].private
            verb = "meets" if private.met(state.players[seat]) else "misses"
            text = f"{names[seat]} {verb} {private.name}: {private.text}"
            state.tell("score.private", text, about=seat)
        for ability in state.abilities(seat):
            if ability.scores:
                title = state.game.rules[ability.rule].title
                state.tell(ability.rule, f"{title} counts in {names[seat]}'s score.", about=seat)
        for part, medals in parts.items():
            if part in PARTS:  # A mod's points have been told.
                text = f"{names[seat]} scores {count(medals, 'medal')} for {part}."
                state.tell(PARTS[part].rule, text, about=seat)
    if state.ending in state.game._mod_rules and (named := state._result()) != outcome:
        verb = "share the win" if len(named.winners) > 1 else "wins"
        winners = series(names[seat] for seat in named.winners) or "Nobody"
        state.tell("score.winner", f"{winners} {verb}, as the ending says.")
        return
    if outcome.summary:
        state.tell("solo.target", outcome.summary)
        return
    best = max(outcome.scores)
    level = [seat for seat, score in enumerate(outcome.scores) if score == best]
    if len(level) > 1:
        for seat in level:
            planet = state.players[seat].planet
            bare = count(planet.count_uncovered(), "uncovered square")
            struck = count(planet.count_meteorites(), "meteorite")
            text = f"{names[seat]} is tied, with {bare} and {struck} on the planet."
            state.tell("score.tie", text, about=seat)
    winners = series(names[seat] for seat in outcome.winners)
    if len(outcome.winners) > 1:
        state.tell("score.shared", f"{winners} share the win with {best} medals.")
    else:
        state.tell("score.winner", f"{winners} wins with {count(best, 'medal')}.")
