"""The weights of Living Planet's bots. An amount is in MC, and the rest are factors."""

from pbgames.core.judging.strategy import Weights


class LivingPlanetWeights(Weights, frozen=True):
    # Switches.
    plans: float = 0.0  # It plans its sales over the cards left, and orders its two actions.
    haggles: float = 0.0  # It makes offers.
    # Rivals.
    spite: float = 0.0  # What their loss is worth beyond a half, shared out among them.
    stakes: float = 0.0  # How much of a building is lost with its only chip or unit.
    # Cataclysms.
    fear: float = 1.0  # How many of the hits to come it counts.
    alert: float = 0.0  # It counts the die that is being resolved, too.
    frailty: float = 1.5  # The hits that leave a third of a building that nobody tends.
    upkeep: float = 6.0  # A hit on one that is tended.
    shield: float = 6.0  # A hit that a Protective building spares.
    shield_later: float = 0.0  # What it is worth each turn to buildings that are yet to come.
    shield_hope: float = 0.0  # The share of hits that a later one is expected to spare.
    wary: float = 0.0  # Of standing in the open where one is about to strike.
    guard: float = 0.0  # The share of a threatened building that a unit inside saves.
    # Buildings.
    income: float = 1.0  # How much of a building's income it counts.
    base: float = 0.4  # A Spaceport or its like, each turn.
    forecast: float = 0.4  # A Forecast Centre, each turn.
    waste: float = 0.4  # Covering a resource with another building, each turn.
    errand: float = 0.7  # The share of a building's gain that buying its material earns.
    # The map.
    further: float = 0.4  # What each further square counts for.
    labour: float = 0.0  # The action that building on one will take.
    plot: float = 0.0  # The share of the best other building that any square promises.
    explore: float = 0.8  # The share of a better hexagon's promise that exploring earns.
    sated: float = 0.0  # How far the squares that it can already build on put it off exploring.
    travel: float = 0.7  # The share that moving there earns.
    step: float = 1.0  # What each step costs.
    crew: float = 2.0  # A first unit, each turn.
    # The dice.
    ripe: float = 0.4  # Producing now rather than later.
    dread: float = 1.0  # A cataclysm now rather than later.
    recruit: float = 3.0  # The Leader's free Scientist.
    die: float = 0.0  # Changing a die.
    shift: float = 0.0  # Shifting a price, for each cube to sell.
    die_kept: float = 0.0  # What changing a die must gain, for each die still to come.
    token: float = 1.0  # Taking a Fate Control token.
    token_kept: float = 3.5  # What spending it must gain.
    # The market.
    patience: float = 1.0  # How much it believes in selling later.
    hunger: float = 0.0  # What an MC adds when it is needed for building.
    purse: float = 10.0  # The money that is needed for that.
    thrift: float = 1.0  # How much it allows for the bank's running short.
    # The rest count only for a bot that plans.
    usual_price: float = 6.4
    drift: float = 0.12  # How fast a price is expected to return to that.
    lift: float = 0.28  # What each market card drawn adds to the price.
    slump: float = 0.5  # What a lot takes off the price of the next.
    effort: float = 3.5  # The action that a Trade takes.
    blur: float = 0.15  # How much of a lot is missed because stock and die do not match.
    lag: float = 0.5  # The last turns, whose production comes too late.
    turnover: float = 0.5  # The share of a resource's cubes that can be sold each turn.
    drain: float = 0.15  # The cubes of an exhaustible resource that go each turn.
    growth: float = 0.07  # How production is expected to grow each turn.
    market: float = 0.6  # The gain from a building that helps to sell.
    tilt: float = 0.7  # How much of a price's move is still there at the next sale.
    reserve: float = 0.3  # The share of a building's gain that its material is kept for.
    trade: float = 1.0  # A Trade's gain, beside that of another action.
    saving: float = 0.72  # The worth of a high card, kept for later.
    early: float = 2.0  # Building before a die that would trigger the Factory.
    delay: float = 0.4  # The share of a chip's price that putting it off saves.
    margin: float = 1.0  # What a deal must gain.

    spreads = {  # noqa: RUF012 (a ClassVar of Weights)
        **dict.fromkeys(("plans", "haggles", "margin"), 0),
        **dict.fromkeys(("fear", "income", "patience", "trade", "saving"), 0.12),
        "usual_price": 0.8,
    }


HEURISTIC = LivingPlanetWeights()
