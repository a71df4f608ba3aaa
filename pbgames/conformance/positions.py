"""What must hold at every moment of every game."""

import json
import math
from collections.abc import Sequence
from random import Random

from pbgames.conformance.kit import Kit, must, random_action, some
from pbgames.core.errors import IllegalAction
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import CHANCE
from pbgames.core.play.events import narrate
from pbgames.core.play.state import State


def check_position(state: State, rng: Random, strays: Sequence[Action], kit: Kit) -> None:
    """`strays` are actions to try that may well be illegal."""
    before, players = state.to_dict(), state.game.options.players
    must(state.prompt, "The prompt is empty.")
    must(len(state.scores()) == players, "The breakdown needs one entry for each seat.")
    _check_listing(state, rng)
    _check_refusals(state, rng, strays, kit)
    _check_round_trip(state, rng, kit)
    for seat in (*range(players), None):
        _check_view(state, seat, rng, strays, kit)
    _check_narration(state, rng)
    must(state.to_dict() == before, "Looking at a position, or playing on a copy, changed it.")


def _check_listing(state: State, rng: Random) -> None:
    game, actions = state.game, state.legal_actions()
    listed = list(actions)
    must(bool(listed) == (state.to_act is not None), "Moves are listed just while a game goes on.")
    sizes = {len(actions), len(listed), len(set(listed)), len(set(map(str, listed)))}
    must(len(sizes) == 1, "A move is listed twice, or two moves have the same text.")
    outcomes = state.chance_outcomes()
    if state.to_act == CHANCE:
        odds = [share for _, share in outcomes]
        must([action for action, _ in outcomes] == listed, "Chance lists other moves than it has.")
        must(state.chance_key, "A roll or a draw needs a key.")
        must(min(odds) > 0 and math.isclose(sum(odds), 1), "The odds must be above 0, and make 1.")
    else:
        must(not outcomes and state.chance_key is None, "Chance has outcomes out of its turn.")
    for index in some(range(len(listed)), rng):
        action = actions[index]
        must(action == listed[index], "Indexing the moves and going through them disagree.")
        for text in (str(action), f"  {str(action).upper().replace(' ', '  ')} "):
            same = not state.why_not(text) and game.parse_action(text) == action
            must(same, f"The listed move '{action}' is refused, or is another, when typed.")
        checked, trusted = state.copy(), state.copy()
        same = checked.apply(action) == trusted.apply(action, trusted=True) and checked == trusted
        must(same, f"'{action}' plays in two ways from one position. Luck must be a roll's.")


def _check_refusals(state: State, rng: Random, strays: Sequence[Action], kit: Kit) -> None:
    game, listed = state.game, list(state.legal_actions())
    open_kinds = tuple(offer.kind for offer in state.open_actions())
    for offer in state.open_actions():
        must(offer.rule in game.rules, f"An open action names the unknown rule {offer.rule}.")
        must(not state.why_not(offer.example), f"The example '{offer.example}' is refused.")
        strays = [*strays, offer.example, kit.open_action(state, rng)]
    for action in strays:
        if refusal := state.why_not(action):
            must(action not in listed, f"'{action}' is listed, yet refused.")
            must(refusal.rule in game.rules, f"A refusal names the unknown rule {refusal.rule}.")
            must(refusal.reason, f"'{action}' is refused with no reason.")
            same = _raised(state, action) == (refusal.rule, refusal.reason)
            must(same, f"Playing '{action}' is not refused as why_not says.")
        else:
            must(action in listed or isinstance(action, open_kinds), f"'{action}' is not listed.")
            must(game.parse_action(str(action)) == action, f"'{action}' is another when typed.")
            state.copy().apply(action)


def _raised(state: State, action: Action) -> tuple[str, str] | None:
    try:
        state.apply(action)
    except IllegalAction as error:
        return error.rule, error.reason
    return None


def _check_round_trip(state: State, rng: Random, kit: Kit) -> None:
    data = state.to_dict()
    must(json.loads(json.dumps(data)) == data, "to_dict() is not plain JSON data.")
    twin = state.game.state_from_dict(data)
    lost = "A position that is saved and read again {}. Is all that it holds a declared field?"
    for name in vars(state).keys() - vars(twin).keys():
        must(name[0] == "_", f"{name} is not a declared field, so it would not be saved.")
    must(twin.to_dict() == data, lost.format("has other data"))
    one, other = ((s.to_act, s.prompt, s.scores(), list(s.legal_actions())) for s in (twin, state))
    must(one == other, lost.format("has another prompt, score or list of moves"))
    if state.to_act is not None:
        action, copy = random_action(state, rng, kit), state.copy()
        same = twin.apply(action) == copy.apply(action) and twin == copy
        must(same, lost.format(f"plays '{action}' otherwise"))


def _check_view(
    state: State, seat: int | None, rng: Random, strays: Sequence[Action], kit: Kit
) -> None:
    view, seed = state.view(seat), rng.random()
    json.dumps(view.to_dict())
    sample = view.sample(Random(seed))
    echo = sample.view(seat)
    one, other = ((each.to_dict(), each.prompt, each.scores()) for each in (echo, view))
    must(one == other, f"Seat {seat} can tell a sample of its view from the real position.")
    must(state.game.state_from_dict(sample.to_dict()) == sample, "A sample reads back otherwise.")
    must(kit.census(sample) == kit.census(state), "A sample has other components.")
    must(echo.sample(Random(seed)) == sample, "A sample depends on more than the view.")
    if seat is not None and seat == state.to_act:
        asked, real = (
            (each.prompt, list(each.legal_actions()), list(map(each.why_not, strays)))
            for each in (sample, state)
        )
        same = asked == real and list(view.legal_actions()) == real[1]
        must(same, f"What seat {seat} is asked, or may do, depends on more than its view.")
    elif state.to_act is not None:
        must(not view.legal_actions(), f"Seat {seat} has moves out of its turn.")


def _check_narration(state: State, rng: Random) -> None:
    """Two secret moves that leave a seat the same view must be told to it in the same words."""
    moves = some(state.legal_actions(), rng)[:2]
    futures = [state.copy() for _ in moves]
    logs = [future.apply(move) for future, move in zip(futures, moves, strict=True)]
    events = [event for log in logs for event in log]
    if len(moves) < 2 or any(event.unseals for event in events):
        return
    told_in_secret = any(event.audience is not None for event in events)
    may_show = any(secret.may_show(events) for secret in state.game.secrets)
    if not told_in_secret and (may_show or futures[0] == futures[1]):
        return
    for seat in (*range(state.game.options.players), None):
        if seat != state.to_act and futures[0].view(seat) == futures[1].view(seat):
            one, other = ([event for event in narrate(log, seat) if event] for log in logs)
            must(
                one == other,
                f"The log of seat {seat} tells which secret move was made: '{moves[0]}' or "
                f"'{moves[1]}'. Give a mod's rule secret=True, or a game's line kept=\"secret\". "
                "If it is meant to show, list the rule in shown_by.",
            )
