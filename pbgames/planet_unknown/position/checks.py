"""What makes a position impossible. Each check raises an `Error` that says so."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from pbgames.authoring import known, require
from pbgames.core.errors import Error, within
from pbgames.core.words import count
from pbgames.planet_unknown.components.civ_cards import RANKS
from pbgames.planet_unknown.position.effects import CardAdvance, ChooseCard
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.position.state import Position


def check(state: Position) -> None:
    require(state.round >= 1, f"Rounds are counted from 1, so there is no round {state.round}.")
    _check_civ_cards(state)
    _check_other_cards(state)
    tiles = [tile for stack in state.station.stacks for tile in stack.top + stack.middle]
    for seat, player in enumerate(state.players):
        tiles += [*(place.tile for place in player.planet.tiles), *player.unplaced]
        with within(f"Seat {seat + 1}"):
            player.corporation.charter.check(player)
            _check_pieces(state, player)
    tiles += state.station.scrapped
    _once_each("tile", tiles, set(tiles))
    _check_turn(state)


def _once_each(kind: str, found: Collection[Any], choices: Collection[Any]) -> None:
    known(kind, found, choices)
    for component, copies in Counter(found).items():
        if copies > 1:
            raise Error(f"The {kind} {component} is in {copies} places, but there is only one.")


def _check_pieces(state: Position, player: Player) -> None:
    planet, firm, events = player.planet, player.corporation, state.game.pack.events
    found = player.lifepods + planet.lifepods.bit_count()
    if found > (printed := planet.board.lifepods.bit_count()):
        raise Error(f"{planet.board.name} has {printed} lifepods, collected or not, not {found}.")
    extra = player.extra_rovers + sum(events[card].rule == "event.rover" for card in state.events)
    if (found := player.reserve_rovers + planet.rovers.bit_count()) > firm.rovers + extra:
        raise Error(f"{firm.name} has {count(firm.rovers + extra, 'rover')} in all, not {found}.")


def _check_civ_cards(state: Position) -> None:
    if len(state.civ_decks) != len(RANKS):
        raise Error(f"civ_decks must have a list for each of the {len(RANKS)} ranks.")
    for rank, now in zip(RANKS, state.civ_decks, strict=True):
        story = [handling for handling in state.civ_log if handling.rank == rank]
        gone = [handling.card for handling in story if handling.what in ("keep", "lose")]
        _once_each(f"rank {rank} civ card", [*now, *gone], state.game.components.ranks[rank])
        deck = set(now)
        for handling in reversed(story):
            if handling.saw or (handling.what in ("add", "glimpse") and handling.card not in deck):
                raise Error(f"civ_log does not agree with the deck of rank {rank}.")
            if handling.what == "add":
                deck.remove(handling.card)
            elif handling.what != "look":
                deck.add(handling.card)


def _check_other_cards(state: Position) -> None:
    game = state.game
    objectives = [*state.objectives, *(each.card for each in state.drawn_objectives)]
    _once_each("objective", objectives, game.pack.objectives)
    missing = len(game.rivals) - len(state.objectives)
    if missing < 0 or (missing and state.phase not in ("setup", "objectives")):
        raise Error(f"It needs {len(game.rivals)} objectives, not {len(state.objectives)}.")
    events = [*state.events, *([] if state.next_event is None else [state.next_event])]
    _once_each("event", events, game.event_deck.cards)
    for colour, drawn in Counter(game.pack.events[card].colour for card in events).items():
        if drawn > (held := game.event_deck.colours[colour]):
            raise Error(f"The deck holds {count(held, f'{colour} event')}, not {drawn}.")
    # Under mods, the tiles beneath any that were discarded are turned up in this phase.
    turning_up = state.twists and state.station.covered
    if state.phase == "event" and not (state.event or state.events_left or turning_up):
        raise Error("An event is due, but the event deck is empty.")


def _check_turn(state: Position) -> None:
    phase = state.phase
    seats = {
        state.commander,
        state.seat,
        *state.peekers,
        *(each.seat for each in state.drawn_objectives),
    }
    seats |= {handling.seat or 0 for handling in state.civ_log}
    if not seats <= set(range(len(state.players))):
        raise Error(f"Seats run from 0 to {len(state.players) - 1}.")
    if (state.before is not None) != (phase == "tiles"):
        raise Error("before is set while tiles are being placed, and is null otherwise.")
    known("ending", [state.ending], state.game.rules)
    if (state.ending is not None) != (phase in ("final", "over")):
        raise Error("ending is a rule id once the last round is over, and is null until then.")
    if phase != "setup" and state.station.offset is None:
        raise Error("The station's offset must be from 0 to 5 once it is set up.")
    if phase in ("setup", "station", "over") and (state.pool or state.movement):
        raise Error(f"No effect or movement can be pending in the phase {phase!r}.")
    if phase == "event" and state.event is None and state.pool:
        raise Error("Nothing can be pending before the round's event is revealed.")
    if phase == "station" and state.seat != state.commander:
        raise Error("The seat that turns the station must be the commander.")
    for effect in (*state.pool, *(effect for player in state.players for effect in player.later)):
        known("rule", [effect.rule], state.game.rules)
        if isinstance(effect, CardAdvance):
            sound = effect.card in state.game.pack.civ_cards and 0 < effect.steps < 100
            require(sound, f"The pending advance of civ card {effect.card} makes no sense.")
        elif isinstance(effect, ChooseCard) and effect.borrowed == "yes":
            glimpsed = state.civ_log and state.civ_log[-1].what == "glimpse"
            require(glimpsed, "A borrowed civ card must be the last glimpse in civ_log.")
