"""The checks that a ship can be finished by this many players, under these options."""

import math

from pbgames.authoring import Error, count
from pbgames.meepleship.components.box import Box

# With one of these overridden, the pack no longer says how much Tech can be had, or is needed.
_TECH_RULES = {"move.adjacent", "move.lock", "roll.meeples", "fight.tech", "board.saucer"}


def check(game: Box) -> None:
    ship, options = game.ship, game.options
    timers = game.timers_each * options.players
    if len(ship.timer_rooms) < timers and "activate.room" not in game.overrides:
        raise Error(
            f"A game for {options.players} needs {count(timers, 'Named Room')} for its timers, "
            f"not counting {ship.titles[ship.start]}. This ship has {len(ship.timer_rooms)}."
        )
    if _TECH_RULES.isdisjoint(game.overrides):
        most = _most_tech_at_bay(game)
        if most < options.tech_to_board:
            raise Error(
                f"Boarding needs {options.tech_to_board} Tech, but after paying for locks an "
                f"Enforcer can bring at most {most} to {ship.titles[ship.bay]}. Add Tech or "
                "Meeple Roll symbols, remove locks, or lower tech_to_board."
            )


def _most_tech_at_bay(game: Box) -> int:
    """The most that one Enforcer could bring to the Bay with perfect luck, up to what is needed.

    Every cache is granted at the start, so this may be too high, and refuses no ship for a detour.
    """
    ship, pack, needed = game.ship, game.pack, game.options.tech_to_board
    prize = max(pack.tech.clear, pack.tech.slaughter)
    teleports = ship.searchable and pack.deck.copies.get("teleport")
    lock = 0 if teleports else pack.tech.lock
    caches = sum(area.tech for area in ship.areas.values())
    # Enough from anywhere: a step has two locks at most.
    plenty = needed + 2 * lock * len(ship.areas)
    best = {ship.start: pack.tech.start + caches + prize * _alert_fights(game)}
    waiting = {ship.start}
    while waiting and best.get(ship.bay, -1) < needed:
        here = waiting.pop()
        for area, locks in ship.exits[here].items():
            won = prize if area in ship.hunting else 0
            tech = min(plenty, max(0, best[here] - locks * lock) + won)
            if tech > best.get(area, -1):
                best[area] = tech
                waiting.add(area)
    return min(needed, best[ship.bay])


def _alert_fights(game: Box) -> int:
    """How many areas Red Alerts can fill before Earth falls."""
    ship, invasion = game.ship, game.pack.invasion
    clocked = game.options.invasion_clock or "invasion.clock" in game.overrides
    if not (ship.hunting or clocked):
        return 0  # With no Fight to fail, nothing ever reaches Mars.
    waves = math.ceil(game.options.earth_limit / (invasion.saucers + invasion.reinforcements))
    return (waves * invasion.saucers - game.filled_saucers - 1) * len(ship.alerts)
