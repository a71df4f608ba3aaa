"""Which civ card, and which objective, to keep."""

from pbgames.planet_unknown.bot import mod_prices
from pbgames.planet_unknown.bot.aims import progress
from pbgames.planet_unknown.bot.forecast import Forecast
from pbgames.planet_unknown.bot.values import Values
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.civ_cards import (
    AdvanceCard,
    AwardCard,
    Card,
    CatchUpCard,
    ClearLineCard,
    CollectionCard,
    DestroyCard,
    ExtraTileCard,
    JumpCard,
    LifepodMedalsCard,
    MeteoriteMedalsCard,
    MovementCard,
    PatchCard,
    PatchMedalsCard,
    RescueCard,
)
from pbgames.planet_unknown.components.terrain import TRACKS

# How readily each kind of private objective is met: by ordinary play, and by a bot that plans.
_EASE = {
    "block": (0.1, 0.3),
    "cover-land": (0.1, 0.1),
    "more-lifepods": (0.3, 0.65),
    "top-track": (0.4, 0.7),
    "meteorites": (0.4, 0.3),
    "few-icons": (0.0, 0.55),
    "area-icons": (0.6, 0.5),
    "cover-ice": (0.7, 0.9),
}


def objective(values: Values, number: int) -> float:
    """How well the side of the card that is being chosen suits us."""
    state, card = values.state, values.state.game.pack.objectives[number]
    if any(getattr(effect, "picked", "") == "shared" for effect in state.pool):
        rivals = [player for player in state.players if player is not values.player]
        lead = min((card.lead(values.player, rival) for rival in rivals), default=0)
        return lead * values.prices.neighbour
    usual, planned = _EASE[card.private.test]
    near = progress(card.private, values.player)
    if isinstance(values, Forecast):
        return (planned + near * (1 - values.time_left)) * values.prices.private
    return (usual + near) * values.prices.private


def civ_card(values: Values, number: int) -> float:
    card = values.state.game.pack.civ_cards[number]
    value = _printed(values, card) + values.prices.card_surprise(number)
    if isinstance(values, Forecast):
        value += _to_come(values, card)
    if values.trial:
        value += mod_prices.card(values.state, values.seat, number, values.trial)
    return value


def _printed(values: Values, card: Card) -> float:
    player, planet, weights = values.player, values.planet, values.weights
    blockages = sorted(values.blockage(1 << i) for i in grid.indexes(planet.meteorites))[::-1]
    match card:
        case AdvanceCard(trackers=trackers, steps=steps):
            return sum(sorted(map(values.step, TRACKS))[-trackers:]) * steps
        case PatchCard(amount=amount):
            return values.patch_worth * amount
        case MovementCard(amount=amount):
            return weights.movement * values.keenness * 1.5 * amount if planet.rovers else 0
        case ExtraTileCard(advances=advances):
            resources = 2 * weights.boost if advances else 0
            return 1.5 * values.prices.planet + resources if values.free.bit_count() > 12 else 0
        case RescueCard(amount=amount):
            return values.lifepod * min(amount, planet.lifepods.bit_count())
        case JumpCard():
            return values.prizes.best if planet.rovers else 0
        case ClearLineCard():
            return sum(blockages[:1]) * 1.3
        case DestroyCard(amount=amount):
            return sum(blockages[:amount])
        case CatchUpCard(step=step):
            behind = sum(max(0, step - at) for at in player.tracks.values())
            return behind * weights.boost * 0.7 * min(values.prices.tracks, 1)
        case LifepodMedalsCard(medals=medals):
            return (medals - 1) * (player.lifepods + 0.5)
        case MeteoriteMedalsCard():
            return (player.meteorites + 3) / values.state.game.options.meteorites_per_set * 0.8
    held = list(values.state.cards(values.seat).values())
    steps = card.steps if isinstance(card, AwardCard) else 0
    return card.medals_for(player, held) + weights.boost * steps


def _to_come(values: Forecast, card: Card) -> float:
    """What the rest of the game adds to a card, or takes from it."""
    rounds = values.rounds
    match card:
        case PatchMedalsCard(medals=medals):
            return medals * (values.patches + values.weights.patch_rate * rounds)
        case CollectionCard():
            return 0.04 * rounds
        case MeteoriteMedalsCard():
            return (0.3 * rounds - 3) / values.state.game.options.meteorites_per_set * 0.8
        case RescueCard(amount=amount):  # Rovers would have reached some of them.
            return (
                -0.015 * rounds * values.lifepod * min(amount, values.planet.lifepods.bit_count())
            )
        case ExtraTileCard() if values.free.bit_count() > 12:
            return 4 * (values.ground.costs.square - values.weights.square)
    return 0.0
