"""Planet Unknown: the game that `pbgames.load` returns."""

from collections.abc import Sequence
from typing import Any, get_args

import msgspec

from pbgames.core.errors import Error
from pbgames.core.play.actions import Readers
from pbgames.core.play.game import Game
from pbgames.planet_unknown.bot.heuristic import heuristic_bot
from pbgames.planet_unknown.components import plugins
from pbgames.planet_unknown.components.event_deck import EventDeck
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.pack import PlanetUnknownPack
from pbgames.planet_unknown.components.planets import PlanetRule
from pbgames.planet_unknown.components.terrain import Track, read_track
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.components.unpacking import components_of
from pbgames.planet_unknown.options import PlanetUnknownOptions
from pbgames.planet_unknown.position import actions
from pbgames.planet_unknown.position import stored as positions
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import patches, placing, resources, rounds, rovers, scoring
from pbgames.planet_unknown.rules.secrets import SECRETS

TWO_PLAYER_OBJECTIVES = 3
PRIVATE_HAND, SOLO_HAND = 2, 4


class PlanetUnknown(Game):
    id = "planet-unknown"
    title = "Planet Unknown"
    package = "pbgames.planet_unknown"
    position_version = positions.VERSION
    position_type = positions.Data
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
    bots = {"heuristic": heuristic_bot}  # noqa: RUF012 (a ClassVar of Game)

    options: PlanetUnknownOptions
    pack: PlanetUnknownPack

    def __init__(self, /, **settings: Any) -> None:
        super().__init__(**settings)
        players = self.options.players
        self.components = components_of(self.pack)
        self.civ_cards_per_rank = players + self.options.spare_civ_cards
        self.solo = players == 1
        if self.options.two_player_variant and players != 2:
            raise Error(f"two_player_variant is for 2 players, not {players}.")
        self.clockwork = self.solo or self.options.two_player_variant
        self.planets = [self.components.planet(id) for id in self._by_seat("planets")]
        self.corporations = [
            self.components.corporation(id) for id in self._by_seat("corporations")
        ]
        self.event_deck = EventDeck(self.options, self.pack)
        # How many objective cards each player is dealt, to choose private ones from.
        self.private_hand = (
            SOLO_HAND if self.solo else PRIVATE_HAND * self.options.private_objectives
        )
        deck = self.event_deck.cards if self.event_deck.size else ()
        dealt_by_event = any(self.pack.events[card].rule == "event.objective" for card in deck)
        self.scores_private = bool(self.private_hand) or dealt_by_event
        # The two seats that compete for each neighbour objective.
        ring = [(seat, (seat + 1) % players) for seat in range(players)]
        self.rivals = {1: [], 2: [(0, 1)] * TWO_PLAYER_OBJECTIVES}.get(players, ring)
        if len(self.pack.objectives) < (needed := len(self.rivals) + self.private_hand * players):
            raise Error(f"This game needs {needed} objectives in the pack.")
        if players not in self.pack.station.seats:
            raise Error(f"A game for {players} needs station.seats.{players} in the pack.")
        self.places: tuple[int, ...] = self.pack.station.seats[players]

    def _by_seat(self, option: str) -> Sequence[str]:
        ids, players = getattr(self.options, option), self.options.players
        if isinstance(ids, str):
            return [ids] * players
        if len(ids) != players:
            raise Error(
                f"{option} lists {len(ids)}, but players is {players}: give one for each seat."
            )
        return list(ids)

    def initial_state(self) -> Position:
        return Position(self)

    def _state_from_dict(self, fields: dict[str, Any], version: int) -> Position:
        state = Position(self)
        positions.read(state, fields)
        return state

    def _readers(self) -> Readers:
        return {Square: Square.read, Tile: self.components.tile, Track: read_track}

    def _figures(self) -> dict[str, object]:
        # Where an ability is on several boards, the numbers of one that is in play are shown.
        parts = self.components
        abilities = [
            *(kind() for kind in (*plugins.TECHS, *get_args(PlanetRule))),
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
            **{ability.tag.replace("-", "_"): ability for ability in abilities},
        }
