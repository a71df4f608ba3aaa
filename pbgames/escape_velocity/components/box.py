"""The components as they are laid out for one set of options."""

import functools
from collections.abc import Collection, Hashable
from typing import Any

from pbgames.authoring import Engine, Error
from pbgames.escape_velocity.components.bearings import space_names
from pbgames.escape_velocity.components.cards import ACTION_CARDS, numbered
from pbgames.escape_velocity.components.effects import EFFECTS, FUEL_AIDS
from pbgames.escape_velocity.components.orbits import Drive, Sky, Space, orbits_of
from pbgames.escape_velocity.components.pack import EscapeVelocityPack
from pbgames.escape_velocity.components.places import (
    ASTEROIDS,
    DESTINATIONS,
    PLANETS,
    SUBSIDY_SPOTS,
    THE,
)
from pbgames.escape_velocity.options import EscapeVelocityOptions

_OPEN_SITES = DESTINATIONS[:-1]


class Box(Engine):
    """All that a position and the rules know of their game."""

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
        self._lay_out_the_action_cards()
        self.full_deck = numbered(
            key for key, design in pack.equipment.items() for _ in range(design.copies)
        )
        self.planet_cards = tuple(
            name for name, entry in pack.destinations.items() for _ in range(entry.planet_cards)
        )
        # For each effect: the companies, and the designs, that give it.
        self.givers = {
            effect: (
                {key: card for key, card in pack.companies.items() if card.effects.get(effect)},
                {key: card for key, card in pack.equipment.items() if card.effects.get(effect)},
            )
            for effect in EFFECTS
        }
        self.fuel_aids = {key for effect in FUEL_AIDS for key in self.givers[effect][1]}
        self.answers: dict[Hashable, Any] = {}  # Of the rules that are `remembered`.

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"answers": {}}  # They are not worth sending to another process.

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
        self.drives: dict[str, Drive] = {}
        for key in track.drives:
            drive = self.pack.drives[key]
            tow = track.tow if self.options.fusion_tow and drive.earth_gap else 0
            self.drives[key] = Drive(drive.move, drive.slow_beyond_mars, drive.earth_gap, tow)

    def _lay_out_the_action_cards(self) -> None:
        self.action_cards: dict[str, str] = {}  # Their names by id, in the order of play.
        added = self.pack.action_cards
        for card in (*ACTION_CARDS, ""):
            self.action_cards |= {key: new.name for key, new in added.items() if new.before == card}
            if card:
                self.action_cards[card] = ACTION_CARDS[card]

    def sites(self, claim: str | None) -> tuple[str, ...]:
        """Where a player with this claim may mine, buy, store and build."""
        return (*_OPEN_SITES, claim) if claim else _OPEN_SITES

    @functools.cached_property
    def space_names(self) -> dict[Space, str]:
        entry = self.pack.orbits
        return space_names(entry.rings, {body: getattr(entry, body) for body in (*PLANETS, "belt")})

    def place_name(self, space: Space, sky: Sky) -> str:
        """A space goes by the name of the body that is on it, if there is one."""
        for body in self.riders[space.ring]:
            if sky[body] == space:
                return f"orbit round {THE[body]}"
        return self.space_names[space]

    def name_of(self, design: str) -> str:
        return self.pack.equipment[design].name

    def text_of(self, design: str) -> str:
        added = self._in_force.added_text("equipment", design)
        return f"{self.pack.equipment[design].text} {added}".strip()

    @functools.cached_property
    def vocabulary(self) -> dict[str, tuple[str, Collection[object]]]:
        """For each field of an action: what it names, and the values that exist."""
        fleet = range(1, self.pack.counts.shuttles + 1)
        return {
            **dict.fromkeys(("first", "second"), ("action card", self.action_cards)),
            "destination": ("destination", DESTINATIONS),
            "cube": ("cube", DESTINATIONS),
            "colonist": ("colonist", ("", *DESTINATIONS)),
            "spot": ("subsidy spot", SUBSIDY_SPOTS),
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
