"""One player's planet and corporation board, with the pieces on them."""

from collections.abc import Mapping
from typing import Self

import msgspec

from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.corporation import Corporation
from pbgames.planet_unknown.components.planet import Planet


class PlayerBoards(msgspec.Struct):
    """`lifepods` and `meteorites` count those collected; `tracks` has each tracker's step."""

    planet: Planet
    corporation: Corporation
    tracks: dict[str, int]
    reserve_rovers: int
    lifepods: int = 0
    meteorites: int = 0
    awake: tuple[int, ...] | None = None  # If set, no other tech level works in this round.
    memo: Mapping[str, int | str] = {}

    @property
    def techs(self) -> tuple[Ability, ...]:
        """The corporation's own rule, and the techs that work now."""
        if self.awake is None and (by_step := self.corporation.by_tech_step):
            return by_step[self.tracks["tech"]]
        levels = self.corporation.charter.unlocked(self)
        if self.awake is not None:
            levels = tuple([level for level in levels if level in self.awake])
        return self.corporation.abilities(levels)

    def has(self, tech: type[Ability]) -> bool:
        return any(type(ability) is tech for ability in self.techs)

    def at_top(self, track: str) -> bool:
        return self.corporation.charter.at_top(self, track)

    def remember(self, key: str, value: int | str | None) -> None:
        """Note something for an ability, or with None forget it."""
        memo = {**self.memo, key: value}
        self.memo = {name: noted for name, noted in sorted(memo.items()) if noted is not None}

    def copy(self) -> Self:
        return msgspec.structs.replace(self, tracks=self.tracks.copy())
