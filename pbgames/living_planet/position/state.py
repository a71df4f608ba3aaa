"""A position in Living Planet."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from pbgames.core.play.actions import Action, OpenAction
from pbgames.core.play.chance import CHANCE, Chance, Deck
from pbgames.core.play.events import Event
from pbgames.core.play.state import Result, State
from pbgames.core.rulebook.rules import Refusal
from pbgames.living_planet.components.pack import COLOURS, FACES
from pbgames.living_planet.components.pieces import MONEY, Building, Unit
from pbgames.living_planet.components.sags.blueprint import Blueprint
from pbgames.living_planet.position import hiding
from pbgames.living_planet.position import stored as positions
from pbgames.living_planet.position.actions import Offer
from pbgames.living_planet.rules import asides, deals, scoring, turns
from pbgames.living_planet.rules.achievements import Fame
from pbgames.living_planet.rules.sags import draft, law
from pbgames.living_planet.rules.setup import landing
from pbgames.living_planet.rules.steps import STEPS, Task

if TYPE_CHECKING:
    from pbgames.living_planet.components.setup import Setup
    from pbgames.living_planet.game import LivingPlanet

Phase: TypeAlias = Literal[
    "setup", "cards", "order", "production", "actions", "cataclysm", "exhaustion", "over"
]


class Position(State):
    """Copies share whatever is replaced rather than changed: the map, the buildings, the decks."""

    game: LivingPlanet

    def __init__(self, game: LivingPlanet) -> None:
        super().__init__(game)
        self.reset(game.setup)

    def reset(self, setup: Setup) -> None:
        """An empty table for a scenario, which need not be the game's."""
        game = self.game
        self.setup = setup
        self.seats = range(setup.players)
        self.round = 1
        self.phase: Phase = "setup"
        self.leader = 0
        self.ending: str | None = None  # Set as soon as the end is certain.
        self.stack: list[Task] = []
        # The map.
        self.planet = setup.landing
        self.hex_deck = Deck(setup.hex_deck)
        self.landing = tuple(setup.landing.tiles)
        self.spare_squares: tuple[str, ...] | None = None  # Those that stay empty on the Desert.
        self.removed: tuple[str, ...] = ()  # Drawn at set-up, to leave the Hex Deck.
        self.discoveries: tuple[int, ...] = ()  # The seat that found each Special Location.
        self.buildings: dict[str, Building] = {}  # By site, in the order of their names.
        self.chips: dict[str, int] = {}
        self.units: list[dict[str, Unit]] = [{} for _ in self.seats]
        self.pipelines: tuple[tuple[str, str], ...] = ()
        self.salt: dict[str, int] = {}
        self.occupants: dict[str, tuple[int, str]] = {}  # These two follow from chips and units.
        self.control: dict[str, int] = {}
        # Money and resources: "mc" is a key of each screen and of the pool, where it is the bank.
        self.pool = {MONEY: setup.money, **setup.stock}
        self.screens = [dict.fromkeys(self.pool, 0) for _ in self.seats]
        self.hidden: tuple[int, ...] = ()  # In a view, the seats whose screens read as empty.
        self.exhausted: tuple[str, ...] = ()
        self.large_coins: tuple[int, ...] = ()  # The seat that holds each.
        self.fate: tuple[int, ...] = ()  # The seats that hold a token.
        # The Stock Market.
        self.prices = {
            r: setup.locked.get(r, max(game.pack.resources[r].price, setup.lowest_price))
            for r in setup.resources
        }
        self.past_prices: tuple[tuple[int, ...], ...] = ()  # As each turn began.
        self.crashes: tuple[tuple[int, str], ...] = ()  # Turn and resource.
        self.market_deck = Deck(tuple(sorted(setup.cards)))
        self.discards: tuple[str, ...] = ()
        # The turn. Hands and dice are by colour, so they include the neutral ones.
        self.hands: list[tuple[int, ...]] = [FACES] * len(COLOURS)
        self.chosen: tuple[int, ...] = ()  # Face down, by seat. A view has 0 for the others'.
        self.dice = [0] * len(COLOURS)
        self.order: tuple[int, ...] = ()
        self.resolved = 0  # How many dice have finished.
        self.effects: dict[int, int] = {}  # By seat, the Leader effects that are still unused.
        self.doubled: tuple[str, ...] = ()
        # The die being resolved.
        self.taken: tuple[str, ...] = ()
        self.free_pipeline_used = False
        self.travelled: tuple[str, ...] = ()
        self.fuelled: tuple[str, ...] = ()
        self.drawn_hexagons: tuple[str, ...] = ()
        self.drawn_cards: tuple[str, ...] = ()
        self.traded: tuple[tuple[str, int], ...] = ()
        self.fired: tuple[str, ...] = ()
        self.offer: tuple[int, Offer] | None = None
        # SAGS and campaigns.
        self.draft: draft.Draft | None = None
        self.law = law.Law()
        self.fame = Fame()

    def begin(self) -> None:
        landing.begin(self)
        self.carry_on()

    # Reading.

    @property
    def task(self) -> Task:
        return self.stack[-1]

    @property
    def blueprint(self) -> Blueprint | None:
        return draft.blueprint(self)

    @property
    def colour(self) -> int:
        """The die being resolved. It is the active player's, unless it is neutral."""
        return self.order[self.resolved]

    @property
    def value(self) -> int:
        """X: the value of the die being resolved."""
        return self.dice[self.order[self.resolved]]

    @property
    def bank(self) -> int:
        return self.pool[MONEY]

    def money(self, seat: int) -> int:
        return self.screens[seat][MONEY]

    def clockwise(self) -> list[int]:
        """The seats, from the Leader."""
        return [*self.seats[self.leader :], *self.seats[: self.leader]]

    def has_effect(self, seat: int, card: int) -> bool:
        return self.effects.get(seat) == card

    def with_effect(self, card: int) -> list[int]:
        """The seats that have this card's effect, clockwise from the Leader."""
        return [seat for seat in self.clockwise() if self.effects.get(seat) == card]

    def controlled(self, seat: int, role: str) -> list[str]:
        """The sites of the buildings with this role that `seat` controls."""
        buildings, sites = self.buildings, []
        for site, by in self.control.items():
            if by == seat and buildings[site].entry.role == role:
                sites.append(site)
        sites.sort()
        return sites

    def held(self, seat: int) -> set[str]:
        """The sites that `seat` controls or occupies."""
        sites = {site for site, by in self.chips.items() if by == seat}
        for unit in self.units[seat].values():
            if unit.site:
                sites.add(unit.site)
        return sites

    def presence(self, seat: int) -> list[str]:
        """The hexagons in which `seat` has an active unit."""
        hexagons = []
        for unit in self.units[seat].values():
            if unit.active and unit.hexagon not in hexagons:
                hexagons.append(unit.hexagon)
        return hexagons

    def spare_chips(self, seat: int) -> int:
        return self.game.pack.pieces.chips - list(self.chips.values()).count(seat)

    def spare_unit(self, seat: int, kind: str) -> str | None:
        """The name of the next unit of this kind in the reserve."""
        for number in range(1, self.setup.units.get(kind, 0) + 1):
            if (name := f"{kind}{number}") not in self.units[seat]:
                return name
        return None

    def closed_by(self, site: str) -> str | None:
        """The rule by which nothing is built on this square of the Landing Zone, if any."""
        if self.spare_squares and site in self.spare_squares:
            return "construct.desert"
        return self.setup.closed.get(self.planet.sites[site].hexagon)

    def connected(self, site: str) -> list[str]:
        return [b if a == site else a for a, b in self.pipelines if site in (a, b)]

    def title(self, place: str) -> str:
        """A hexagon, a square or a building, in words."""
        planet = self.planet
        if place in planet.tiles:
            return planet.tiles[place].entry.name
        hexagon = planet.tiles[planet.sites[place].hexagon].entry.name
        return f"{self.buildings.get(place) or f'square {place[-1]}'} on {hexagon}"

    # Changing. These apply no rule.

    def tell(self, rule: str, text: str, seat: int | None = None) -> None:
        """Narrate. With a seat, the text follows that player's name."""
        self._events.append(
            Event(rule, text if seat is None else f"{self.names[seat]} {text}", seat)
        )

    def use_effect(self, seat: int) -> None:
        self.effects = {other: card for other, card in self.effects.items() if other != seat}

    def put_unit(self, seat: int, name: str, unit: Unit | None) -> None:
        """Move a unit, or change its state. None is the reserve."""
        units = self.units[seat]
        old = units.get(name)
        if unit is None:
            del units[name]
        elif old:
            units[name] = unit
        else:
            self.units[seat] = dict(sorted([*units.items(), (name, unit)]))
        if old and old.site:
            del self.occupants[old.site]
            if old.site not in self.chips:
                self.control.pop(old.site, None)
        if unit and unit.site:
            self.occupants[unit.site] = seat, name
            if unit.active:
                self.control[unit.site] = seat

    def put_chip(self, site: str, seat: int) -> None:
        self.chips = {**self.chips, site: seat}
        self.control[site] = seat

    def remove_chip(self, site: str) -> None:
        self.chips = {other: seat for other, seat in self.chips.items() if other != site}
        occupant = self.occupants.get(site)
        if not occupant or not self.units[occupant[0]][occupant[1]].active:
            del self.control[site]

    def put_building(self, site: str, kind: str, number: int) -> None:
        building = Building(kind, number, self.game.pack.buildings[kind])
        buildings = {**self.buildings, site: building}
        self.buildings = {name: buildings[name] for name in sorted(buildings)}

    def remove_building(self, site: str) -> int:
        """Take an empty building off the map. Returns how many Pipelines go with it."""
        lost = len(self.connected(site))
        self.buildings = {s: building for s, building in self.buildings.items() if s != site}
        self.pipelines = tuple(ends for ends in self.pipelines if site not in ends)
        return lost

    def put_printed_places(self, hexagon: str) -> None:
        for site in self.planet.tiles[hexagon].sites:
            if (square := self.planet.sites[site].square).printed:
                self.put_building(site, square.printed, square.number)

    # What the core asks of a game.

    def carry_on(self) -> None:
        """Play whatever needs no decision."""
        stack, twists = self.stack, self.setup.twists
        while stack:
            if twists:
                for twist in twists:
                    twist.watch(self)
            if self.ending and turns.ends_at_once(self):
                turns.finish(self)
                break
            task = stack[-1]
            step = STEPS[task.step]
            if step.decides and step.waits(self, task):
                self.to_act = task.seat
                return
            stack.pop()
            step.run(self, task)
        self.to_act = None

    @property
    def private_decision(self) -> bool:
        """A hand of cards shows a secret, and so do the lots that a player could trade."""
        secret = ("card", "lots") if self.setup.scenario.special_rules.screens else ("card",)
        return self.to_act is not None and self.task.step in secret

    def open_actions(self) -> Sequence[OpenAction]:
        if self.to_act in (None, CHANCE):
            return ()
        dealing = self.setup.negotiation and Offer in STEPS[self.task.step].kinds
        return [*(deals.open_actions(self) if dealing else ()), *law.open_actions(self)]

    def veto(self, task: Task, action: Action) -> Refusal | None:
        """Why a special rule forbids what the standard rules allow."""
        for twist in self.setup.twists:
            if refused := twist.veto(self, task, action):
                return refused
        return None

    def allowed(self, task: Task, actions: Sequence[Action]) -> Sequence[Action]:
        return [a for a in actions if not self.veto(task, a)]

    def breakdown(self) -> tuple[dict[str, int], ...]:
        return scoring.breakdown(self)

    def _prompt(self) -> str:
        return STEPS[self.task.step].prompt(self, self.task)

    def _actions(self) -> Sequence[Action]:
        task = self.stack[-1]
        actions = STEPS[task.step].actions(self, task)
        if self.setup.twists:
            actions = self.allowed(task, actions)
        return [*actions, *asides.claims(self)] if self.game.options.achievement else actions

    def _chance(self) -> Chance:
        task = self.stack[-1]
        return STEPS[task.step].chance(self, task)

    def _refusal(self, action: Action) -> Refusal | None:
        step = STEPS[self.task.step]
        if type(action) in asides.KINDS:
            return asides.refusal(self, action)
        if type(action) in step.kinds:
            return step.refusal(self, self.task, action) or self.veto(self.task, action)
        if type(action) is Offer:
            return deals.untimely(self)
        return Refusal(step.rule, f"That is not what is asked now. {self.prompt}")

    def _apply(self, action: Action) -> None:
        if not asides.play(self, action):
            task = self.stack.pop()
            if self.setup.twists:
                self._play_twisted(task, action)
            else:
                STEPS[task.step].play(self, task, action)
        self.carry_on()

    def _play_twisted(self, task: Task, action: Action) -> None:
        twists = self.setup.twists
        for twist in twists:
            twist.before(self, task, action)
        STEPS[task.step].play(self, task, action)
        for twist in twists:
            twist.after(self, task, action)

    def _result(self) -> Result:
        return scoring.result(self)

    def _unshare(self) -> None:
        self.stack = self.stack.copy()
        self.units = [units.copy() for units in self.units]
        self.screens = [screen.copy() for screen in self.screens]
        self.occupants = self.occupants.copy()
        self.control = self.control.copy()
        self.pool = self.pool.copy()
        self.prices = self.prices.copy()
        self.hands = self.hands.copy()
        self.dice = self.dice.copy()

    def _blank(self, seat: int | None) -> None:
        hiding.blank(self, seat)

    def _fill(self, seat: int | None, rng: Random) -> None:
        hiding.fill(self, rng)

    def _to_dict(self) -> dict[str, Any]:
        return positions.write(self)
