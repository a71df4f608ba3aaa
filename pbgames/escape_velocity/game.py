"""Escape Velocity: the game that `pbgames.load` returns."""

import functools
from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from typing import Any

import msgspec

from pbgames.core.data.spelling import SmallLetters
from pbgames.core.errors import Error
from pbgames.core.play.actions import Readers
from pbgames.core.play.game import Game
from pbgames.core.words import count, series
from pbgames.escape_velocity.bot.heuristic import heuristic_bot
from pbgames.escape_velocity.components.effects import EFFECTS
from pbgames.escape_velocity.components.orbits import Drive, Space, orbits_of
from pbgames.escape_velocity.components.pack import DriveEntry, EscapeVelocityPack
from pbgames.escape_velocity.components.places import ASTEROIDS, DESTINATIONS, PLANETS
from pbgames.escape_velocity.options import EscapeVelocityOptions
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position import checks
from pbgames.escape_velocity.position.pieces import ACTION_CARDS, Player
from pbgames.escape_velocity.position.secrets import SECRETS
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import (
    abilities,
    auctions,
    building,
    draws,
    influence,
    launching,
    mining,
    movement,
    production,
    scoring,
    shuttles,
    trade,
)

_OPEN_SITES = DESTINATIONS[:-1]


class EscapeVelocity(Game):
    id = "escape-velocity"
    title = "Escape Velocity"
    package = "pbgames.escape_velocity"
    position_version = checks.VERSION
    position_type = checks.Data
    options_type = EscapeVelocityOptions
    pack_type = EscapeVelocityPack
    action_kinds = do.KINDS
    hooked = (
        abilities.standing,
        mining.mine_cost,
        building.development,
        building.site_refusal,
        launching.ticket,
        launching.fuel,
        launching.cargo_refusal,
        shuttles.price,
        trade.sale_price,
        trade.delivery_fee,
        movement.drive_steps,
        production.income,
        scoring.ending,
        scoring.stock_worth,
        scoring.mortgages,
    )
    secrets = SECRETS
    _speller = SmallLetters()
    bots = {"heuristic": heuristic_bot}  # noqa: RUF012 (a ClassVar of Game)

    options: EscapeVelocityOptions
    pack: EscapeVelocityPack

    def __init__(self, /, **settings: Any) -> None:
        super().__init__(**settings)
        options, pack = self.options, self.pack
        self.asteroids = ASTEROIDS if options.juno else ASTEROIDS[:-1]
        if options.players > len(self.asteroids):
            raise Error(f"A game for {options.players} needs a fifth asteroid: set juno to True.")
        if options.players > len(pack.companies):
            raise Error(f"A game for {options.players} needs as many companies in the pack.")
        self.locations = (*_OPEN_SITES, *self.asteroids)
        self.colonies_to_end = pack.counts.colonies_to_end + options.long_game
        self._lay_out_the_map()
        self.full_deck = draws.numbered(
            key for key, design in pack.equipment.items() for _ in range(design.copies)
        )
        # For each effect: the companies, and the designs, that give it.
        self.givers = {
            effect: (
                {key: card for key, card in pack.companies.items() if card.effects.get(effect)},
                {key: card for key, card in pack.equipment.items() if card.effects.get(effect)},
            )
            for effect in EFFECTS
        }
        self.fuel_aids = {key for effect in launching.FUEL_AIDS for key in self.givers[effect][1]}
        self.surveys = [do.Survey(location) for location in self.locations if location != "earth"]
        self.subsidy_spots = {name: self._spots(name) for name in DESTINATIONS}
        self.known_yards: dict[Hashable, list[tuple[int, str, bool]]] = {}

    def _lay_out_the_map(self) -> None:
        entry, track = self.pack.orbits, self.pack.track
        self.orbits = orbits_of(entry.rings, entry.mars)
        self.first_sky = {planet: Space(getattr(entry, planet), 0) for planet in PLANETS}
        size, rocks = entry.rings[entry.belt], len(self.asteroids)
        for index, name in enumerate(self.asteroids):
            self.first_sky[name] = Space(entry.belt, (2 * index * size + rocks) // (2 * rocks))
        self.riders = [
            [body for body, space in self.first_sky.items() if space.ring == ring]
            for ring in range(len(entry.rings))
        ]
        tow = track.tow * self.options.fusion_tow
        self.drives = {
            key: Drive(
                drive.move, drive.slow_beyond_mars, drive.earth_gap, tow * bool(drive.earth_gap)
            )
            for key in track.drives
            for drive in [self.pack.drives[key]]
        }

    def _spots(self, name: str) -> tuple[do.Subsidize, list[do.Subsidize], list[do.Subsidize]]:
        entry = self.pack.destinations[name]
        return (
            do.Subsidize(name, "colonist"),
            [do.Subsidize(name, "colony", rung + 1) for rung in range(len(entry.tickets))],
            [do.Subsidize(name, "market", rung + 1) for rung in range(len(entry.market))],
        )

    def sites(self, claim: str | None) -> tuple[str, ...]:
        """Where a player with this claim may mine, buy, store and build."""
        return (*_OPEN_SITES, claim) if claim else _OPEN_SITES

    def name_of(self, design: str) -> str:
        return self.pack.equipment[design].name

    def gives_locally(self, player: Player, effect: str) -> bool:
        """Whether a player has more of an effect at some locations than at others."""
        companies, designs = self.givers[effect]
        if player.company in companies and companies[player.company].at:
            return True
        return any(
            key in designs and designs[key].here for key, _ in player.equipment + player.borrowed
        )

    @functools.cached_property
    def components(self) -> dict[str, Counter[str]]:
        return checks.census(self.initial_state())

    @functools.cached_property
    def vocabulary(self) -> dict[str, tuple[str, Collection[object]]]:
        """For each field of an action: what it names, and the values that exist."""
        fleet = range(1, self.pack.counts.shuttles + 1)
        return {
            **dict.fromkeys(("first", "second"), ("action card", ACTION_CARDS)),
            "destination": ("destination", DESTINATIONS),
            "cube": ("cube", DESTINATIONS),
            "colonist": ("colonist", ("", *DESTINATIONS)),
            "spot": ("subsidy spot", influence.SPOTS),
            "location": ("location", self.locations),
            "store": ("place for cubes", (*self.locations, "orbit")),
            "asteroid": ("asteroid", self.asteroids),
            "design": ("equipment", self.pack.equipment),
            "drive": ("drive", self.drives),
            "shuttle": ("shuttle", fleet),
            "source": ("shuttle", (0, *fleet)),
            "player": ("player", range(1, self.options.players + 1)),
            "space": ("space", self.orbits.bit),
        }

    def initial_state(self) -> Position:
        return Position(self)

    def _state_from_dict(self, fields: dict[str, Any], version: int) -> Position:
        state = Position(self)
        checks.read(state, fields)
        return state

    def _readers(self) -> Readers:
        return {Space: Space.read, do.Terms: do.Terms.read}

    def _figures(self) -> dict[str, object]:
        pack = self.pack
        drives = [pack.drives[key] for key in self.drives]
        towed = f"pays {pack.track.tow} of its steps for any step that starts or ends"
        gaps = sorted({drive.earth_gap for drive in drives if drive.earth_gap}) or [0]
        evs = series(f"{name.title()} {pack.destinations[name].ev}" for name in DESTINATIONS)
        printed = all(entry.basis in ("book", "public") for entry in pack.destinations.values())
        return {
            **super()._figures(),
            **msgspec.structs.asdict(pack.money),
            **msgspec.structs.asdict(pack.counts),
            "colonies_to_end": self.colonies_to_end,
            "most_issued": auctions.MOST_ISSUED,
            "track": ", ".join(drive.name for drive in drives),
            "first_drive": pack.drives[pack.track.start].name,
            "moves": series(f"{drive.name} {drive.move}" for drive in drives),
            "evs": f"{'The' if printed else 'Our stand-in: the'} EVs are {evs}.",
            "sails": _any_of(drive for drive in drives if drive.slow_beyond_mars),
            "fusions": _any_of(drive for drive in drives if drive.earth_gap),
            "earth_gap": series([*gaps[:-1], count(gaps[-1], "space")], "or"),
            "least_bid": max(pack.money.stock_sale, 1),
            "near_earth": towed if self.options.fusion_tow else "may not start or end any step",
        }


def _any_of(drives: Iterable[DriveEntry]) -> str:
    """The subject of a rule that limits some drives."""
    names = series((drive.name for drive in drives), "or")
    return (
        f"A shuttle with the {names}" if names else "A drive with this limit (the track has none)"
    )
