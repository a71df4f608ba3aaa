"""Planet Unknown: the game that `pbgames.load` returns."""

from collections.abc import Iterable
from random import Random
from typing import get_args

import msgspec

from pbgames.authoring import Action, Result, require
from pbgames.core.play.actions import Readers
from pbgames.core.rulebook.rules import Rules
from pbgames.planet_unknown.bot.heuristic import heuristic_bot
from pbgames.planet_unknown.bot.strategy import STRATEGY
from pbgames.planet_unknown.components.abilities import NewTech
from pbgames.planet_unknown.components.box import (
    PRIVATE_HAND,
    SOLO_HAND,
    TWO_PLAYER_OBJECTIVES,
    Box,
)
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.pack import TECHS, PlanetUnknownPack
from pbgames.planet_unknown.components.planet_rules import PlanetRule
from pbgames.planet_unknown.components.terrain import Track, read_track
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.options import PlanetUnknownOptions
from pbgames.planet_unknown.position import actions, checks
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import (
    naming,
    patches,
    placing,
    resources,
    rounds,
    rovers,
    scoring,
)
from pbgames.planet_unknown.rules.mod_components import KINDS, tech_rules
from pbgames.planet_unknown.rules.secrets import SECRETS, imagine_turns
from pbgames.planet_unknown.rules.subjects import PlanetUnknownSubjects
from pbgames.planet_unknown.rules.verbs import Verbs


class PlanetUnknown(Box):
    id = "planet-unknown"
    title = "Planet Unknown"
    package = "pbgames.planet_unknown"
    position = Position
    steps = rounds.STEPS
    options_type = PlanetUnknownOptions
    pack_type = PlanetUnknownPack
    action_kinds = actions.KINDS
    hooked = (
        placing.tile_refusal,
        patches.patch_refusal,
        resources.water_steps,
        resources.energy_tracks,
        rovers.track_movement,
        rovers.step_refusal,
        rounds.round_ends_game,
        *scoring.PARTS.values(),
    )
    secrets = SECRETS
    _verbs = Verbs
    _component_kinds = KINDS
    bots = {"heuristic": heuristic_bot}  # noqa: RUF012 (a ClassVar of Game)
    _strategy = STRATEGY
    _subjects = PlanetUnknownSubjects()

    def begin(self, state: Position) -> None:
        rounds.take_up(state)

    def resume(self, state: Position) -> None:
        checks.check(state)
        rounds.take_up(state)
        dealt = state.phase == "setup" and len(state.agenda) == 1
        require(not dealt, "The set-up is complete, so the phase must be a later one.")

    def breakdown(self, state: Position) -> Iterable[dict[str, int]]:
        return scoring.breakdown(state)

    def ends_at_once(self, state: Position) -> bool:
        return False  # Stored patches and End Game cards are still to be played.

    def finish(self, state: Position) -> None:
        if state.phase != "over":
            state.phase = "over"
            scoring.narrate(state)

    def result(self, state: Position) -> Result:
        return scoring.result(state)

    def imagine_turns(self, state: Position, seat: int | None, rng: Random) -> None:
        imagine_turns(state, seat, rng)

    def _move_name(self, position: Position, action: Action) -> str:
        if name := naming.move_name(position, action):
            return name
        return naming.with_tiles_named(position, super()._move_name(position, action))

    def _readers(self) -> Readers:
        return {Square: Square.read, Tile: self.components.tile, Track: read_track}

    def _book(self) -> Rules:
        book = super()._book()
        return Rules(book | tech_rules(self, book))

    def _figures(self) -> dict[str, object]:
        # Where an ability is on several boards, the numbers of one that is in play are shown.
        parts = self.components
        abilities = [
            *(kind() for kind in (*TECHS, *get_args(PlanetRule))),
            *(t for firm in (*parts.corporations.values(), *self.corporations) for t in firm.techs),
            *(a for board in (*parts.planets.values(), *self.planets) for a in board.abilities),
        ]
        flips = self.options.flip_tiles
        return {
            **super()._figures(),
            **msgspec.structs.asdict(self.pack.medals),
            "civ_cards_per_rank": self.civ_cards_per_rank,
            "two_player_objectives": TWO_PLAYER_OBJECTIVES,
            "stack_size": len(self.components.station.stacks[0]),
            "flipping": "and may be flipped over" if flips else "but may not be flipped over",
            "private_hand": PRIVATE_HAND,
            "solo_hand": SOLO_HAND,
            "event_deck": self.pack.event_deck,
            "solo": self.pack.solo,
            **{a.tag.replace("-", "_"): a for a in abilities if not isinstance(a, NewTech)},
        }
