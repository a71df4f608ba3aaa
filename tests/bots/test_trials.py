"""What bots make of a mod's actions, choices and cards, which they have never met."""

from random import Random

import pytest

import pbgames
from pbgames import Mod, ModError
from pbgames.bots import get_bot, play_on

BOTS = ["heuristic", "expert"]


def choice(state, bot="heuristic", seed=0):
    view = state.view(state.to_act)
    return str(get_bot(state.game, bot)(view, state.legal_actions(), Random(seed)))


def medals():
    mod = Mod("medals")
    mod.field("medals", 0, each_seat=True)
    mod.field("tries", 1, each_seat=True)

    @mod.score
    def medal_points(state, seat):
        return state.extra["medals"][seat]

    return mod


def offering(points):
    mod = medals()

    @mod.action("claim", cost={"tries": 1})
    def claim(state, seat):
        state.extra["medals"][seat] += points

    return mod, claim


def start(mod):
    return pbgames.load("meepleship", mods=[mod]).initial_state()


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("game_id", pbgames.games())
@pytest.mark.parametrize(("points", "held"), [(50, 50), (-50, 0)])
def test_a_plainly_good_action_is_taken_and_a_bad_one_left(game_id, bot, points, held):
    state = pbgames.load(game_id, mods=[offering(points)[0]]).initial_state()
    play_on(state, bot, rounds=3)
    assert state.extra["medals"] == [held, held]


@pytest.mark.parametrize(("faces", "is_taken"), [([-9, 4, 4, 4], True), ([9, -4, -4, -4], False)])
def test_a_gamble_is_judged_by_its_odds(faces, is_taken):
    mod = medals()

    @mod.action("gamble", cost={"tries": 1})
    def gamble(state, seat):
        die.ask(state, seat)

    @mod.roll(faces)
    def die(state, seat, face):
        state.extra["medals"][seat] += face

    assert (choice(start(mod)) == "gamble") is is_taken


def test_a_choice_goes_to_the_best():
    mod = medals()

    @mod.at("turn start")
    @mod.choice("pick {points}", [1, 7, -3])
    def pick(state, seat, points):
        state.extra["medals"][seat] += points

    assert {choice(start(mod), seed=seed) for seed in range(5)} == {"pick 7"}


def test_a_debt_that_falls_due_at_the_end_is_seen():
    mod, _ = offering(5)

    @mod.at("game end")
    def repay(state, seat):
        state.extra["medals"][seat] -= 2 * state.extra["medals"][seat]

    assert choice(start(mod)) != "claim"


def test_a_hint_adds_what_a_bot_cannot_see():
    mod, claim = offering(-5)
    claim.worth(lambda state, seat: 8)
    assert choice(start(mod)) == "claim"
    claim.worth(lambda state, seat: "lots")
    with pytest.raises(ModError, match="hint that returned 'lots'"):
        choice(start(mod))


def test_a_trial_sees_no_secret():
    mod = medals()
    mod.field("number", 0, secret=True, values=range(3))

    @mod.action("guess {number}", range(3), cost={"tries": 1})
    def guess(state, seat, number):
        state.extra["medals"][seat] += 9 * (state.extra["number"][1 - seat] == number)

    twins = [start(mod).edited({"extra.number.1": number}) for number in (0, 2)]
    one, other = ([choice(state, seed=seed) for seed in range(12)] for state in twins)
    assert one == other and len(set(one)) == 3


@pytest.mark.parametrize(("tech", "searches"), [(9, True), (-9, False)])
def test_a_new_card_draws_the_bot_to_the_deck_or_keeps_it_away(tech, searches):
    mod = medals()

    @mod.component("search card", "omen", copies=20).effect
    def omen(state, seat):
        state.extra["medals"][seat] += tech

    state = start(mod)
    state.apply("move m1")
    assert (choice(state) == "search") is searches


@pytest.mark.parametrize("bot", BOTS)
def test_a_prize_in_every_turn_does_not_keep_the_team_from_setting_out(bot):
    mod = medals()

    @mod.action("feast", cost={"actions": 1, "tries": 1})
    def feast(state, seat):
        state.extra["medals"][seat] += 5

    @mod.at("turn start")
    def hunger(state, seat):
        state.extra["tries"][seat] = 1

    state = start(mod)
    play_on(state, bot)
    assert state.result().winners and min(state.extra["medals"]) >= 10


def test_a_hint_must_be_a_function():
    with pytest.raises(pbgames.Error, match="Expected a function, not 3"):
        offering(1)[1].worth(3)
