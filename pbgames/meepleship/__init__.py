"""Meepleship from Mars. `pbgames.load("meepleship")` plays it; this gives a fight's odds."""

from pbgames.meepleship.rules.odds import clearing_chance

__all__ = ["clearing_chance"]
