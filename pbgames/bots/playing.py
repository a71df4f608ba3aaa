"""Letting bots take the decisions of a match."""

from collections.abc import Sequence
from random import Random

from pbgames.bots.roster import get_bot
from pbgames.core.actions import Action
from pbgames.core.chance import CHANCE, stable_hash
from pbgames.core.errors import Error
from pbgames.core.game import Bot
from pbgames.core.history import Node
from pbgames.core.match import Match

# Free actions can repeat for ever. No real round comes near this many decisions.
ROUND_BUDGET = 5_000


def decide(bot: Bot, node: Node, seed: int) -> Action:
    """The bot's choice at a step, from its seat's view.

    Its luck is apart from the game's, and is the same each time the step is reached.
    """
    state = node.state
    rng = Random(stable_hash(seed, "bot", node.depth))
    return bot(state.view(state.to_act), state.legal_actions(), rng)


def play_out(
    match: Match, bots: str | Bot | Sequence[str | Bot] = "heuristic", *, rounds: int | None = None
) -> None:
    """Let one bot, or one for each seat, play to the end or for so many `rounds` more."""
    players = match.game.options.players
    named = bots if isinstance(bots, Sequence) and not isinstance(bots, str) else [bots] * players
    if len(named) != players:
        raise Error(f"A game for {players} needs one bot, or {players} bots, not {len(named)}.")
    if rounds is not None and (not isinstance(rounds, int) or rounds < 0):
        raise Error(f"rounds must be a whole number from 0, not {rounds!r}.")
    seated = [get_bot(match.game, bot) for bot in named]
    first = round_start = match.node
    while (seat := match.node.to_act) is not None:
        if rounds is not None and match.node.round >= first.round + rounds:
            return
        if match.node.round != round_start.round:
            round_start = match.node
        if match.node.depth - round_start.depth >= ROUND_BUDGET:
            raise Error(
                f"Round {match.node.round} has stalled: {ROUND_BUDGET} decisions did not end it. "
                "The match stands at that moment."
            )
        if seat == CHANCE:
            match.roll()
        else:
            match.play(decide(seated[seat], match.node, match.seed))
