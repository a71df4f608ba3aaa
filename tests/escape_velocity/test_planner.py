"""The map and the planner, against figures that a separate program worked out for this board."""

import statistics

import pytest

import pbgames
from pbgames.escape_velocity import Planner, Space
from pbgames.escape_velocity.position import actions as do
from tests.escape_velocity.scenes import scene, store

GAME = pbgames.load("escape-velocity")


def test_the_map():
    links = GAME.orbits.links
    assert (len(links), sum(map(len, links.values())) // 2) == (193, 383)
    assert links[4, 0] == ((3, 0), (4, 1), (4, 5), (5, 0))
    five = GAME.variant(juno=True)
    assert [five.first_sky[name].step for name in five.asteroids] == [0, 6, 11, 17, 22]


def test_the_launch_windows():
    def times(destination, rounds):
        return "".join(
            map(str, Planner(GAME).windows("earth", destination, rounds=rounds).values())
        )

    assert times("mars", 66) == "443344444444443344444444443333333344443333333344444444443344444444"
    assert times("venus", 24) == "112222222111" * 2


TRIPS = ("earth mercury", "earth venus", "earth mars", "mars earth", "earth ceres")
# The least, the most and the mean, over every arrangement of the planets.
TABLE = {
    "hydrogen": [(2, 3, 2.2), (1, 2, 1.6), (3, 4, 3.7), (3, 5, 3.8), (6, 7, 6.6)],
    "ion": [(1, 2, 1.8), (1, 2, 1.1), (2, 3, 2.7), (2, 3, 2.7), (4, 5, 4.7)],
    "sail": [(1, 2, 1.2), (1, 1, 1.0), (2, 2, 2.0), (2, 3, 2.1), (7, 8, 7.3)],
    "fusion": [(3, 3, 3.0), (3, 4, 3.3), (3, 4, 3.8), (4, 5, 4.7), (4, 5, 4.8)],
    "towed": [(2, 2, 2.0), (1, 2, 1.6), (2, 3, 2.2), (2, 3, 2.2), (3, 4, 3.2)],
}


@pytest.mark.parametrize("row", TABLE)
def test_the_trip_table(row):
    state = GAME.variant(fusion_tow=row == "towed").initial_state()
    drive, found = row.replace("towed", "fusion"), [[] for _ in TRIPS]
    for index in range(528):
        steps = {
            "mercury": index // 264,
            "venus": index // 66 % 4,
            "earth": index // 11 % 6,
            "mars": index % 11,
        }
        state.sky = state.game.orbits.later(state.game.first_sky, index * 5)
        state.sky |= {name: Space(state.sky[name].ring, step) for name, step in steps.items()}
        planner = Planner(state)
        for trip, times in zip(TRIPS, found, strict=True):
            times.append(planner.route(*trip.split(), drive).rounds)
    for trip, times, (least, most, mean) in zip(TRIPS, found, TABLE[row], strict=True):
        # The asteroid's figures rest on a sample of its positions.
        assert statistics.mean(times) == pytest.approx(
            mean, abs=0.1 if "ceres" in trip else 0.051
        ), trip
        assert (min(times), max(times)) == (least, most), trip


@pytest.mark.parametrize("drive", GAME.drives)
@pytest.mark.parametrize("trip", ["earth mars", "mars mercury", "moon belt"])
@pytest.mark.parametrize(
    "rings", [{}, {"rings": [3, 3, 5, 5, 6, 8, 9, 12, 20], "mars": 6, "belt": 8}]
)
def test_a_route_flies_in_a_real_match(drive, trip, rings):
    origin, destination = trip.split()
    start = scene(pack={"orbits": rings})
    start.players[0].drive = drive
    store(start, origin, destination)
    match = start.game.new_match(seed=1, start=start)
    route = Planner(match.state).route(origin, destination, drive)
    if origin != "earth":
        match.play(f"rebuild 1 at {origin}")
    match.play(f"load {destination} on 1")
    cash = match.state.players[0].cash
    match.play("launch 1")
    assert cash - match.state.players[0].cash == route.fuel
    for leg in route.legs:
        while (state := match.state).task.step != "move":
            match.play(state.legal_actions()[0] if state.why_not("done") else "done")
        events = match.play(do.Fly(1, leg.end))
        assert (state.round, bool(leg.assists)) == (
            leg.round,
            "move.assist" in [e.rule for e in events],
        )
    state = match.state
    assert state.round == route.arrival
    assert state.body_at(state.players[0].shuttles[0].space) == route.destination


def test_a_trip_is_priced_for_cargo_that_fits():
    assert Planner(GAME).route("earth", "mars", cargo=3).fuel == 12
    with pytest.raises(pbgames.Error, match="holds 3 cargo"):
        Planner(GAME).route("earth", "mars", cargo=4)


def test_the_periods():
    mars = next(period for period in Planner(GAME).periods() if period.body == "mars")
    assert mars[1:] == pytest.approx((11, 11.29, 13.2, 12.81), abs=0.01)


@pytest.mark.parametrize(
    ("trip", "cause"),
    [
        (("pluto", "mars"), "no origin 'pluto'"),
        (("earth", "juno"), "no destination 'juno'"),
        (("earth", "mars", "warp"), "no drive 'warp'"),
        (("earth", "mars", "ion", 0), "departure must be"),
        ((Space(4, 9), "mars"), "no space 4:9"),
        ((Space(4, []), "mars"), "no space"),
    ],
)
def test_a_bad_trip_names_its_cause(trip, cause):
    with pytest.raises(pbgames.Error, match=cause):
        Planner(GAME).route(*trip)
