"""A forecast of what an equipment card will earn at a site."""

from pbgames.core.judging.lazy import lazy
from pbgames.escape_velocity.bot import forecast
from pbgames.escape_velocity.bot.prospects import usual_rate
from pbgames.escape_velocity.bot.values import Outlook
from pbgames.escape_velocity.components.effects import EFFECTS
from pbgames.escape_velocity.components.places import DESTINATION_OF
from pbgames.escape_velocity.position.pieces import Built
from pbgames.escape_velocity.rules import production

_USUAL_FUEL = 4  # A larger discount helps only a heavy launch.
_HEAVY_LAUNCHES = 0.25
_ELSEWHERE = 0.4  # The use of a card away from the Moon, where most cubes are mined and launched.
_LAST_CUBES = 1.5  # Rounds. A cube that is made later is not sold.
_LAST_CARDS = 3  # And a card that is found later does not pay.
_SETTLING = 0.7  # The share of a colony's missing colonists that an average production finds.
_WHOLE_GAME = 10
_SCIENCE = ("free_draws", "extra_options", "development_discount")


class Earnings:
    """`others` is the seat's other equipment."""

    def __init__(self, outlook: Outlook, others: tuple[Built, ...]) -> None:
        self._outlook, self._others = outlook, others
        self._state, self._weights = outlook.state, outlook.weights

    @lazy
    def _coming(self) -> dict[str, int]:
        return forecast.cubes_in_play(self._state)

    def of(self, design: str, site: str, delay: int) -> float:
        """If it is built in `delay` rounds, which is 0 or 1."""
        outlook, designs = self._outlook, self._outlook.game.pack.equipment
        entry, left = designs[design], max(outlook.horizon - delay, 0)
        is_twin = any(key == design and (at == site or not entry.here) for key, at in self._others)
        total = self._weights.production * self._income(design, site, delay)
        for effect, amount in entry.effects.items():
            if effect in ("extract", "refine"):
                total += amount * self._cubes_made(site, delay)
            elif not is_twin and EFFECTS[effect][0] != "Production":
                total += self._effect(effect, amount, site if entry.here else "", left)
        matches = sum(designs[key].symbol == entry.symbol for key, _ in self._others)
        return total + self._weights.symbol * max(left - _LAST_CARDS, 0) / (1 + matches)

    def _income(self, design: str, site: str, delay: int) -> float:
        state, outlook, name = self._state, self._outlook, DESTINATION_OF[site]
        effects, entry = (
            state.game.pack.equipment[design].effects,
            state.game.pack.destinations[name],
        )
        income: float = production.income(state, outlook.seat, design, site)
        per_cube, per_colonist = effects.get("income_per_cube"), effects.get("income_per_colonist")
        if not (income or per_cube or per_colonist):
            return 0
        now = later = income
        reach = max(outlook.horizon - outlook.trips["earth", name], 0)
        if per_cube:  # The market consumes a cube first.
            sold = state.markets[name]
            added = self._coming[name] * min(reach / 3, 1) + self._weights.market_growth * reach
            now -= per_cube * min(sold, 1)
            later += per_cube * (min(max(sold + added - 1, 0), len(entry.market) - 1) - sold)
        if per_colonist:
            near = len(entry.tickets) - state.colonies[name] - state.supply[name]
            settling = near + state.supply[name] * _SETTLING * min(reach / _WHOLE_GAME, 1)
            later += per_colonist * settling * min((reach + 1) / (outlook.horizon + 1), 1)
        is_due = not delay and name in state.planet_cards
        return now * is_due + later * forecast.later_runs(state, name, outlook.horizon)

    def _cubes_made(self, site: str, delay: int) -> float:
        name, rounds = DESTINATION_OF[site], self._outlook.horizon - _LAST_CUBES
        runs = forecast.later_runs(self._state, name, rounds)
        runs += not delay and rounds > 0 and name in self._state.planet_cards
        return runs * self._weights.made_cube * (1 if site == "moon" else _ELSEWHERE)

    def _effect(self, effect: str, amount: int, site: str, left: float) -> float:
        """`site` is empty for an effect that works anywhere."""
        state, weights, outlook = self._state, self._weights, self._outlook
        if effect in ("host_income", "sale_bonus"):
            names = [DESTINATION_OF[site]] if site else state.game.pack.destinations
            return amount * sum(self._trade(effect, name, left) for name in names)
        if effect in _SCIENCE:
            return weights.science * amount * max(left - _LAST_CARDS, 0)
        if effect == "influence_bonus":
            return weights.lobbying * amount * left
        if effect == "ticket_bonus":
            colonists = sum(state.supply.values()) + sum(state.waiting.values())
            return amount * min(weights.tickets * (left + 1), colonists / len(state.seats))
        if effect == "fuel_discount":
            designs = outlook.game.pack.equipment
            held = sum(effect in designs[key].effects for key, _ in self._others)
            saved = min(amount, _USUAL_FUEL + amount * _HEAVY_LAUNCHES) / (1 + held / 2)
            return weights.fuel * saved * (left + 1)
        best_site = "earth" if effect in ("lower_ev", "lower_cube_ev") else "moon"
        use = 1 if site in ("", best_site) else _ELSEWHERE
        if effect == "extra_mines":
            return weights.mining * amount * use * max(left - _LAST_CUBES, 0)
        return usual_rate({effect: amount}) * use * left

    def _trade(self, effect: str, name: str, left: float) -> float:
        """How many colonists will be delivered there, or how many cubes we will sell."""
        state, outlook = self._state, self._outlook
        trip, entry = outlook.trips["earth", name], state.game.pack.destinations[name]
        if effect == "host_income":
            near = len(entry.tickets) - state.colonies[name] - state.supply[name]
            drawn = max(left - trip, 0) * state.game.pack.counts.new_colonists
            share = min(drawn / max(sum(state.supply.values()), 1), 1)
            return near * outlook.in_time(trip / 2) + state.supply[name] * share
        player = outlook.player
        held = outlook.stored.count(name) + sum(
            cubes.count(name) for cubes in player.orbits.values()
        )
        held += sum(shuttle.cubes.count(name) for shuttle in player.shuttles)
        sales = held * outlook.in_time(trip) + self._weights.selling * max(left - trip, 0)
        return min(sales, len(entry.market) - state.markets[name])
