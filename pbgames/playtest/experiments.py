"""The three experiments: one set of rules, two side by side, or a range of values."""

import itertools
import math
from collections.abc import Mapping
from typing import Any, Unpack

from pbgames.bots.playing import seat_bots, usual_bot
from pbgames.core.errors import Error, within
from pbgames.core.play.game import Game
from pbgames.playtest.levers import axes_of, label_of, varied
from pbgames.playtest.parcels import Seating
from pbgames.playtest.questions import questions_in
from pbgames.playtest.records import Results, Run
from pbgames.playtest.reports import Comparison, Report, Sweep
from pbgames.playtest.running import How, games_and_seed, names_of, session
from pbgames.playtest.settings import book_of, changes, setting_of, spelt

_MOST_VARIANTS = 400


def simulate(game: Game, /, **how: Unpack[How]) -> Report:
    """Let bots play `games` games, and measure them.

    Takes games=200, the game's own bots, seed=1, workers=1 (-1 for all cores), a Dask client,
    progress, an Event to cancel by, measures of your own, and a position to start from.
    Interrupting keeps the games that have finished.
    """
    check_games(game)
    results = _run("simulation", {game.title: game}, book_of(game), how)
    return Report(results, 0, game, how.get("bots"))


def compare(base: Game, variant: Game, /, **how: Unpack[How]) -> Comparison:
    """Play both on the same seeds, and measure what changes. Takes what `simulate` takes."""
    check_games(base, variant)
    results = _run("comparison", {"base": base, "variant": variant}, base, how)
    return Comparison(results, [base, variant], how.get("bots"))


def sweep(game: Game, values: Mapping[str, Any] | None = None, /, **given: Any) -> Sweep:
    """Play every combination of some options' or pack values, on the same seeds.

    As in `sweep(game, {"invasion.mars": [4, 6]}, actions_per_turn=[2, 3, 4], games=500)`. Also
    takes what `simulate` takes.
    """
    check_games(game)
    # An option that is called start or measures is swept, as any other is.
    own = {"start", "measures"} & game.options.describe().keys()
    how: Any = {name: given.pop(name) for name in How.__annotations__.keys() - own & given.keys()}
    axes = axes_of(game, {} if values is None else values)
    axes |= axes_of(game, given, How.__annotations__)
    if not axes:
        raise Error("A sweep takes one or more options, each with a list, such as players=[2, 3].")
    if (size := math.prod(map(len, axes.values()))) > _MOST_VARIANTS:
        raise Error(f"A sweep takes up to {_MOST_VARIANTS} variants, not {size}.")
    variants, places = {}, []
    for point in itertools.product(*axes.values()):
        chosen = dict(zip(axes, point, strict=True))
        if (label := label_of(chosen)) in variants:
            raise Error(f"The sweep has {label} twice. List each value once, with its own name.")
        with within(label):
            variants[label] = varied(game, chosen)
        places.append([value if isinstance(value, int) else spelt(value) for value in point])
    listed = list(variants.values())
    at = next((at for at, variant in enumerate(listed) if not changes(game, variant)), 0)
    results = _run("sweep", variants, listed[at], how, axes=list(axes), points=places, base=at)
    return Sweep(results, listed, how.get("bots"))


def check_games(*games: Game) -> None:
    for game in games:
        if not isinstance(game, Game):
            raise Error(f"Expected a game, as pbgames.load or game.variant gives, not {game!r}.")
        if game.id != games[0].id:
            raise Error(f"{games[0].title} and {game.title} are not variants of one game.")


def _run(kind: Any, variants: Mapping[str, Game], against: Game, how: How, **rest: Any) -> Results:
    games, seed = games_and_seed(how, How)
    bots, questions = how.get("bots", usual_bot(against)), questions_in(how)
    seatings = [Seating(game, seat_bots(game, bots), questions) for game in variants.values()]
    settings = [
        questions.put_to(game, setting_of(game, label, against)) for label, game in variants.items()
    ]
    with session(how, games) as playing:
        played = playing.play(seatings, seed, games)
    return Results(
        kind=kind,
        seed=seed,
        asked=games,
        bots=names_of(bots),
        stopped=playing.stopped,
        runs=[Run(setting, [rows[at] for rows in played]) for at, setting in enumerate(settings)],
        **rest,
    )
