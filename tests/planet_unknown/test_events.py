from collections import Counter
from random import Random

import pytest

import pbgames
from pbgames.bots import play_out
from pbgames.planet_unknown.position.cards import DrawnObjective
from pbgames.planet_unknown.rules import solo
from tests.planet_unknown.scenes import (
    end_game,
    finish_round,
    named,
    play,
    play_until,
    refused,
    rules,
    scene,
    starting,
    steps,
    texts,
)

GAME = pbgames.load("planet-unknown")
SOLO = GAME.variant(players=1)
PAIRS = "rover/civ rover/tech rover/water rover/biomass civ/tech water/civ biomass/civ tech/water"
ALL_ON_ONE = dict.fromkeys(("civ", "water", "biomass", "rover", "tech"), 1)


def test_the_deck_by_colour():
    colours = Counter(card.colour for card in GAME.pack.events.values() if not card.solo_only)
    assert colours == {"green": 16, "orange": 20, "red": 18}
    game = GAME.variant(
        events={"green": 2, "red": 18}, overrides={"end.round": lambda *_: None}, max_rounds=22
    )
    match = game.new_match(seed=1)
    play_out(match, "random")
    drawn = [game.pack.events[number] for number in match.state.events]
    assert Counter(card.colour for card in drawn) == {"green": 2, "red": 18}
    assert not any(card.solo_only for card in drawn)


def test_the_round_of_the_last_card_is_the_last():
    match = GAME.variant(events=[16, 17, 33]).new_match(seed=1)
    play_out(match, "random")
    state = match.state
    assert (state.round, state.result().ending, set(state.events)) == (
        3,
        "end.events",
        {16, 17, 33},
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"events": {"green": 10}}, "total 20, not 10"),
        ({"events": {"green": 20}}, "only 16 green"),
        ({"events": {"gren": 20}}, "Did you mean 'green'"),
        ({"events": [1]}, "solo play only"),
        ({"events": [61]}, "no event 61"),
        ({"events": [5, 5]}, "different card numbers"),
        ({"events": list(range(20, 41))}, "at most 20"),
        ({"planets": ["petra"]}, "one for each seat"),
        ({"planets": "petrra"}, "Did you mean 'petra'"),
        ({"corporations": 3}, "an id for all seats"),
        ({"players": 3, "two_player_variant": True}, "for 2 players"),
    ],
)
def test_bad_options_are_named(settings, message):
    with pytest.raises(pbgames.Error, match=message):
        GAME.variant(**settings)


@pytest.mark.parametrize(
    ("index", "pair"), list(enumerate(f"{PAIRS} biomass/tech biomass/water".split()))
)
def test_events_that_move_one_of_two_trackers(index, pair):
    assert texts(scene(event=5 + index)) == {f"advance {track}" for track in pair.split("/")}
    assert texts(scene(event=21 + index, **ALL_ON_ONE)) == {f"regress {t}" for t in pair.split("/")}


def test_three_steps_that_claim_nothing():
    state = scene(event=4)
    play(state, "advance biomass")
    assert steps(state) == {"biomass": 3} and state.to_act == 1


@pytest.mark.parametrize(
    ("event", "tracks", "allowed", "after"),
    [
        (32, {"civ": 4, "water": 1}, {"civ", "water"}, 3),
        (41, {"civ": 5, "water": 1}, {"civ"}, 3),
        (42, {"civ": 2, "water": 1}, {"civ"}, 0),
    ],
)
def test_a_regress_goes_as_far_as_any_tracker_can_and_claims_nothing(event, tracks, allowed, after):
    state = scene(event=event, **tracks)
    assert texts(state) == {f"regress {track}" for track in allowed}
    play(state, "regress civ")
    assert state.players[0].tracks["civ"] == after and not state.civ_log and state.phase == "tiles"


def test_regressing_locks_a_tech_and_advancing_claims_again():
    state = scene("I2-bc", event=29, tech=3, biomass=3)
    play(state, "regress tech")
    assert not state.players[0].techs
    state = scene("I2-bc", event=29, biomass=3)
    assert "patch.gain" in rules(
        play(state, "regress biomass", "place I2-bc at F1", "advance biomass")
    )


def test_an_events_civ_card_comes_before_the_tile_and_the_stack_is_refilled():
    state = scene("I2-bc", event=9, civ=2)
    state.civ_decks = ((5,), *state.civ_decks[1:])
    play(state, "advance civ", "keep 5", "place I2-bc at F1")
    play_until(state, lambda s: s.phase == "tiles")
    assert len(state.tiles(0)) == 2


def test_movement_from_an_event_is_kept_for_the_tile():
    state = scene(event=5, rover=1, pieces={"rovers": "F6"})
    play(state, "advance rover")
    play_until(state, lambda s: s.phase == "tiles")
    assert "move F6 F7" in texts(state)


def test_a_patch_before_any_tile_is_the_first_piece():
    state = scene(event=16)
    assert len(texts(state)) == 28 and refused(state, "patch F6") == "placement.edge"


@pytest.mark.parametrize("event", [17, 20])
def test_a_free_boost(event):
    assert len(starting("boost", scene(event=event))) == 5


@pytest.mark.parametrize(
    ("event", "action", "collected", "left"),
    [
        (18, "collect H3", (3, 2), (5, 1, 2)),
        (19, "collect F2", (2, 3), (6, 0, 2)),
        (47, "destroy F6", (2, 2), (6, 1, 1)),
        (49, "destroy H3", (2, 2), (5, 1, 2)),
        (50, None, (1, 2), (6, 1, 2)),
        (51, None, (2, 1), (6, 1, 2)),
    ],
)
def test_events_that_collect_and_destroy(event, action, collected, left):
    pieces = {"meteorites": "F2", "rovers": "F6 F8"}
    state = scene(event=event, laid=["I2-bc* at F1"], pieces=pieces, lifepods=2, meteorites=2)
    play(state, *filter(None, [action]))
    own = state.players[0]
    assert (own.lifepods, own.meteorites) == collected
    assert (
        tuple(own.planet.holding(p).bit_count() for p in ("lifepod", "meteorite", "rover")) == left
    )


def test_a_lone_rover_is_spared():
    assert scene(event=47, pieces={"rovers": "F6"}).phase == "tiles"


@pytest.mark.parametrize(("event", "tech"), [(31, 0), (43, 14)])
def test_a_meteorite_lands_on_an_empty_meteor_square_unless_declined(event, tech):
    laid, pieces = ["I2-bc* at F1", "I2-ce* at G1"], {"meteorites": "F2", "rovers": "G2"}
    state = scene(event=event, laid=laid, pieces=pieces, tech=tech)
    assert texts(state) == {"land G2", *["choose decline"] * bool(tech)}
    play(state, "land G2")
    planet = state.players[0].planet
    assert named(planet.meteorites) == {"F2", "G2"} and not planet.rovers


@pytest.mark.parametrize(
    ("event", "tile"), list(zip(range(33, 39), ("wr", "bc", "ew", "rt", "tb", "ce"), strict=True))
)
def test_a_closed_terrain_may_be_left_but_not_entered(event, tile):
    state = scene(event=event, laid=[f"I2-{tile} at F1"], pieces={"rovers": "F1"}, movement_due=2)
    play(state, "move F1 F2")
    assert refused(state, "move F2 F1") == "event.no-entry"


@pytest.mark.parametrize(
    ("event", "where", "rule"),
    [
        (39, "G1", "event.keep-off"),
        (60, "G1", "event.keep-off"),
        (56, "F3", "event.keep-off"),
        (57, "F3", "event.keep-off"),
        (55, "G1", "event.no-match"),
    ],
)
def test_placement_bans_bind_tiles_but_not_patches(event, where, rule):
    state = scene("I2-bc", event=event, laid=["I2-bc* at F1"], biomass=2)
    assert refused(state, f"place I2-bc at {where}") == rule
    play(state, "place I2-bc at G2", "advance biomass")
    assert not refused(state, f"patch {where}")


def test_the_edge_ban_is_waived_for_the_first_tile():
    assert not refused(scene("I2-bc", event=39), "place I2-bc at F1")


@pytest.mark.parametrize("event", [40, 44])
def test_only_one_resource_advances(event):
    state = scene("I2-bc", event=event)
    play(state, "place I2-bc at F1", "advance civ")
    assert steps(state) == {"civ": 1} and state.to_act == 1


@pytest.mark.parametrize("event", [45, 59])
def test_milestones_give_nothing_and_a_new_tech_waits_a_round(event):
    state = scene("I2-tb", event=event, tech=1, biomass=2)
    events = rules(play(state, "place I2-tb at F1", "advance tech", "boost tech"))
    assert steps(state) == {"tech": 3, "biomass": 3} and "patch.gain" not in events
    assert not state.players[0].techs
    finish_round(state)
    assert state.players[0].techs


def test_boosts_give_nothing():
    state = scene("I2-bc", event=58, biomass=1)
    play(state, "place I2-bc at F1", "advance biomass")
    assert state.to_act == 1


def test_each_civ_rank_loses_one_card_however_many_play():
    assert [len(deck) for deck in scene(event=48).civ_decks] == [2] * 4


@pytest.mark.parametrize("event", [53, 54])
def test_a_look_at_the_next_event_is_private_and_true(event):
    state = scene(event=event)
    assert texts(state) == {"choose boost", "choose peek"}
    told = play(state, "choose peek")[-1]
    assert state.view(0).position.next_event == 20 and not state.view(1).position.next_event
    assert told.audience == (0,)
    finish_round(state)
    play(state, "station 0")
    assert state.events == (event, 20)


def test_solo_events():
    state = scene("I2-bc", game=SOLO, event=1)
    play(state, "place I2-bc at F1", "deploy F2")
    assert state.players[0].reserve_rovers == 2
    assert [len(deck) for deck in scene(game=SOLO, event=2).civ_decks] == [3] * 4
    assert len(scene(game=SOLO, event=3).held_objectives(0, "private")) == 4
    assert len(starting("station", scene(game=SOLO, event=15))) == 6
    state = scene(game=SOLO, event=46)
    play(state, state.legal_actions()[0])
    assert len(state.held_objectives(0, "private")) == 2
    state = scene(game=SOLO, event=52)
    play(state, "choose large")
    assert [tile.size for tile in state.tiles(0)] == ["small"] and len(state.station.scrapped) == 12


def test_the_solo_set_up_and_the_turning_station():
    match = SOLO.new_match(seed=1)
    state = match.state
    assert len(starting("discard", state)) == 4 and not state.objectives
    assert [len(deck) for deck in state.civ_decks] == [2] * 4
    start = state.station.position
    match.play(state.legal_actions()[0])
    assert match.state.station.position == (start - 1) % 6
    assert len({SOLO.new_match(seed).state.station.position for seed in range(40)}) == 6


def test_the_two_player_variant_turns_the_station_and_passes_the_commander():
    state = GAME.variant(two_player_variant=True).new_match(seed=1).state
    seen = []
    for _ in range(3):
        seen.append((state.station.position, state.to_act, state.phase))
        finish_round(state)
    assert seen == [(5, 0, "tiles"), (4, 1, "tiles"), (3, 0, "tiles")]


@pytest.mark.parametrize(
    ("red", "orange", "green", "target"),
    [(8, 3, 9, 58), (2, 2, 16, 72), (15, 5, 0, 48), (6, 14, 0, 52), (0, 20, 0, 56)],
)
def test_the_solo_target(red, orange, green, target):
    assert (
        solo.target(SOLO.variant(events={"red": red, "orange": orange, "green": green})) == target
    )


@pytest.mark.parametrize(("score", "grade"), [(20, 1), (47, 1), (48, 2), (57, 3), (58, 4), (73, 7)])
def test_solo_grades_and_success(score, grade):
    flat = {"score.planet": lambda *_: score, "score.private": lambda *_: 0}
    game = SOLO.variant(events={"red": 8, "orange": 3, "green": 9}, overrides=flat)
    state = scene(game=game)
    end_game(state)
    result = state.result()
    assert f"grade {grade} of 7" in result.summary and result.winners == (0,) * (score >= 58)


def test_private_objectives_are_chosen_first_and_kept_secret():
    match = GAME.variant(private_objectives=True).new_match(seed=1)
    state = match.state
    assert len(starting("keep objective", state)) == 2 and not state.objectives
    card = state.legal_actions()[0].card
    play_out(match, lambda view, actions, rng: actions[0], rounds=1)
    name = GAME.pack.objectives[card].private.name
    assert [any(name in e.text for e in match.events_for(seat)) for seat in (0, 1)] == [True, False]
    guesses = {
        match.state.view(1).sample(Random(i)).held_objectives(0, "private")[0] for i in range(300)
    }
    assert len(guesses) == 28 - 3 - 2


@pytest.mark.parametrize(
    ("card", "met", "missed"),
    [
        (19, {"civ": 15}, {"civ": 14}),
        (23, {"rover": 15}, {"tech": 15}),
        (25, {"meteorites": 9}, {"meteorites": 8}),
        (26, {"lifepods": 1}, {"lifepods": 1, "meteorites": 1}),
        (3, {"fill": ""}, {}),
        (14, {"fill": ""}, {"laid": ["I4-bc at D3"]}),
    ],
)
def test_a_private_objective_scores_five(card, met, missed):
    for setting, medals in ((met, 5), (missed, 0)):
        state = scene(game=GAME.variant(private_objectives=True), **setting)
        state.drawn_objectives = (DrawnObjective(0, card, "private"),)
        assert state.breakdown()[0]["private objectives"] == medals
