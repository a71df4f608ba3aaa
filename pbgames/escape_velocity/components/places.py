"""The names of places. A cube or a colonist is named after the destination whose colour it has."""

import functools

PLANETS = ("mercury", "venus", "earth", "mars")
ASTEROIDS = ("ceres", "vesta", "pallas", "hygiea", "juno")
DESTINATIONS = ("mercury", "venus", "earth", "moon", "mars", "belt")
SUBSIDY_SPOTS = ("colonist", "colony", "market")

# The market, colony and planet card that serve each location.
DESTINATION_OF = {name: name for name in DESTINATIONS[:-1]} | dict.fromkeys(ASTEROIDS, "belt")
# The body that a shuttle orbits when it is above each location.
BODY_OF = {name: name for name in DESTINATION_OF} | {"moon": "earth"}
# The locations below each body's orbit.
BELOW = {body: (body,) for body in (*PLANETS, *ASTEROIDS)} | {"earth": ("earth", "moon")}

# As a sentence names them.
THE = {name: name.title() for name in DESTINATION_OF} | {"moon": "the Moon", "belt": "the Belt"}


@functools.lru_cache(256)
def a(destination: str, noun: str) -> str:
    """'a Mars cube', 'an Earth cube'."""
    return f"{'an' if destination == 'earth' else 'a'} {destination.title()} {noun}"
