"""Where to survey, and what to mine."""

from collections.abc import Sequence

from pbgames.authoring import Action
from pbgames.escape_velocity.bot.equipment import Equipment
from pbgames.escape_velocity.bot.values import Outlook
from pbgames.escape_velocity.components.places import DESTINATION_OF, DESTINATIONS
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.rules import cargo, mining
from pbgames.escape_velocity.rules.abilities import ability

_MAY_MINE = 9  # Outweighs any distance.
_FULL_BACKLOG = 6  # So many stored cubes halve the worth of more.
_FOR_A_CARD = 100  # A cube that a card is waiting for comes before any other.


def worth(outlook: Outlook) -> float:
    """What a Survey & Mine would earn this round."""
    state, player, weights = outlook.state, outlook.player, outlook.weights
    if player.cash <= 1 and weights.plans <= 0:
        return 0
    fresh = [max(outlook.cube(cube, "moon") - 1, 0) for cube in DESTINATIONS if cube != "moon"]
    known = [gain for site in state.game.sites(player.claim) for gain in _box(outlook, site)]
    usual, mines = sum(fresh) / len(fresh), 2
    if weights.plans > 0:
        mines = state.game.pack.counts.mines + ability(state, outlook.seat, "extra_mines", "moon")
    best = sorted([*known, usual, usual])[-mines:] if mines else []
    backlog = max(weights.backlog, 0) * len(outlook.stored)
    return weights.survey * sum(best) / (1 + backlog / _FULL_BACKLOG)


def _box(outlook: Outlook, location: str) -> list[float]:
    """The profit in mining each colour of a survey box."""
    state, cubes = outlook.state, outlook.state.survey[location]
    if not cubes or cargo.store_refusal(state, outlook.seat, location):
        return []
    cost = mining.mine_cost(state, outlook.seat, location)
    return [outlook.cube(cube, location) - cost for cube in dict.fromkeys(cubes)]


def next_step(equipment: Equipment, actions: Sequence[Action]) -> Action | None:
    outlook, wanted = equipment.outlook, _short_site(equipment)
    if surveys := [action for action in actions if type(action) is do.Survey]:
        is_bare = wanted and not outlook.state.survey[wanted]
        if is_bare and do.Survey(wanted) in surveys:
            return do.Survey(wanted)
        return max(surveys, key=lambda survey: _promise(outlook, survey.location))
    best, most = None, 0.0
    for mine in actions:
        if type(mine) is do.Mine:
            cost = mining.mine_cost(outlook.state, outlook.seat, mine.location)
            gain = outlook.cube(mine.cube, mine.location) - cost
            if (gain := gain + _FOR_A_CARD * (mine.location == wanted)) > most:
                best, most = mine, gain
    return best


def _short_site(equipment: Equipment) -> str:
    """Where a card is waiting for cubes, if one is."""
    if equipment.weights.plans <= 0:
        return ""
    site, cubes, orbital = equipment.reserve()
    return site if not orbital and len(equipment.player.warehouses.get(site, ())) < cubes else ""


def _promise(outlook: Outlook, site: str) -> float:
    game, trips = outlook.game, outlook.trips
    near = sum([trips[site, name] for name in DESTINATIONS]) / len(DESTINATIONS)
    may_mine = _MAY_MINE if site in game.sites(outlook.player.claim) else 0
    return may_mine - game.pack.destinations[DESTINATION_OF[site]].ev - near / 2
