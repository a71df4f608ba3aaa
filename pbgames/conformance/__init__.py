"""The checks that every game passes. A game's own tests call `check(game)`."""

from pbgames.conformance.games import check
from pbgames.conformance.kit import Kit, Nonconforming

__all__ = ["Kit", "Nonconforming", "check"]
