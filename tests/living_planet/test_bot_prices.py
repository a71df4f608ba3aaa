import pytest

from pbgames.living_planet.bot.prices import Prices
from tests.living_planet.scenes import load, scene


@pytest.mark.parametrize(("every", "edges"), [(0, (2, 0)), (3, (2, 0)), (-1, (1, -1))])
def test_a_rise_in_every_price_gives_no_resource_an_edge(every, edges):
    def dearer(standard, state, seat, resource):
        return standard(state, seat, resource) + every + 2 * (resource == "iron")

    prices = Prices(scene(game=load("base").variant(overrides={"trade.price": dearer})), 0, 5)
    assert (prices.edge("iron"), prices.edge("oil")) == edges
