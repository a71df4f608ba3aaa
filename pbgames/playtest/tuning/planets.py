"""Finding SAGS planets on which a given group has close, fair games."""

from collections.abc import Mapping
from typing import Any, Unpack

from pbgames.core.arguments import whole
from pbgames.core.errors import Error
from pbgames.core.play.chance import stable_hash
from pbgames.core.play.game import Game
from pbgames.core.play.state import State
from pbgames.playtest.experiments import check_games
from pbgames.playtest.running import How, games_and_seed
from pbgames.playtest.summaries import Line
from pbgames.playtest.tuning.tunings import Tuning, tune

GAMES = 2000
_GAMES_EACH = 40  # Of the whole budget, for each planet that is drawn.
_FAIR = 0.1  # How far from an even share of the wins a seat may be.
_CLOSE, _OFTEN = (
    0.2,
    0.5,
)  # The runner-up is within a fifth of the winner's score in half the games.


def find_planets(
    game: Game,
    /,
    *,
    planets: int | None = None,
    targets: Mapping[str, Any] | None = None,
    **how: Unpack[How],
) -> Tuning:
    """Draft some SAGS `planets` at random, and look among them for a close and fair one.

    `bots` is the group, such as ["expert", "novice"]. The game gives the number of players, the
    expansions, the pack and the mods. The rest is as for `tune`.
    """
    from pbgames.living_planet import Blueprint

    check_games(game)
    if game.id != "living-planet" or game.options.players < 2:
        raise Error("Planets are found for a game of Living Planet with 2 to 4 players.")
    how["games"], seed = games_and_seed(how, How, GAMES)
    usual = min(max(2, how["games"] // _GAMES_EACH), 200)
    planets = usual if planets is None else whole("planets", planets, least=1)
    if planets > 2 * usual:
        raise Error(f"With {how['games']} games, planets may be up to {2 * usual}, not {planets}.")
    options: Any = game.options
    box: Any = {
        "pack": game._own_pack,
        "mods": game.mods,
        "law_enforcement": options.law_enforcement,
    }
    drafted = [
        Blueprint.generate(options.players, options.expansions, seed=stable_hash(seed, at), **box)
        for at in range(planets)
    ]
    scenarios = [
        each.code or each.changed(name=f"Planet {at}") for at, each in enumerate(drafted, 1)
    ]
    even = 1 / options.players
    fair = {"wins by seat": (even - _FAIR, even + _FAIR), "close games": (_OFTEN, None)}
    if isinstance(own := how.get("measures") or {}, Mapping):
        how["measures"] = {"close games": is_close, **own}
    found = tune(game, {"scenario": scenarios}, fair if targets is None else targets, **how)
    titles = drafted[scenarios.index(found.values["scenario"])].titles()
    found._about = [Line("text", f"Its conditions: {'; '.join(titles)}.")]
    return found


def is_close(state: State) -> bool:
    """A game in which nobody scores is no contest, and does not count as close."""
    best, second = sorted(state.scores(), reverse=True)[:2]
    return best > 0 and best - second <= _CLOSE * best
