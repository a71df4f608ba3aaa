"""Hexagons and a scenario for scenes with Aquarius and Arboria."""

import pbgames
from tests.living_planet import scenes

TYPES = ("geyser", "earthquake", "tornado", "tidal-wave", "wildfire", "flood")


def shore(kind):
    """A red 3 strikes it. Its squares: 1 coast, 2 sea, 3 desert, 4 mountain."""
    terrains = zip(scenes.CORNERS, ("coast", "sea", "desert", "mountain"), strict=False)
    squares = [{"at": at, "terrain": t, "resources": scenes.RESOURCES} for at, t in terrains]
    return {**scenes.open_land(kind, [kind, "red", 3]), "edges": "SSDDDD", "squares": squares}


HEXAGONS = {**scenes.PACK["hexagons"], **{kind: shore(kind) for kind in (*TYPES, "eruption")}}
PACK = pbgames.load("living-planet", pack={"hexagons": HEXAGONS}).pack
EVERYTHING = {
    "name": "Everything",
    "supply": {
        "resources": [*scenes.RESOURCES, "wood"],
        "buildings": ["base", "industria", "aquarius", "arboria"],
        "pipelines": True,
    },
    "hex_deck": {"hexagons": ["base", "aquarius", "arboria"]},
}


def planet(**options):
    return pbgames.load("living-planet", scenario=EVERYTHING, pack=PACK, **options)


# A09 has land towards the Landing Zone's left. Beyond it lie an island and the Whirlpool.
COAST = {"a09": (-1, 0), "a01": (-2, 0), "whirlpool": (-1, -1)}


def at_sea(*buildings, hexagons=COAST, **more):
    return scenes.scene(*buildings, game=planet(), hexagons=hexagons, **more)
