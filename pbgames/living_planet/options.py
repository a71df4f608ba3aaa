"""The options of Living Planet."""

import dataclasses
from collections.abc import Collection, Mapping
from typing import Any, Literal, Self, get_args

from pbgames.authoring import Error, Options, option
from pbgames.core.data.spelling import fold
from pbgames.core.errors import unknown
from pbgames.core.rulebook.options import Reader

Expansion = Literal["industria", "aquarius", "arboria"]
EXPANSIONS: tuple[str, ...] = get_args(Expansion)
SAGS = "sags"  # The scenario that starts with a draft.
PRINTED = (
    "base",
    "industria",
    "mad-max",
    "unpredictable-planet",
    "stock-market",
    "sol-e-ter",
    "maelstrom-zero",
)


def read_expansions(names: Any) -> tuple[str, ...]:
    if isinstance(names, str | Mapping) or not isinstance(names, Collection):
        raise Error(f"expansions must be a list, such as ['aquarius'] or [], not {names!r}.")
    owned = [spelt("expansion", name, EXPANSIONS) for name in names]
    return tuple(name for name in EXPANSIONS if name in owned)


def spelt(kind: str, name: object, known: Collection[str]) -> str:
    if fold(str(name)) not in known:
        raise Error(unknown(kind, name, known))
    return fold(str(name))


def _handicap(amounts: Any) -> tuple[int, ...]:
    if not isinstance(amounts, list | tuple) or any(n not in range(1000) for n in amounts):
        raise ValueError
    return tuple(map(int, amounts))


@dataclasses.dataclass(frozen=True, kw_only=True)
class LivingPlanetOptions(Options):
    players: int = option(2, range(1, 5), "How many play.", "setup.landing")
    scenario: str = option(
        "base", (*PRINTED, SAGS), "The planet, its set-up and ending.", "setup.scenario"
    )
    turns: int = option(
        0, range(61), "Turns to play. 0 leaves it to the scenario; 8 or 9 is short.", "end.turns"
    )
    negotiation: str = option(
        "scenario", ("scenario", "on", "off"), "Whether players may make deals.", "deal.offer"
    )
    actions_per_turn: int = option(2, range(1, 7), "Actions for each player's die.", "action.count")
    desert_landing: bool = option(
        False, (True, False), "Start on Industria's Desert Landing Zone.", "construct.desert"
    )
    all_cataclysms: bool = option(
        False, (True, False), "A player's die fires every matching cataclysm.", "cataclysm.choice"
    )
    end_when_exhausted: bool = option(
        False, (True, False), "The game also ends once a resource has vanished.", "end.exhausted"
    )
    max_rounds: int = option(
        100, range(1, 1001), "Stop an unfinished game after this turn.", "end.cap"
    )
    expansions: tuple[str, ...] = option(
        EXPANSIONS,
        Reader(read_expansions, "a list of expansions"),
        "The boxes that a SAGS draft may draw on.",
        "sags.base-only",
    )
    law_enforcement: bool = option(
        False, (True, False), "Rules conflicts are settled by auction.", "sags.law"
    )
    achievement: int = option(
        0, (0, *range(2, 13)), "The Famous Achievement rolled, or 0.", "campaign.achievement"
    )
    handicap: tuple[int, ...] = option(
        (),
        Reader(_handicap, "a list of whole numbers of MC, one for each seat"),
        "Each seat's extra starting money.",
        "setup.handicap",
    )

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """A pack may add scenarios, so it is the game that checks the scenario's name."""
        rest = dict(values)
        scenario = rest.pop("scenario", "base")
        if not isinstance(scenario, str):
            raise Error(f"The option scenario must be a name or a Scenario, not {scenario!r}.")
        return dataclasses.replace(super().from_dict(rest), scenario=scenario)
