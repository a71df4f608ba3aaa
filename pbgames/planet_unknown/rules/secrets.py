"""What is secret in Planet Unknown. `hiding` and `civ_hiding` keep it out of a seat's view.

The order of the tile stacks and of the event deck is no secret to keep: chance settles each
card only as it is turned up.
"""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from pbgames.authoring import Task
from pbgames.core.play.chance import CHANCE
from pbgames.core.play.secrets import Holders, Secret
from pbgames.planet_unknown.position.actions import DealEvent
from pbgames.planet_unknown.position.effects import (
    ChooseCard,
    DrawObjective,
    Peek,
    PickObjective,
    first_urgent,
)
from pbgames.planet_unknown.position.event_draws import next_event_draw
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import modding, rounds, turn
from pbgames.planet_unknown.rules.civ import cards_on_offer


def _change_objective(state: Position, seat: int, rng: Random) -> Holders:
    """Swap a card that the seat holds, or has discarded, with one that nobody has drawn."""
    face_down = ("hand", "gone") if state.ending else ("hand", "gone", "private")
    held = [
        drawn for drawn in state.drawn_objectives if drawn.seat == seat and drawn.place in face_down
    ]
    undrawn = state.undrawn_objectives()
    if not held or not undrawn:
        return None
    old, card = rng.choice(held), rng.choice(undrawn)
    state.drawn_objectives = tuple(
        replace(drawn, card=card) if drawn == old else drawn for drawn in state.drawn_objectives
    )
    return (seat,)


def _objective_due(state: Position) -> Holders:
    urgent, game = first_urgent(state.pool), state.game
    if isinstance(urgent, DrawObjective):
        return (state.seat,)
    if isinstance(urgent, PickObjective) and urgent.picked != "shared":
        return (state.seat,)
    if state.chance_key == "objectives" and len(state.drawn_objectives) < game.private_hand * len(
        state.names
    ):
        return (len(state.drawn_objectives) // game.private_hand,)
    return None


def _change_kept_card(state: Position, seat: int, rng: Random) -> Holders:
    held = [number for number, card in state.cards(seat).items() if card.end_game]
    if state.ending or not held:
        return None
    return _swap_civ_card(state, rng.choice(held), rng, only_end_game=True)


def _change_civ_deck(state: Position, seat: int, rng: Random) -> Holders:
    """The decks belong to no seat."""
    cards = [card for deck in state.civ_decks for card in deck]
    cards += [handling.card for handling in state.civ_log if handling.what == "lose"]
    return _swap_civ_card(state, rng.choice(cards), rng, only_end_game=False) if cards else None


def _swap_civ_card(state: Position, old: int, rng: Random, only_end_game: bool) -> Holders:
    """Put one that was left out of the game in its place. All who handled that rank may notice."""
    cards = state.game.pack.civ_cards
    rank = cards[old].rank
    dealt = {*state.civ_decks[rank - 1], *(handling.card for handling in state.civ_log)}
    others = [
        card
        for card in state.game.components.ranks[rank]
        if card not in dealt and (cards[card].end_game or not only_end_game)
    ]
    if not others:
        return None
    new = rng.choice(others)
    state.civ_decks = tuple(
        tuple(sorted(new if card == old else card for card in deck)) for deck in state.civ_decks
    )
    state.civ_log = tuple(replace(h, card=new) if h.card == old else h for h in state.civ_log)
    seats = {h.seat for h in state.civ_log if h.rank == rank and h.seat is not None}
    return tuple(sorted(seats | _about_to_look(state, rank)))


def _about_to_look(state: Position, rank: int) -> set[int]:
    waiting = [(state.seat, effect) for effect in state.pool]
    waiting += [(seat, e) for seat, player in enumerate(state.players) for e in player.later]
    return {seat for seat, e in waiting if isinstance(e, ChooseCard) and rank in e.ranks}


def _end_game_card_due(state: Position) -> Holders:
    """A choice among End Game cards alone. Whoever looks next can tell what is missing."""
    choosing, cards = first_urgent(state.pool), state.game.pack.civ_cards
    if state.ending or state.to_act == CHANCE or not isinstance(choosing, ChooseCard):
        return None
    if choosing.rank is None or choosing.borrowed == "yes":
        return None
    if rounds.round_ends_game(state) or state.round >= state.game.options.max_rounds:
        return None  # It is about to be turned up.
    if state.game._in_force.endings:
        return None  # It may be.
    face_down = all(cards[card].end_game for card in cards_on_offer(state, choosing))
    return tuple(sorted(_about_to_look(state, choosing.rank))) if face_down else None


def _civ_card_due(state: Position) -> Holders:
    purpose = (state.chance_key or "").partition(".")[0]
    if purpose == "borrow":
        return (state.seat,)
    return () if purpose in ("civ", "lose") else None


def _change_next_event(state: Position, seat: int, rng: Random) -> Holders:
    if seat not in state.peekers:
        return None
    draws = [draw for draw in next_event_draw(state).actions if isinstance(draw, DealEvent)]
    others = [draw.card for draw in draws if draw.card != state.next_event]
    if not others:
        return None
    state.next_event = rng.choice(others)
    return state.peekers


def _next_event_due(state: Position) -> Holders:
    looking = state.to_act == CHANCE and isinstance(first_urgent(state.pool), Peek)
    return (state.seat,) if looking else None


def _change_turn(state: Position, seat: int, rng: Random) -> Holders:
    """A seat that has placed this round's tile ends up with another meteorite."""
    if state.before is None or state.players[seat].planet == state.before[0][seat].planet:
        return None
    state.players[seat].meteorites += 1
    return (seat,)


def _turn_due(state: Position) -> Holders:
    return (state.seat,) if state.phase == "tiles" else None


def _unless_paused(due: Callable[[Position], Holders]) -> Callable[[Position], Holders]:
    """A mod's roll or choice makes none of the game's own secrets."""
    return lambda state: None if state.paused else due(state)


_THE_END = ("end.round", "end.cap")
_LOOKING = ("civ.milestone", "tech.legacy", "tech.lobbying")

SECRETS = (
    Secret(
        "private objectives",
        _change_objective,
        made=_unless_paused(_objective_due),
        shown_by=(*_THE_END, "tech.new-objective"),
    ),
    Secret(
        "End Game cards",
        _change_kept_card,
        made=_unless_paused(_end_game_card_due),
        shown_by=(*_THE_END, *_LOOKING),
    ),
    Secret("civ decks", _change_civ_deck, made=_unless_paused(_civ_card_due), shown_by=_LOOKING),
    Secret(
        "next event",
        _change_next_event,
        made=_unless_paused(_next_event_due),
        shown_by=("event.deck", "event.boost"),
    ),
    Secret("round's turn", _change_turn, made=_unless_paused(_turn_due), sealed=True, watched=True),
)


def imagine_turns(state: Position, seat: int | None, rng: Random) -> None:
    """Those who are ready get a random turn. One who is still at it starts afresh."""
    acting, order = state.seat, state.clockwise()
    own_turn = acting, state.pool, state.movement, state.engaged
    for other in order[: order.index(acting)]:
        if other != seat:
            _imagine_turn(state, other, rng)
    if acting == seat:
        state.seat, state.pool, state.movement, state.engaged = own_turn
    elif modding.turn_is_open(state):
        rounds.begin_turn(state, Task("effects", acting))
        # A mod may be asking about something that the turn has brought.
        while not modding.can_answer(state) and _imagine_step(state, rng):
            pass
    else:  # A mod has paused the game at the turn's end.
        _imagine_turn(state, acting, rng)


def _imagine_turn(state: Position, seat: int, rng: Random) -> None:
    rounds.begin_turn(state, Task("effects", seat))
    while _imagine_step(state, rng):
        pass


def _imagine_step(state: Position, rng: Random) -> bool:
    """False once the turn is over. Mods' bans are kept, but their other rules are not played."""
    task, waiting = Task("effects", state.seat), (state.agenda, state._asks)
    if state.twists:  # Mods go by the task that waits.
        state.agenda, state._asks = (task,), ()
    if goes_on := turn.settle(state):
        actions = turn.EFFECTS.actions(state, task)
        turn.EFFECTS.play(state, task, rng.choice(state._unbanned(state.seat, actions) or actions))
    if state.twists:
        state.agenda, state._asks = waiting
    return goes_on
