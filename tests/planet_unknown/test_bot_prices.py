"""The bots take their prices from the rules in force, and try what a mod adds."""

from random import Random

import pytest

import pbgames
from pbgames import Mod
from pbgames.bots import get_bot, play_on
from tests.bots.sources import rescored
from tests.planet_unknown.scenes import choosing, play, scene

GAME = pbgames.load("planet-unknown")
NEW_CARD = 37  # The box has 36.
both_bots = pytest.mark.parametrize("bot", ["heuristic", "expert"])


def choice(state, bot):
    return str(get_bot(state.game, bot)(state.view(state.to_act), state.legal_actions(), Random(0)))


def played(game, bots, seed=0):
    state = game.initial_state()
    play_on(state, bots, seed=seed)
    return state


def test_listing_the_placements_or_overriding_nothing_changes_no_choice():
    """So the search for snug places misses none, and a playtest sees no change where none is."""
    heuristic, solo = get_bot(GAME, "heuristic"), GAME.variant(players=1)
    one_by_one = played(GAME, lambda view, actions, rng: heuristic(view, list(actions), rng))
    assert one_by_one == played(GAME, "heuristic")
    assert played(rescored(solo, "score.planet", 1), "heuristic") == played(solo, "heuristic")


def between_two_prizes(game):
    """One step: left to a lifepod, or right to a meteorite that spoils 6 medals."""
    pieces = {"rovers": "F6", "lifepods": "E6", "meteorites": "G6"}
    return scene(game=game, fill="E6 A6 A7 B6 B7", pieces=pieces, movement_due=1)


@both_bots
def test_lifepods_are_sought_if_the_pack_or_a_mod_makes_them_dear(bot):
    mod = Mod("heroes")

    @mod.score
    def heroes(state, seat):
        return 9 * state.players[seat].lifepods

    assert choice(between_two_prizes(GAME), bot) == "move F6 G6"
    for variant in (GAME.variant(pack={"medals": {"lifepod": 10}}), GAME.variant(mods=[mod])):
        assert choice(between_two_prizes(variant), bot) == "move F6 E6"


@both_bots
def test_a_source_that_the_book_lacks_draws_tiles_to_it(bot):
    def for_a_corner(standard, state, seat):
        return standard(state, seat) + 20 * (state.players[seat].planet.terrain_at((0, 5)) == "civ")

    state = scene("I2-bc", game=GAME.variant(overrides={"score.planet": for_a_corner}))
    play(state, choice(state, bot))
    assert state.players[0].planet.terrain_at((0, 5)) == "civ"


def test_a_seat_that_alone_is_fined_for_objectives_loses_them():
    def fined(standard, state, seat):
        return standard(state, seat) * (-10 if seat == 0 else 1)

    game = GAME.variant(overrides={"score.objectives": fined})
    won = [played(game, "heuristic", seed).breakdown()[1]["objectives"] for seed in range(2)]
    assert sum(won) >= 25  # Of 30.


def test_an_override_that_fails_on_an_imagined_position_does_not_stop_the_bot():
    def fussy(standard, state, seat):
        assert state.players[seat].planet.count_uncovered()
        return standard(state, seat)

    state = scene(game=GAME.variant(overrides={"score.planet": fussy}))
    assert choice(state, "heuristic").startswith("place")


def with_component(kind, steps, hint=0, **details):
    """Its effect moves water by so many steps, up or down."""
    mod = Mod("floods")
    flood = mod.component(kind, "flood", **details)

    @flood.effect
    def rise(state, seat):
        (state.advance if steps > 0 else state.regress)(seat, "water", abs(steps))

    @flood.worth
    def worth(state, seat):
        return hint

    return GAME.variant(mods=[mod])


@both_bots
@pytest.mark.parametrize(
    ("steps", "hint", "is_taken"), [(7, 0, True), (-7, 0, False), (-7, 30, True)]
)
def test_a_mods_civ_card_is_kept_only_if_it_is_good(bot, steps, hint, is_taken):
    """The bad one tempts with 4 printed medals, but costs as many and 7 steps."""
    game = with_component("civ card", steps, hint, medals=0 if steps > 0 else 4)
    state = choosing(NEW_CARD, game=game, water=8)
    assert (choice(state, bot) == f"keep {NEW_CARD}") == is_taken


@both_bots
@pytest.mark.parametrize(("steps", "is_taken"), [(7, True), (-7, False)])
def test_a_boost_unlocks_a_mods_tech_only_if_it_is_good(bot, steps, is_taken):
    game = with_component("tech", steps, corporation="universal-coalition", level=1)
    state = scene("I2-bc", game=game, water=8, tech=2, biomass=1)
    play(state, "place I2-bc at F1", "advance civ")
    assert (choice(state, bot) == "boost tech") == is_taken


@both_bots
@pytest.mark.parametrize(("gives", "takes", "is_taken"), [(2, 1, True), (1, 3, False)])
def test_a_mods_bargain_is_taken_only_if_it_is_good(bot, gives, takes, is_taken):
    """Neither boosts nor patches score yet."""
    mod = Mod("trading")

    @mod.action("trade", cost={"patches": takes})
    def trade(state, seat):
        state.gain(seat, 2 * gives - 1, "boosts")

    state = scene(game=GAME.variant(mods=[mod]), tech=5, stored_patches=3)
    assert (choice(state, bot) == "trade") == is_taken


@both_bots
@pytest.mark.parametrize(("steps", "is_taken"), [(7, True), (-7, False)])
def test_jump_drive_spends_a_lifepod_on_a_mods_tech_only_if_it_is_good(bot, steps, is_taken):
    game = with_component("tech", steps, corporation="jump-drive", level=6)
    pieces = {"rovers": "F6", "lifepods": "E6"}
    state = scene(game=game, corporation="jump-drive", water=8, pieces=pieces, movement_due=1)
    play(state, "move F6 E6")
    play(state, choice(state, bot))
    assert ("flood" in [tech.tag for tech in state.players[0].techs]) == is_taken
