"""Each game's kit for the conformance checks, and random play with it."""

import functools
import importlib

from pbgames.conformance import Kit, kit
from pbgames.conformance.kit import some

__all__ = ["checks_kit", "kit_of", "random_action", "some"]


def kit_of(game_id):
    return importlib.import_module(f"tests.conformance.kits.{game_id.replace('-', '_')}")


@functools.cache
def checks_kit(game_id):
    module = kit_of(game_id)
    return Kit(**{name: getattr(module, name) for name in Kit._fields if hasattr(module, name)})


def random_action(state, rng):
    return kit.random_action(state, rng, checks_kit(state.game.id))
