"""Positions in which the right move is plain, and a few whole games."""

from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

import pbgames
from pbgames.bots import get_bot, play_on
from pbgames.bots.weighted import WeightedBot
from pbgames.planet_unknown.position.cards import DrawnObjective
from tests.planet_unknown.scenes import cover, end_game, face, mask, play, play_until, scene

GAME = pbgames.load("planet-unknown")


def choice(state, bot="expert", seed=0):
    seat = state.to_act
    return get_bot(state.game, bot)(state.view(seat), state.legal_actions(), Random(seed))


def scores(game, bots, seed):
    state = game.initial_state()
    play_on(state, bots, seed=seed, budget=300)
    return state.scores()


def test_the_ladder_is_in_order():
    def lead(bot, seeds):
        played = [(s % 2, scores(GAME, [bot, "heuristic"][:: 1 - s % 2 * 2], s)) for s in seeds]
        return fmean(own[seat] - own[1 - seat] for seat, own in played)

    assert lead("expert", range(6)) > 12
    assert lead(WeightedBot(GAME.id, GAME._strategy.careless), range(6)) < -3


def test_alone_it_scores_near_the_target():
    """The target is 59, and the heuristic averages 43."""
    solo = GAME.variant(players=1)
    assert fmean(scores(solo, "expert", seed)[0] for seed in range(8)) > 51


def last_gap(rival_leads):
    """Only the straight tile of four fits Blue. Every small tile fits Red, who is commander."""
    state = GAME.initial_state()
    play_until(state, lambda state: state.phase == "station")
    red, blue = state.players
    cover(red, "E5 F5 G5 H5 E6 F6 G6 H6 E7 F7 G7 H7")
    cover(blue, "E6 F6 G6 H6")
    (blue if rival_leads else red).tracks.update(water=15, civ=15, biomass=15, tech=15)
    return state


@pytest.mark.parametrize("rival_leads", [False, True])
def test_it_leaves_its_rival_no_tile_only_while_it_is_ahead(rival_leads):
    state = last_gap(rival_leads)
    state.apply(choice(state))
    fits = any(state.players[1].planet.placements(tile) for tile in state.tiles(1))
    assert fits == rival_leads


def test_it_takes_a_meteor_to_keep_a_good_tile_from_its_rival():
    """Rover and tech suit both, and civ is no use to either. Blue sits opposite Red."""
    state = GAME.initial_state()
    play_until(state, lambda state: state.phase == "station")
    state.objectives = ()
    for player in state.players:
        player.tracks.update(civ=15, tech=14)
    for depot, pair in enumerate(["rt", "rt*", "ce*", "rt", "ce*", "ce*"]):
        for tile in state.station.tops(depot):
            face(state, f"{tile.shape}-{pair}")
    assert choice(state, "heuristic").position in (0, 3)
    assert choice(state).position == 1


def test_it_completes_a_block_for_its_private_objective():
    """Complex asks for 3 by 3 of civ. Its last square is in the open, and the rim is snugger."""
    state = scene("I2-bc", game=GAME.variant(private_objectives=True), tech=3)
    planet, civ = state.player.planet, mask("E5 F5 G5 E6 F6 G6 E7 F7")
    state.player.planet = replace(planet, covered=civ, terrain=(civ, *planet.terrain[1:]))
    state.drawn_objectives = (DrawnObjective(0, 1, "private"),)
    state.apply(choice(state))
    assert GAME.pack.objectives[1].private.met(state.players[0])


def test_its_last_two_patches_complete_a_row_that_neither_could_alone():
    """Row 6 is worth 3. The other rows are worth 1, and a meteorite spoils every column."""
    state = scene(fill="E6 H6 D2 I11", pieces={"meteorites": "E4 H4 D4 I4"}, stored_patches=2)
    end_game(state)
    while state.to_act == 0:
        state.apply(choice(state))
    assert state.players[0].planet.count_uncovered() == 2
    assert state.players[0].planet.covered & mask("E6 H6") == mask("E6 H6")


def test_its_rover_takes_two_lifepods_in_reach_before_one_that_is_nearer():
    pieces = {"rovers": "F6", "lifepods": "E6 H6 I6"}
    state = scene(pieces=pieces, movement_due=3)
    for _ in range(3):
        play(state, choice(state))
    assert state.players[0].lifepods == 2


@pytest.mark.parametrize("seed", range(3))
def test_any_weights_give_legal_play(seed):
    rng, guess = Random(seed), GAME._strategy.guess
    wild = {name: rng.choice([0, -1, 1e6, -1e6, usual]) for name, usual in guess.to_dict().items()}
    bot = WeightedBot(GAME.id, replace(guess, **{**wild, "plans": seed}))
    game = GAME.variant(players=1, corporations=["cosmos", "makeshift", "horizon"][seed])
    assert len(scores(game, bot, seed)) == 1
