"""The Influence card: where to put the subsidy, or whom to recruit."""

from collections.abc import Sequence

from pbgames.authoring import Action
from pbgames.escape_velocity.bot.values import Outlook
from pbgames.escape_velocity.components.places import DESTINATION_OF
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.rules import launching


def place(outlook: Outlook, actions: Sequence[Action]) -> Action | None:
    subsidies = [action for action in actions if type(action) is do.Subsidize]
    return max(subsidies, key=lambda subsidy: _odds(outlook, subsidy), default=None)


def _odds(outlook: Outlook, subsidy: do.Subsidize) -> float:
    """Roughly, the chance of collecting it ourselves."""
    state, player, name = outlook.state, outlook.player, subsidy.destination
    if subsidy.spot == "colonist":
        idle = any(not shuttle.cargo for shuttle in player.shuttles)
        return 0.9 if "launch" in player.cards and idle else 0.3
    ahead = subsidy.rung - (state.colonies if subsidy.spot == "colony" else state.markets)[name]
    coming = 0
    for shuttle in player.shuttles:
        coming += (
            shuttle.colonist == name if subsidy.spot == "colony" else shuttle.cubes.count(name)
        )
    return 0.8 / ahead if ahead <= coming else 0


def before_trading(outlook: Outlook, actions: Sequence[Action]) -> Action | None:
    """A recruit that beats the subsidy, or a subsidy that this very turn collects."""
    state = outlook.state
    if state.turn.opened:
        return None
    subsidies = {action for action in actions if type(action) is do.Subsidize}
    if recruit := _recruit(outlook, actions, state.game.pack.money.subsidy * bool(subsidies)):
        return recruit
    for action in actions:
        if type(action) is do.Sell:
            name = DESTINATION_OF[action.location]
            sure = do.Subsidize(name, "market", state.markets[name] + 1)
        elif type(action) is do.Deliver:
            name = outlook.player.shuttles[action.shuttle - 1].colonist or ""
            sure = do.Subsidize(name, "colony", state.colonies[name] + 1)
        else:
            continue
        if sure in subsidies:
            return sure
    if not subsidies or state.game.overrides or state.game.mods:  # They may spoil the resale.
        return None
    # Buying a cube uncovers a space, and selling it back collects the subsidy there.
    return next((action for action in actions if type(action) is do.Buy), None)


def _recruit(outlook: Outlook, actions: Sequence[Action], subsidy: int) -> Action | None:
    """Influence puts us first, so we can take the colonist if we launch this round."""
    state, player = outlook.state, outlook.player
    recruits = [action for action in actions if type(action) is do.Recruit]
    idle = sum(not shuttle.cargo for shuttle in player.shuttles)
    if not recruits or "launch" not in player.cards or not idle:
        return None

    def gain(recruit: do.Recruit) -> float:
        name, rounds = recruit.destination, outlook.trips["earth", recruit.destination]
        if rounds and idle <= sum(state.waiting.values()):
            return 0
        income = launching.fare(state, outlook.seat, name) + outlook.fee(name) * outlook.in_time(
            rounds
        )
        return income - launching.fuel(state, outlook.seat, "earth", 0, 1) - outlook.rent * rounds

    best = max(recruits, key=gain)
    return best if gain(best) > subsidy else None
