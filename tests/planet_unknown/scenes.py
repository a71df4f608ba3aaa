"""Setting up a situation in a few lines. Seat 0 is always the one that acts."""

from msgspec.structs import replace

import pbgames
from pbgames.core.play.chance import Deck
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.position.cards import Handling
from pbgames.planet_unknown.position.effects import ChooseCard
from pbgames.planet_unknown.rules import rounds


def mask(squares):
    return grid.mask_of(Square.read(name) for name in squares.split())


def named(squares):
    return {str(square) for square in grid.squares_of(squares)}


def scene(
    tile=None, *, game=None, planet=None, corporation=None, event=None, laid=(), fill=None,
    pieces=None, **player,
):  # fmt: skip
    """Seat 0 is about to take a tile, with `tile` on top of a stack of its depot.

    `laid` is placements already made. `fill` covers every square with biomass except those that
    it names. `pieces` and other keywords set the planet's pieces, and the player's trackers.
    With an `event`, play stops at seat 0's first decision after it is revealed.
    """
    game = game or pbgames.load("planet-unknown")
    boards = {"planets": planet, "corporations": corporation}
    changes = {
        k: [v, getattr(game.options, k)][: game.options.players] for k, v in boards.items() if v
    }
    game = game.variant(**changes, **({"events": [event, 20 - 3 * (event == 20)]} if event else {}))
    state = game.initial_state()
    if game.solo:  # Stop short of the first round, which would begin by itself.
        game.clockwork = False
    play_until(state, lambda s: s.phase == "station")
    own = state.players[0]
    for text in laid:
        place = game.parse_action(f"place {text}")
        own.planet = own.planet.with_tile(place)
        _bring_to_top(state, place.tile, remove=True)
    if fill is not None:
        cover(own, fill)
    own.planet = replace(own.planet, **{k: mask(v) for k, v in (pieces or {}).items()})
    own.reserve_rovers -= own.planet.rovers.bit_count()
    for name, value in player.items():
        own.tracks.update({name: value}) if name in own.tracks else setattr(own, name, value)
    state.apply(f"station {face(state, tile) if tile else 0}")
    if event:
        state.apply(f"deal event {event}")
        play_until(state, lambda s: s.to_act == 0)
    return state


def cover(player, bare=""):
    planet = player.planet
    rest = planet.board.squares & ~planet.covered & ~mask(bare)
    for index in grid.indexes(rest):
        player.planet = replace(player.planet.with_patch(1 << index), patches=planet.patches)


def face(state, name):
    """Put a tile on top of its stack. Returns the position that brings it to seat 0."""
    slot = _bring_to_top(state, state.game.components.tile(name))
    return next(depot for depot in range(6) if slot in state.station.slots(depot))


def _bring_to_top(state, tile, remove=False):
    slot = state.game.components.slots[tile.shape]
    stack = state.station.stacks[slot]
    tiles = [tile] * (not remove) + [t for t in stack.top + stack.middle if t != tile]
    state.station = state.station.with_stack(slot, Deck(tuple(tiles[1:]), tuple(tiles[:1])))
    return slot


def play(state, *actions):
    """Play actions, with the first outcome of any chance in between. Returns all the events."""
    events = []
    for action in actions:
        events += state.apply(action)
        while state.to_act == pbgames.CHANCE:
            events += state.apply(state.legal_actions()[0])
    return events


def play_until(state, stop):
    """Everyone takes their first listed action."""
    events = []
    while not stop(state):
        events += play(state, state.legal_actions()[0])
    return events


def finish_round(state):
    this = state.round
    return play_until(state, lambda s: s.round > this or s.ending is not None)


def choosing(card, **setting):
    """Seat 0 is choosing a civ card, from a deck that holds `card`."""
    state = scene(**setting)
    rank = state.game.pack.civ_cards[card].rank
    others = [c for c in state.game.components.ranks[rank] if c != card][:2]
    decks = list(state.civ_decks)
    decks[rank - 1] = tuple(sorted([card, *others]))
    state.civ_decks, state.phase, state.before, state.pool = tuple(decks), "civ", None, []
    state.players[0].later, state.engaged = (ChooseCard(rank),), False
    rounds.take_up(state)
    state.carry_on()
    return state


def give(state, seat, *cards):
    state.civ_decks = tuple(tuple(c for c in deck if c not in cards) for deck in state.civ_decks)
    ranks = state.game.pack.civ_cards
    state.civ_log += tuple(Handling("keep", ranks[card].rank, seat, card) for card in cards)


def end_game(state):
    """Skip to the end of a round in which seat 0 could not place."""
    state.phase, state.before, state.pool, state.seat = "civ", None, [], 0
    state.players[0].stuck, state.engaged, state.movement = True, False, 0
    state._events = events = []
    rounds.take_up(state)
    state.carry_on()
    return events + play_until(state, lambda s: s.to_act != pbgames.CHANCE)


def texts(state):
    return {str(action) for action in state.legal_actions()}


def rules(events):
    return [event.rule for event in events]


def kept(state):
    return [handling.card for handling in state.civ_log if handling.what == "keep"]


def steps(state):
    return {track: step for track, step in state.players[0].tracks.items() if step}


def starting(word, state):
    return {text for text in texts(state) if text.startswith(word)}


def refused(state, action):
    """The id of the rule that forbids an action, or None."""
    refusal = state.why_not(action)
    return refusal and refusal.rule
