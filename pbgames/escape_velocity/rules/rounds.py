"""The round: choosing two action cards, playing them in order, and the System Update."""

from pbgames.authoring import Automatic, Refusal, Task, moments
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import new_task
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import influence, movement, production, research, scoring

AFTER_CHOOSING = tuple(map(new_task, ("reveal", "planets", "production", "upkeep")))


def _begin_round(state: Position, task: Task) -> None:
    choices = [new_task("choose", seat) for seat in state.seats]
    state.push(new_task(moments.ROUND_START), *choices, *AFTER_CHOOSING)
    if state.round == 1:
        state.push(new_task(moments.GAME_START))


def choose_refusal(state: Position, seat: int, action: do.Choose) -> Refusal | None:
    if action.first == action.second:
        return Refusal("round.choose", "Choose two different action cards.")
    if action != action.canonical():
        return Refusal("play.notation", f"Name the cards in their order: {action.canonical()}.")
    return None


def choose(state: Position, seat: int, action: do.Choose) -> None:
    state.players[seat].cards = action.first, action.second
    names = state.game.action_cards
    text = f"chooses {names[action.first]} and {names[action.second]}."
    cover = "lays two action cards face down."
    state.tell("round.choose", text, seat, kept="sealed", cover=cover)


def _reveal(state: Position, task: Task) -> None:
    text = f"The action cards of round {state.round} are revealed."
    state.tell("round.order", text, unseals=True)
    chosen = [card for player in state.players for card in player.cards]
    state.push(*[new_task("card", 0, card) for card in state.game.action_cards if card in chosen])


def _call_card(state: Position, task: Task) -> None:
    """The turn order is read afresh for each card, so Influence counts at once."""
    card = task.what
    state.push(*[new_task("begin", s, card) for s in state.order if card in state.players[s].cards])


def _begin_turn(state: Position, task: Task) -> None:
    _, seat, card = task
    state.push(new_task("turn", seat, card))
    state.tell("round.order", f"plays {state.game.action_cards[card]}.", seat)
    if card == "influence":
        influence.begin(state, seat)
    elif card == "research":
        research.begin(state, seat)
    state._invoke("action card", card, seat)
    state.push(new_task(moments.TURN_START, seat))


def _end_round(state: Position, task: Task) -> None:
    state.push(new_task(moments.ROUND_END), new_task("next round"))


def _upkeep(state: Position, task: Task) -> None:
    game = state.game
    if game.mods:  # A trigger may have brought an ending about since the last action.
        scoring.watch_for_end(state)
    if state.ending or state.round >= game.options.max_rounds:
        state.ending = state.ending or "end.cap"
        return
    counts, dollars = game.pack.counts, game.pack.money.subsidy
    state.round += 1
    state.subsidy_fund += dollars
    state.tell("influence.fund", f"Upkeep: the subsidy fund grows to ${state.subsidy_fund}.")
    state.discards += state.row
    state.row = state.planet_cards = ()
    for player in state.players:
        player.cards = ()
    state.push(
        *[new_task("planet")] * counts.planet_cards,
        *[new_task("colonist")] * counts.new_colonists,
        *[new_task("row")] * counts.face_up_cards,
        new_task("round"),
    )


STEPS = {
    "round": Automatic(_begin_round),
    "reveal": Automatic(_reveal),
    "card": Automatic(_call_card),
    "begin": Automatic(_begin_turn),
    "played": Automatic(lambda state, task: None),
    "planets": Automatic(movement.move_planets),
    "production": Automatic(production.begin),
    "produce": Automatic(production.produce),
    "consume": Automatic(production.consume),
    "upkeep": Automatic(_end_round),
    "next round": Automatic(_upkeep),
}
