"""A game's strategy at some weights, and the file that holds those."""

import functools
import math
from collections.abc import Mapping, Sequence
from importlib import resources
from random import Random
from typing import Any

from pbgames import catalogue
from pbgames.bots.modded import under_mods
from pbgames.core.data import documents
from pbgames.core.data.files import MEGABYTE, FilePath, as_path, write_text
from pbgames.core.data.records import Record, checked
from pbgames.core.errors import Error, within
from pbgames.core.judging.strategy import Strategy, Weights
from pbgames.core.play.actions import Action
from pbgames.core.play.game import Game
from pbgames.core.play.view import View

FORMAT = "pbgames bot"
VERSION = 1
LARGEST_WEIGHT = 1e6


class _File(Record, frozen=True):
    game: str
    weights: dict[str, Any]
    summary: str = ""


class WeightedBot:
    """It plays any variant of one game. `train` and `open_bot` give one."""

    __name__ = "trained"
    gain: Any = None  # Over the bot that it was trained from. A file keeps only the `summary`.

    def __init__(self, game_id: str, weights: Weights, summary: str = "") -> None:
        self._game_id, self._weights, self.summary = game_id, weights, summary

    @property
    def weights(self) -> dict[str, float]:
        return self._weights.to_dict()

    def save(self, path: FilePath) -> None:
        """Write a JSON file, which `open_bot` reads."""
        data = {"game": self._game_id, "summary": self.summary, "weights": self.weights}
        write_text(path, documents.lay_out(FORMAT, VERSION, data, opened="weights"))

    def __call__(self, view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
        self._check_plays(view.game)
        if view.game.mods:
            return under_mods(self._decide, view, actions, rng)
        return self._decide(view, actions, rng)

    def _check_plays(self, game: Game) -> None:
        if game.id != self._game_id:
            raise Error(f"The bot {self.__name__} plays {self._game_id}, not {game.id}.")

    def _decide(self, view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
        return strategy_of(view.game).decide(view, actions, rng, self._weights)

    def __repr__(self) -> str:
        return self.summary or f"<A bot for {self._game_id}>"


def strategy_of(game: Game) -> Strategy:
    if game._strategy is None:
        raise Error(f"{game.title} has no bot with weights.")
    return game._strategy


def weights_from(game: Game, data: Mapping[str, Any]) -> Weights:
    """One that is left out is the heuristic's."""
    weights = checked(data, type(strategy_of(game).guess))
    for name, value in weights.to_dict().items():
        if not math.isfinite(value) or abs(value) > LARGEST_WEIGHT:
            raise Error(f"The weight {name} must be within a million of 0, not {value}.")
    return weights


def open_bot(path: FilePath) -> WeightedBot:
    """A bot that `bot.save` wrote. Reports name it after its file."""
    data = documents.read(path, FORMAT, VERSION, MEGABYTE)
    with within(str(path)):
        file = checked(data, _File)
        game = catalogue.load(file.game)
        with within("At weights"):
            bot = WeightedBot(game.id, weights_from(game, file.weights), file.summary)
    bot.__name__ = as_path(path).stem
    return bot


@functools.cache
def expert(package: str) -> WeightedBot:
    with resources.as_file(resources.files(package) / "bot/expert.json") as path:
        return open_bot(path)
