"""One player's side of the table."""

import msgspec

from pbgames.planet_unknown.abilities import Ability
from pbgames.planet_unknown.corporation import Corporation
from pbgames.planet_unknown.planet import Planet
from pbgames.planet_unknown.tiles import Tile


class Player(msgspec.Struct):
    """`lifepods` and `meteorites` count those collected; `tracks` has each tracker's step."""

    planet: Planet
    corporation: Corporation
    tracks: dict[str, int]
    reserve_rovers: int
    lifepods: int = 0
    meteorites: int = 0
    stored_patches: int = 0
    milestones: tuple[int, ...] = ()  # The ranks of the civ cards still to be chosen.
    unplaced: tuple[Tile, ...] = ()
    stuck: bool = False  # Neither tile fitted in this round.

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return self.corporation.unlocked[self.tracks["tech"]]

    def at_top(self, track: str) -> bool:
        return self.tracks[track] == self.corporation.top[track]

    def copy(self) -> "Player":
        return msgspec.structs.replace(self, tracks=self.tracks.copy())
