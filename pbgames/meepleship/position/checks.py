"""The checks on a position that is read back."""

from collections import Counter

from pbgames.authoring import known, require
from pbgames.meepleship.components.ship import EARTH, FACES
from pbgames.meepleship.position.state import Position


def check(state: Position) -> None:
    _check_places(state)
    _check_pieces(state)
    _check_cards(state)
    if not state.ending:
        _check_turn(state)


def _check_places(state: Position) -> None:
    game, enforcers, players = state.game, state.enforcers, len(state.names)
    problem = f"It has {len(enforcers)} Enforcers, and this game is for {players}."
    require(len(enforcers) == players, problem)
    for seat in (state.seat, *(roll.seat for roll in state.rolls)):
        game.check_seat(seat)
    known("area", (room for enforcer in enforcers for room in enforcer.timers), game.ship.areas)
    known("area", [*state.meeples, *(enforcer.area for enforcer in enforcers)], game.ship.titles)
    known("face of the die", (state.seen, *(roll.face for roll in state.rolls)), FACES)


def _check_pieces(state: Position) -> None:
    game, track = state.game, state.game.pack.invasion
    problem = f"Mars holds at most {track.mars - 1}: one more sets off a Red Alert."
    require(state.mars < track.mars, problem)
    problem = f"At most {track.saucers - 1} Saucers are filled: one more sends a wave."
    require(state.saucers < track.saucers, problem)
    if "move.adjacent" not in game.overrides:
        for area, crowd in Counter(enforcer.area for enforcer in state.enforcers).items():
            problem = f"{crowd} Enforcers are in elevator {area}, which holds one."
            require(crowd == 1 or area not in game.ship.elevators, problem)
    if "activate.room" not in game.overrides:
        timers = Counter(room for enforcer in state.enforcers for room in enforcer.timers)
        for room, number in timers.items():
            require(room in game.ship.timer_rooms, f"No timer can go in {room}.")
            require(number == 1, f"There is more than one timer in {game.ship.titles[room]}.")
        problem = f"An Enforcer has set more timers than the {game.timers_each} they own."
        require(all(len(each.timers) <= game.timers_each for each in state.enforcers), problem)


def _check_cards(state: Position) -> None:
    held: Counter[str] = Counter(card for enforcer in state.enforcers for card in enforcer.cards)
    known("collected card", held, state.game.collected)
    known("card", [state.drawn], state.game.card_names)
    held["set-back"] = sum(enforcer.set_backs for enforcer in state.enforcers)
    for card in state.game.card_names:
        found = state.deck[card] + state.discards[card] + held[card]
        copies = state.game.copies.get(card, 0)
        require(
            found == copies,
            f"The deck, the discards and the Enforcers have {found} {card} cards between "
            f"them, and the pack has {copies}.",
        )


def _check_turn(state: Position) -> None:
    enforcer = state.enforcer
    if state.due == "search":
        require(any(state.deck.values()), "A card is due, but the deck is empty.")
    elif state.due == "fight":
        require(state.foes, "A Fight roll is due, but no Meeples are there.")
    elif state.due == "meeples":
        require(enforcer.area != EARTH, "There is no Meeple Roll on Earth.")
    if state.seen is not None or state.rerolled:
        problem = "A roll can be seen or rerolled only while it is due."
        require(state.due in ("meeples", "fight"), problem)
    if state.seen is not None:
        problem = "Only an Enforcer who holds Luck, and has not rerolled, can be weighing a roll."
        require("luck" in enforcer.cards and not state.rerolled, problem)
    require(not enforcer.probed, "A Probed Enforcer stands up before acting.")
    if state.landed:
        problem = "An Enforcer stands on a clear Earth, so the game is already won."
        require(state.meeples[EARTH], problem)
