"""What a mod's civ cards and techs gain, found by trying them."""

from collections.abc import Callable

from pbgames.core.judging.prices import marginal
from pbgames.core.judging.trials import Trial
from pbgames.planet_unknown.bot.prices import keep
from pbgames.planet_unknown.components.civ_cards import name_for_mods
from pbgames.planet_unknown.components.corporations.jump_drive import LETTERS
from pbgames.planet_unknown.position.state import Position


def card(state: Position, seat: int, number: int, trial: Callable[[], Trial]) -> float:
    """Apart from what holding it scores, which the bot asks of any card."""
    name = name_for_mods(number, state.game.pack.civ_cards[number])
    if not state.game._in_force.speaks_of("civ card", name):
        return 0.0

    def hold(after: Position) -> None:
        keep(after, seat, number)

    return trial().gain_from("civ card", name, hold) - marginal(state, seat, hold)


def tech(state: Position, seat: int, level: int, trial: Callable[[], Trial]) -> float:
    """What unlocking it gains, more than it would if the tech slept, and apart from its score."""
    corporation = state.players[seat].corporation
    name = corporation.techs[level - 1].tag
    if not state.game._in_force.speaks_of("tech", name):
        return 0.0

    def unlock(after: Position) -> None:
        player = after.players[seat]
        player.awake = None
        if corporation.charter.techs_from_track:
            steps = (step for step, levels in enumerate(corporation.levels) if level in levels)
            player.tracks["tech"] = next(steps)
        else:
            player.remember("techs", f"{player.memo.get('techs', '')}{LETTERS[level - 1]}")

    def unlock_asleep(after: Position) -> None:
        unlock(after)
        player = after.players[seat]
        player.awake = tuple(n for n in corporation.charter.unlocked(player) if n != level)

    gain = trial().gain_from("tech", name, unlock) - trial().gain_from("tech", "", unlock_asleep)
    return gain - marginal(state, seat, unlock) + marginal(state, seat, unlock_asleep)
