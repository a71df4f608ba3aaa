"""Each kind of rule that a mod may have."""

from random import Random

import pytest

import pbgames
from pbgames import CHANCE, Mod
from pbgames.bots import play_out
from pbgames.conformance import Nonconforming, check
from pbgames.lessons import courses
from tests.mods.busy import busy
from tests.mods.scenes import game_with, moves, rules_of, siege, start_with
from tests.own_games.pig import run_cell


def test_a_function_is_a_rule_with_an_id_a_text_and_a_line():
    mod = Mod("faith")

    @mod.action("pray")
    def pray_hard(state, seat):
        """Pray, to
        no effect."""

    state = start_with(mod)
    rule = state.game.rules["faith.pray-hard"]
    assert (rule.title, rule.text, rule.basis) == ("Pray hard", "Pray, to no effect.", "mod")
    (event,) = state.apply("PRAY")
    assert (event.rule, event.text, event.seat) == ("faith.pray-hard", "Pray, to no effect.", 0)
    assert (state.to_act, state.actions) == (0, 3)


def test_an_action_is_refused_under_its_own_rule():
    state = start_with(siege())
    area = state.game.ship.alerts[0]
    assert state.why_not("wall nowhere").rule == "siege.wall"
    state.apply(f"wall {area}")
    assert state.why_not("end").rule == "play.chance"
    state.apply("mortar 1")
    assert state.why_not(f"wall {area}") == pbgames.Refusal("siege.wall", "It has a wall already.")
    assert f"wall {area}" not in moves(state)
    assert state.why_not("bribe 1").rule == "siege.bribe"


def test_a_choice_of_any_type_reaches_the_function_as_itself():
    mod, got = Mod("odd"), []

    @mod.action("pick {thing} and {other}", [("Two Words", 2.5), (None, 7)])
    def pick(state, seat, thing, other):
        got.append((thing, other))

    state = start_with(mod)
    assert moves(state)[-2:] == ["pick two-words and 2.5", "pick none and 7"]
    state.apply("pick Two-Words and 2.5")
    assert got == [("Two Words", 2.5)]


def test_an_action_may_name_another_step():
    mod = Mod("second")

    @mod.action("sigh", step="luck")
    def sigh(state, seat):
        pass

    state = start_with(mod)
    assert "not offered now" in state.why_not("sigh").reason
    state.take_card(0, "luck")
    state = state.edited({f"meeples.{state.enforcer.area}": 2})
    state.apply("fight")
    state.apply("roll 20")
    assert moves(state) == ["keep", "reroll", "sigh"]


def test_triggers_come_at_their_moments_in_the_order_of_the_mods():
    heard, first, second = [], Mod("first"), Mod("second")
    for moment in ("game start", "round start", "round end", "game end"):

        def hear(state, moment=moment):
            heard.append(moment)

        hear.__name__ = moment.replace(" ", "_")
        second.at(moment)(hear)

    @first.at("round end")
    def each(state, seat):
        heard.append(seat)

    @second.at("turn end")
    def done(state, seat):
        heard.append(f"turn {seat}")

    state = start_with(first, second, max_rounds=1)
    state.apply("end")
    events = state.apply("end")
    assert heard == ["game start", "round start", "turn 0", "turn 1", 0, 1, "round end", "game end"]
    assert rules_of(events) == ["turn.end", "end.cap"]  # They did nothing, so they have no line.


def test_a_trigger_follows_the_book_and_other_mods():
    mod = Mod("chain")

    @mod.after("turn.end")
    def wage(state, event):
        """Ending a turn pays 1 Tech."""
        state.gain(event.seat, 1)

    @mod.after("chain.wage")
    def echo(state, event):
        return f"Heard: {event.text}"

    state = start_with(mod)
    tech = state.enforcer.tech
    events = state.apply("end")[1:]
    assert rules_of(events) == ["turn.end", "chain.wage", "chain.echo", "turn.actions"]
    assert events[2].text == "Heard: Ending a turn pays 1 Tech."
    assert state.enforcers[0].tech == tech + 1


def test_a_ban_covers_the_games_actions_and_other_mods():
    mod = Mod("peace")

    @mod.forbid
    def rest(state, seat, action):
        """Red only rests."""
        return seat == 0 and action.verb != "end"

    state = start_with(siege(), mod)
    assert moves(state) == ["end"]
    assert state.why_not("move m1") == pbgames.Refusal("peace.rest", "Red only rests.")
    assert state.why_not(f"wall {state.game.ship.alerts[0]}").rule == "peace.rest"
    state.apply("end")
    assert "move m1" in moves(state)
    match = state.game.variant(max_rounds=3).new_match(1)
    play_out(match, "heuristic")
    assert {str(node.action) for node in match.line()[1:] if node.parent.to_act == 0} == {"end"}


def test_a_score_and_an_ending():
    mod = Mod("race")

    @mod.score
    def head_start(state, seat):
        return 5 * seat

    @mod.ending(winners=lambda state: [1])
    def time_up(state):
        """The game ends as round 2 begins."""
        return state.round == 2

    state = start_with(mod)
    assert [parts["head start"] for parts in state.breakdown()] == [0, 5]
    state.apply("end")
    events = state.apply("end")
    result = state.result()
    assert (result.ending, result.winners, result.finished) == ("race.time-up", (1,), True)
    assert "Blue scores 5 for head start." in [event.text for event in events]
    assert state.edited({}).result() == result


def test_a_roll_has_odds_and_undo_repeats_it():
    game = game_with(siege())
    state, action = game.initial_state(), f"wall {game.ship.alerts[0]}"
    state.apply(action)
    assert (state.to_act, state.chance_key) == (CHANCE, "siege.mortar 0")
    odds = [(str(outcome), share) for outcome, share in state.chance_outcomes()]
    assert odds == [("mortar 1", 1 / 3), ("mortar 2", 2 / 3)]
    faces = set()
    for seed in range(20):
        match = game.new_match(seed)
        first = match.play(action)
        match.undo()
        assert match.play(action) == first
        faces.add(str(match.node.luck[0].action))
    assert faces == {"mortar 1", "mortar 2"}


def test_a_draw_empties_its_pile_and_is_then_passed_over():
    mod = Mod("omens")
    mod.field("pile", ("owl", "owl", "comet"))

    @mod.draw("pile")
    def omen(state, seat, card):
        pass

    @mod.action("divine")
    def divine(state, seat):
        for _ in range(4):
            omen.ask(state)

    state = start_with(mod)
    state.apply("divine")
    state.apply("omen owl")
    assert [share for _, share in state.chance_outcomes()] == [0.5, 0.5]
    state.apply("omen comet")
    assert [event.text for event in state.apply("omen owl")] == ["Omen: owl."]
    assert (state.extra["pile"], state.to_act) == ((), 0)


def test_a_secret_is_kept_from_views_logs_and_samples_until_the_end():
    match = game_with(siege(), max_rounds=1).new_match(1, chance="manual")
    for action in (f"wall {match.game.ship.alerts[0]}", "mortar 2"):
        match.play(action)
    assert match.state.private_decision
    match.play("bribe 2")
    state = match.state
    assert [state.view(seat).position.extra["bribe"] for seat in (0, 1)] == [[2, 0], [0, 0]]
    assert [rules_of(match.events_for(seat)).count("siege.bribe") for seat in (0, 1)] == [1, 0]
    guesses = {tuple(state.view(1).sample(Random(n)).extra["bribe"]) for n in range(30)}
    assert guesses == {(0, 0), (1, 0), (2, 0)}
    state.apply("end")
    state.apply("end")
    assert state.view(1).position.extra["bribe"] == [2, 0]


@pytest.mark.parametrize("shown_by", [(), ["leak.blurt"]])
def test_conformance_finds_a_leak_unless_it_is_meant(shown_by):
    mod = Mod("leak")
    mod.field("spy", False, secret=True, shown_by=shown_by)

    @mod.at("turn end")
    def blurt(state, seat):
        return f"A spy: {state.extra['spy'][seat]}"

    game = game_with(mod, max_rounds=4)
    if shown_by:
        check(game, games=1)
    else:
        with pytest.raises(Nonconforming, match="gives away the spy"):
            check(game, games=1)


def test_conformance_finds_luck_that_is_no_roll():
    mod, rng = Mod("wild"), Random(1)

    @mod.after("turn.end", "move.adjacent")
    def windfall(state, event):
        state.gain(event.seat, rng.randrange(1000))

    with pytest.raises(Nonconforming, match=r"Luck must be a roll's|plays .* otherwise"):
        check(game_with(mod, max_rounds=4), games=1)


def test_overrides_are_laid_in_order_and_never_show_the_books_text():
    def layer(name, change):
        mod = Mod(name)

        @mod.override("score.tech")
        def worth(standard, state, seat):
            return change(standard(state, seat))

        return mod

    def flat(standard, state, seat):
        """Tech is worth 10 in all."""
        return 10

    book = pbgames.load("meepleship")
    add, double = layer("add", lambda n: n + 1), layer("double", lambda n: n * 2)
    base = book.variant(overrides={"score.tech": flat})
    orders = [base.variant(mods=mods) for mods in ([add, double], [double, add])]
    assert [game.initial_state().breakdown()[0]["tech"] for game in orders] == [22, 21]
    assert orders[0].variant(players=3).initial_state().breakdown()[0]["tech"] == 22
    rule = base.rules["score.tech"]
    assert (rule.text, rule.basis) == ("Tech is worth 10 in all.", "mod")
    assert rule.replaces == book.rules["score.tech"].text


@pytest.mark.parametrize(
    "game_id", ["planet-unknown", "living-planet", "escape-velocity", "meepleship"]
)
def test_the_reference_hedges_each_line_that_an_override_outdates(game_id):
    options = {
        "meepleship": {"invasion_clock": True},
        "planet-unknown": {"players": 1},
        "living-planet": {"scenario": "industria"},
    }
    games = [pbgames.load(game_id), pbgames.load(game_id, **options.get(game_id, {}))]
    for hook in games[0].hooks.keys() - {"equipment.ability"}:  # The page has no line on that.
        overrides = {hook: lambda standard, *args: standard(*args)}
        pages = [courses.reference(game.variant(overrides=overrides)) for game in games]
        assert pages[0][0].lines == [
            f"{games[0].rules[hook].title} (overridden): An override decides this."
        ]
        assert "(without the override)" in str(pages), hook


def test_a_variant_keeps_the_mod_as_it_was_and_a_new_one_replaces_it():
    mod = Mod("bonus")

    def declare(points):
        @mod.score
        def gift(state, seat):
            return points

    declare(1)
    before = game_with(mod)
    declare(2)
    after = before.variant(mods=[mod])
    assert [game.initial_state().breakdown()[0]["gift"] for game in (before, after)] == [1, 2]
    assert len(after.mods) == 1


@pytest.mark.parametrize("rule", ["siege.wall", "siege.mortar", "peace.truce"])
def test_a_mods_rule_has_an_example(rule):
    mod = Mod("peace")

    @mod.forbid("fight")
    def truce(state, seat, action):
        return state.round > 1

    match = game_with(siege(), mod).example(rule)
    if rule == "peace.truce":
        assert match.state.why_not("fight").rule == rule
    else:
        assert rule in rules_of(match.node.onward.events)


def test_a_game_of_your_own_takes_mods():
    game = run_cell().Pig(max_rounds=5)
    check(game.variant(mods=[busy(game, last_round=4)]), games=1)
