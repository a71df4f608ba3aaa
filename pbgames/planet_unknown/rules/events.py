"""What events do, and the choices that they leave a player to make."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbgames.core.play.actions import Action
from pbgames.core.play.chance import Chance, Deck
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.event_cards import (
    AdvanceEvent,
    BoostEvent,
    CivDecksEvent,
    CollectEvent,
    DestroyEvent,
    EventCard,
    LoseEvent,
    MeteoriteEvent,
    NoBoostsEvent,
    NoMilestonesEvent,
    ObjectiveEvent,
    OneResourceEvent,
    PatchEvent,
    RegressEvent,
    RoverEvent,
    ScrapEvent,
    StationEvent,
)
from pbgames.planet_unknown.components.station import DEPOTS, turn_told
from pbgames.planet_unknown.components.tiles import Place
from pbgames.planet_unknown.position.actions import (
    Advance,
    Boost,
    Choose,
    DealEvent,
    Deploy,
    Land,
    Turn,
    UseEnergy,
)
from pbgames.planet_unknown.position.effects import (
    BoostOrPeek,
    ChangeDeck,
    Claims,
    DeployRover,
    DrawObjective,
    Fall,
    LandMeteorite,
    Peek,
    PickObjective,
    Remove,
    Rise,
    ScrapStack,
    TurnStation,
)
from pbgames.planet_unknown.position.event_draws import next_event_draw
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import tracks, triggers
from pbgames.planet_unknown.rules.abilities import credit
from pbgames.planet_unknown.rules.placing import tile_of_the_turn
from pbgames.planet_unknown.rules.resolvers import QuestionResolver, Resolver, resolves

_DECLINE = Choose("decline")


def strike(state: Position, card: EventCard) -> None:
    """What an event does to the acting player as it is revealed."""
    player, pool = state.player, state.pool
    match card:
        case AdvanceEvent():
            pool.append(Rise(card.trackers, card.steps, card.claims))
        case RegressEvent():
            pool.append(Fall(card.rule, card.trackers, card.steps))
        case PatchEvent():
            tracks.gain_patches(state)
        case BoostEvent(or_peek=True):
            pool.append(BoostOrPeek())
        case BoostEvent():
            tracks.gain_boosts(state)
        case CollectEvent():
            pool.append(Remove(card.rule, card.piece, kept=True))
        case DestroyEvent() if player.planet.holding(card.piece).bit_count() >= card.at_least:
            pool.append(Remove(card.rule, card.piece))
        case LoseEvent():
            _lose(state, card)
        case MeteoriteEvent():
            pool.append(LandMeteorite())
        case NoMilestonesEvent() if player.corporation.charter.techs_from_track:
            player.awake = player.corporation.charter.unlocked(player)
        case CivDecksEvent() if state.seat == state.commander:  # Once, as the decks are shared.
            pool += [ChangeDeck(card.change, rank) for rank in (1, 2, 3, 4)]
        case ObjectiveEvent(change="add"):
            pool.append(DrawObjective(card.rule, "private"))
        case ObjectiveEvent():
            pool.append(PickObjective(card.rule, "private", "gone", "private"))
        case StationEvent():
            pool.append(TurnStation())
        case ScrapEvent():
            pool.append(ScrapStack())


def _lose(state: Position, card: LoseEvent) -> None:
    player = state.player
    if card.piece == "lifepod" and player.corporation.charter.scoring_lifepods(player):
        player.lifepods -= 1
    elif card.piece == "meteorite" and player.meteorites:
        player.meteorites -= 1
    else:
        return
    state.tell(card.rule, f"loses a collected {card.piece}.", state.seat)


@resolves(Rise)
class RiseResolver(Resolver[Rise]):
    def candidates(self, state: Position, effect: Rise) -> Sequence[Action]:
        return [Advance(tracker) for tracker in effect.trackers]

    def refusal(self, state: Position, effect: Rise, action: Advance) -> Refusal | None:
        if action.track not in effect.trackers:
            return Refusal(effect.rule, f"This event advances {series(effect.trackers, 'or')}.")
        return tracks.cannot_advance(state, action.track)

    def resolve(self, state: Position, effect: Rise, action: Advance) -> None:
        claims: Claims = "all" if effect.claims else "nothing"
        tracks.advance(state, action.track, effect.rule, effect.steps, claims)


@resolves(LandMeteorite)
class LandMeteoriteResolver(Resolver[LandMeteorite]):
    def candidates(self, state: Position, effect: LandMeteorite) -> Sequence[Action]:
        squares = grid.squares_of(_empty_craters(state))
        return [*map(Land, squares), _DECLINE] if squares else []

    def refusal(
        self, state: Position, effect: LandMeteorite, action: Land | Choose
    ) -> Refusal | None:
        if isinstance(action, Choose):
            shielded = any(ability.declines_meteorites for ability in state.abilities())
            if action == _DECLINE and shielded and _empty_craters(state):
                return None
        elif grid.bit(action.square) & _empty_craters(state):
            return None
        return Refusal(effect.rule, "It must land on a tile's meteor square that has no meteorite.")

    def resolve(self, state: Position, effect: LandMeteorite, action: Land | Choose) -> None:
        if isinstance(action, Choose):
            credit(state, next(a for a in state.abilities() if a.declines_meteorites))
            return
        planet, here = state.player.planet, grid.bit(action.square)
        crushed = ", destroying the rover" if planet.rovers & here else ""
        text = f"A meteorite lands at {action.square} for {state.name}{crushed}."
        state.tell(effect.rule, text, about=state.seat)
        planet = planet.without("rover", here)
        state.player.planet = replace(planet, meteorites=planet.meteorites | here)


def _empty_craters(state: Position) -> int:
    planet = state.player.planet
    craters = sum({place.face.meteor << place.shift for place in planet.tiles})
    return craters & ~planet.meteorites & ~planet.patches


@resolves(BoostOrPeek)
class BoostOrPeekResolver(QuestionResolver[BoostOrPeek]):
    def options(self, state: Position, effect: BoostOrPeek) -> dict[str, str]:
        peek = {"peek": "Look at the next event"} if state.events_left else {}
        return {"boost": "Take the boost", **peek}

    def answer(self, state: Position, effect: BoostOrPeek, option: str) -> None:
        if option == "boost":
            tracks.gain_boosts(state)
        elif state.next_event is None:
            state.pool.append(Peek())
        else:
            _show_next_event(state)


@resolves(Peek)
class PeekResolver(Resolver[Peek]):
    def draw(self, state: Position, effect: Peek) -> Chance | None:
        return next_event_draw(state) if state.events_left else None

    def resolve(self, state: Position, effect: Peek, action: DealEvent) -> None:
        state.next_event = action.card
        _show_next_event(state)


def _show_next_event(state: Position) -> None:
    assert state.next_event
    state.peekers += (state.seat,)
    text = f"{state.name} sees the next event: {state.game.pack.events[state.next_event].text}"
    cover = f"{state.name} looks at the next event."
    state.tell("event.boost", text, about=state.seat, kept="secret", cover=cover)


@resolves(TurnStation)
class TurnStationResolver(Resolver[TurnStation]):
    def candidates(self, state: Position, effect: TurnStation) -> Sequence[Action]:
        return list(map(Turn, range(DEPOTS)))

    def refusal(self, state: Position, effect: TurnStation, action: Turn) -> Refusal | None:
        if action.position in range(DEPOTS):
            return None
        return Refusal(effect.rule, f"The station's positions are 0 to {DEPOTS - 1}.")

    def resolve(self, state: Position, effect: TurnStation, action: Turn) -> None:
        state.tell(effect.rule, turn_told(state.station.position, action.position), state.seat)
        state.station = replace(state.station, position=action.position)


@resolves(ScrapStack)
class ScrapStackResolver(QuestionResolver[ScrapStack]):
    def options(self, state: Position, effect: ScrapStack) -> dict[str, str]:
        sizes = [tile.size for tile in state.tiles(state.seat)]
        return {size: f"Give up the {size} tiles" for size in sizes} if len(sizes) == 2 else {}

    def answer(self, state: Position, effect: ScrapStack, option: str) -> None:
        station = state.station
        small, large = station.slots(state.depot(state.seat))
        slot = large if option == "large" else small
        gone = (*station.scrapped, *station.stacks[slot].top, *station.stacks[slot].middle)
        state.station = replace(station.with_stack(slot, Deck()), scrapped=gone)
        state.tell(effect.rule, f"gives up the stack of {option} tiles.", state.seat)


@triggers.resource_taken.of(OneResourceEvent)
def _(card: OneResourceEvent, state: Position) -> None:
    if any(effect.from_tile for effect in state.pool):
        state.pool = [effect for effect in state.pool if not effect.from_tile]
        credit(state, card)


@triggers.withholds.of(OneResourceEvent)
def _(card: OneResourceEvent, state: Position, action: Action) -> str:
    place = tile_of_the_turn(state)
    if place is None or not isinstance(action, Advance | UseEnergy):
        return ""
    resource = action.track if isinstance(action, Advance) else "energy"
    return card.text if resource in place.tile.resources else ""


@triggers.withholds.of(NoMilestonesEvent)
def _(card: NoMilestonesEvent, state: Position, action: Action) -> str:
    return card.text if isinstance(action, Deploy) else ""


@triggers.withholds.of(NoBoostsEvent)
def _(card: NoBoostsEvent, state: Position, action: Action) -> str:
    return card.text if isinstance(action, Boost) else ""


@triggers.tile_placed.of(RoverEvent)
def _(card: RoverEvent, state: Position, place: Place) -> None:
    if state.phase == "tiles":
        state.player.reserve_rovers += 1
        state.pool.append(DeployRover())
        credit(state, card)
