from random import Random

import pytest

import pbgames
from pbgames import CHANCE, Mod, ModError
from pbgames.bots import play_out
from pbgames.conformance import check
from pbgames.planet_unknown.lessons.page import reference
from pbwidgets.boards import board_for
from pbwidgets.boards.base import Sight
from pbwidgets.boards.planet_unknown.board import PlanetUnknownBoard
from tests.conformance.checks import checks_kit, random_action
from tests.mods import gallery
from tests.mods.busy import busy_game
from tests.planet_unknown.scenes import (
    choosing,
    finish_round,
    mask,
    play,
    play_until,
    rules,
    scene,
    steps,
    texts,
)

GAME = pbgames.load("planet-unknown")
NEW_CARD = 37  # The box has 36.


def under(*mods, **options):
    return GAME.variant(mods=list(mods), **options)


def doing(function, step=None):
    """A game with one new action, "act"."""
    mod = Mod("acting")

    @mod.action("act", step=step)
    def act(state, seat):
        function(state, seat)

    return under(mod)


def at_the_station(game):
    state = game.initial_state()
    play_until(state, lambda state: state.phase == "station" and state.to_act == 0)
    return state


# The gallery.


def test_a_land_survey_gives_a_step_for_every_four_squares():
    state = choosing(NEW_CARD, game=gallery.variant("land-survey"), laid=["I2-bc at F1"], fill="")
    kept = state.apply(f"keep {NEW_CARD}")
    assert "keeps Land Survey: Advance one tracker by a step" in kept[0].text
    assert state.player.planet.count_terrain("civ") == 1
    passed, stopped = state.copy(), state.copy()
    stopped.apply("survey civ")
    passed.apply("survey biomass")  # Over 60 squares, for a track of 15 steps.
    assert (steps(stopped), steps(passed)) == ({}, {"biomass": 15})


def pioneering(**setting):
    return scene("I2-tb", game=gallery.variant("pioneers"), corporation="pioneers", **setting)


def test_field_lab_gives_a_rover_in_the_turn_that_unlocks_it():
    state = pioneering(tech=2)
    assert state.player.corporation.tracks == GAME.corporations[0].tracks
    assert state.why_not("research").reason == "That needs Field Lab."
    # Tech is the last resource, so it advances by itself.
    events = play(state, "place I2-tb at F1", "advance biomass")
    assert "Red unlocks the tech Field Lab." in [event.text for event in events]
    assert texts(state) == {"deploy F1", "deploy F2"}
    state.apply("deploy F1")
    assert state.edited({}).players[0].reserve_rovers == 2  # Both of its own are still to come.


def test_research_costs_two_movement_and_keeps_the_turn_open():
    state = pioneering(tech=5, movement_due=3)
    assert state.why_not("place I2-tb at F6").rule == "placement.edge"  # The old level 1 is gone.
    play(state, "place I2-tb at F1", "advance biomass")
    assert texts(state) == {"advance tech", "research"}
    state.apply("advance tech")
    assert texts(state) == {"done", "research"}
    state.apply("research")
    assert (steps(state)["tech"], state.to_act) == (7, 1)


def test_a_tile_is_jettisoned_once_and_the_next_is_turned_up():
    state = at_the_station(gallery.variant("jettison"))
    tile = state.top_tiles()[3]
    assert len(texts(state)) == 6 + 12
    state.apply(f"jettison {tile}")
    assert (state.to_act, state.chance_key) == (CHANCE, f"tiles.{tile.shape}")
    assert len(state.legal_actions()) == 11
    state.apply(state.legal_actions()[0])
    assert (state.station.scrapped, len(state.top_tiles())) == ((tile,), 12)
    assert texts(state) == {f"station {position}" for position in range(6)}


# Verbs and goods.


def test_what_is_given_outside_a_turn_waits_for_the_seat():
    def give(state, seat):
        state.advance(1, "biomass", 3)  # Nothing, a boost, a patch.
        state.gain(1, 2)

    state = at_the_station(doing(give, "station"))
    state.apply("act")
    assert [state.holds(1, good) for good in ("movement", "patches", "boosts")] == [2, 1, 1]
    state.apply("station 0")
    play_until(state, lambda state: state.to_act == 1)
    assert state.movement == 2
    play_until(state, lambda state: state.phase == "civ" and state.to_act == 1)
    assert "boost water" in texts(state)


@pytest.mark.parametrize("good", ["movement", "patches", "boosts", "rovers", "meteorites"])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_good_is_gained_and_paid(good, seat):
    state = scene(game=doing(print))
    held = state.holds(seat, good)
    assert state.gain(seat, 3, good) == 3
    state.pay(seat, 2, good)
    assert state.edited({}).holds(seat, good) == held + 1


def test_only_lost_lifepods_can_be_gained_and_a_moved_rover_collects():
    state = scene(game=doing(print), pieces={"rovers": "F1"})
    first, second, *_ = state.player.planet.find("lifepod")
    assert state.gain(0, 1, "lifepods") == 0
    state.destroy(0, "lifepod", first)
    state.move(0, "F1", second)
    assert (state.gain(0, 5, "lifepods"), state.edited({}).holds(0, "lifepods")) == (1, 2)
    assert state.player.planet.find("rover") == [second]


def test_regressing_stops_at_the_foot_and_locks_techs():
    state = scene(game=doing(print), tech=3)
    state.regress(0, "tech", 9)
    assert (steps(state), state.player.techs) == ({}, ())


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda state: state.advance(0, "energy"), "There is no track 'energy'"),
        (lambda state: state.gain(0, 100, "patches"), "at most 99"),
        (lambda state: state.move(0, "F1", "F2"), "no rover at F1"),
        (lambda state: state.destroy(0, "meteorite", 7), "A square is a name"),
        (lambda state: state.discard_tile(state.tiles(1)[0]), "only the acting player's depot"),
        (lambda state: list(map(state.discard_tile, state.tiles(0))), "the only tile that Red"),
    ],
)
def test_a_misused_verb_says_why(misuse, cause):
    state = scene(game=doing(lambda state, seat: misuse(state)))
    before = state.copy()
    with pytest.raises(ModError, match=cause):
        state.apply("act")
    assert state == before


@pytest.mark.parametrize(
    ("after", "options"),
    [("round.station", {}), ("round.commander", {"two_player_variant": True})],
)
def test_a_file_takes_the_round_up_after_a_discard(after, options):
    mod = Mod("erosion")

    @mod.after(after)
    def erode(state, event):
        state.discard_tile(state.top_tiles()[0])

    state = under(mod, **options).initial_state()
    while not state.station.scrapped:
        state.apply(state.legal_actions()[0])
    play(state := state.edited({}), state.legal_actions()[0])
    assert (state.phase, len(state.top_tiles()), len(state.station.scrapped)) == ("tiles", 12, 1)


# Secrets.


def test_a_discard_in_a_sealed_turn_is_not_seen_by_the_others():
    state = scene(game=doing(lambda state, seat: state.discard_tile(state.tiles(seat)[0])))
    seen, census = state.view(1).to_dict(), checks_kit(GAME.id).census
    state.apply("act")
    assert state.view(1).to_dict() == seen
    assert census(state.view(0).sample(Random(0))) == census(state)


def test_the_end_of_a_turn_is_sealed_with_it():
    mod = Mod("tally")

    @mod.at("turn end")
    def tally(state, seat):
        return f"It covers {state.players[seat].planet.count_terrain('civ')}."

    events = play(scene("I2-bc", game=under(mod)), "place I2-bc at F1", "advance civ")
    assert [(e.audience, e.sealed) for e in events if e.rule == "tally.tally"] == [((0,), True)]


def test_a_sample_has_whatever_a_rival_is_being_asked_about():
    mod = Mod("flag")

    @mod.after("tile.place")
    def landed(state, event):
        plant.ask(state, event.seat)

    @mod.choice("plant {tile}", lambda s, seat: [p.tile for p in s.players[seat].planet.tiles])
    def plant(state, seat, tile):
        pass

    state = scene("I2-bc", game=under(mod))
    state.apply("place I2-bc at F1")
    assert len(state.view(1).sample(Random(0)).legal_actions()) == 1


def test_an_end_game_card_only_scores_until_it_is_turned_up():
    mod = Mod("bequest")
    card = mod.component("civ card", "bequest", end_game=True, medals=2)

    @card.score
    def interest(state, seat):
        return 5

    @card.effect
    def paid_out(state, seat):
        state.advance(seat, "water")

    @card.at("round end")
    def boast(state, seat):
        return "It is mine."

    state = choosing(NEW_CARD, game=under(mod, max_rounds=2))
    scores = state.scores()
    assert "bequest.boast" not in rules(play(state, f"keep {NEW_CARD}"))
    assert (state.view(0).scores()[0], state.view(1).scores()) == (scores[0] + 7, scores)
    assert steps(state) == {}
    told = rules(play_until(state, lambda state: state.to_act is None))
    assert told.index("end.cap") < told.index("bequest.paid-out")
    assert (told.count("bequest.interest"), told.count("bequest.boast")) == (1, 0)
    parts = state.result().breakdown[0]
    assert (parts["civ cards"], parts["interest"]) == (2, 5)


# Bans and endings.


def banning(verb, which=""):
    mod = Mod("ban")

    @mod.forbid(verb)
    def never(state, seat, action):
        return "Not here." if which in str(action) else None

    return under(mod)


def test_a_banned_resource_is_lost_and_not_advanced_by_itself():
    state = scene("I2-bc", game=banning("advance", "civ"))
    events = state.apply("place I2-bc at F1")
    assert (steps(state), state.to_act) == ({"biomass": 1}, 1)
    assert "Red cannot advance civ. Not here." in [event.text for event in events]


def test_a_tile_that_is_banned_everywhere_is_taken_for_its_resources():
    state = scene("I2-bc", game=banning("place"))
    assert {action.verb for action in state.legal_actions()} == {"take"}
    assert state.why_not("take I2-bc") is None


def test_nothing_covers_a_ruin():
    state = scene("I2-bc", game=gallery.variant("ruins"), laid=["I2-rt at A6"])
    assert [mark.place for mark in state.marks()] == ["C4", "I7", "G9"]
    state.players[0].planet = state.players[0].planet.with_patch(mask("B4"))
    assert state.why_not("place I2-bc at C4").rule == "ruins.protected"
    covered = {str(square) for action in state.legal_actions() for square in action.squares}
    assert "C5" in covered and "C4" not in covered


def test_a_ruin_scores_once_for_the_rover_that_enters_it():
    game, laid = gallery.variant("ruins"), ["I2-rt at E2 turned 270"]
    state = scene("I2-ew", game=game, laid=laid, pieces={"rovers": "C5"})
    assert "C5" in state.players[0].planet.find("rover")
    state.movement = 4
    play(state, "move C5 C4", "move C4 C5", "move C5 C4")
    assert [parts["explored"] for parts in state.breakdown()] == [3, 0]


def test_an_override_that_changes_the_position_in_a_listing_is_named():
    mod = Mod("bad")

    @mod.override("tile.place")
    def meddling(standard, state, seat, placement):
        state.players[seat].meteorites = 1

    with pytest.raises(ModError, match=r"bad\.meddling changed the position"):
        scene(game=under(mod)).legal_actions()


def test_an_ending_waits_for_the_rounds_end_and_the_last_patches():
    mod = Mod("race")

    @mod.ending(winners=lambda state: [0, 1])
    def landed(state):
        return state.players[0].planet.count_terrain("civ") > 0

    state = scene("I2-bc", game=under(mod), stored_patches=1)
    play(state, "place I2-bc at F1", "advance civ")
    assert (state.ending, state.to_act) == (None, 1)
    events = finish_round(state)
    assert (state.ending, state.phase, state.round) == ("race.landed", "final", 1)
    events += play_until(state, lambda state: state.to_act is None)
    assert state.players[0].planet.patches
    assert (state.result().winners, rules(events).count("race.landed")) == ((0, 1), 1)
    assert events[-1].text == "Red and Blue share the win, as the ending says."


# Components.


def test_printed_components_take_new_numbers_and_rules():
    mod = Mod("tuning")
    card = mod.component("civ card", 4, amount=6)
    tech = mod.component("tech", "fast-rovers", extra=2)

    @card.effect
    def splash(state, seat):
        """Advance water."""
        state.advance(seat, "water")

    @tech.score
    def trophy(state, seat):
        """It is worth 4 medals."""
        return 4

    game = under(mod)
    state = choosing(4, game=game, pieces={"rovers": "F1"}, tech=7)
    told = state.apply("keep 4")[0].text
    assert told == "Red keeps Dept of Engineering: Gain 6 rover movement. Advance water."
    assert (state.movement, steps(state)["water"]) == (6, 1)
    assert [parts["trophy"] for parts in state.breakdown()] == [4, 0]
    assert game.corporations[0].techs[2].extra == 2
    assert "It is worth 4 medals." in game.rules["tech.fast-rovers"].text


@pytest.mark.parametrize(
    ("kind", "name", "details", "cause"),
    [
        ("civ card", "gift", {"rnak": 2}, "Did you mean 'rank'.*rank, medals, end_game"),
        ("civ card", "gift", {"rank": 5}, "rank"),
        ("civ card", 99, {}, "There is no civ card '99'"),
        ("tech", "laser", {}, "Say where it goes"),
        ("tech", "laser", {"corporation": "flux", "level": 6}, "from 1 to 5"),
        ("tech", "unlock", {"corporation": "flux", "level": 1}, "an id that no rule has"),
        ("tech", "metro", {"corporation": "republic", "level": 1}, "at another level"),
        ("corporation", "acme", {"like": "flox"}, "Did you mean 'flux'"),
    ],
)
def test_a_component_that_does_not_fit_says_why(kind, name, details, cause):
    mod = Mod("slip")
    mod.component(kind, name, **details)
    with pytest.raises(pbgames.Error, match=cause):
        under(mod)


def test_new_components_are_explained_and_a_techs_badge_plays_its_action():
    state = pioneering(tech=3, movement_due=2)
    board = PlanetUnknownBoard()
    board.look(Sight(state, 0, acting=True))
    (badge,) = [spot for spot in board.draw().spots if "Field Lab · mod (active)" in spot.tip]
    assert (badge.name, badge.lit) == ("research", True)
    game = state.game.variant(mods=[gallery.mod("land-survey")])
    lines = [line for topic in reference(game) for line in topic.lines]
    assert any(line.startswith("Field Lab (mod): As you unlock this") for line in lines)
    assert any(line.startswith("Land Survey: Rank 1, Immediate. Advance one") for line in lines)


def test_each_seat_marks_its_own_planet_and_tracks():
    mod = Mod("flags")
    mod.field("flags", (), each_seat=True)
    mod.marker("flags", "Flag")
    state = scene(game=under(mod)).edited({"extra.flags": [["F6", "water"], [[6, 6]]]})
    board = board_for(state.game)

    def flagged(**how):
        board.look(Sight(state, 0, acting=True, **how))
        return {(s.name, s.tip.splitlines()[-1]) for s in board.draw().spots if "Flag" in s.tip}

    assert flagged() == {("square F6", "Flag (Red)"), ("whole water", "Flag (Red)")}
    assert flagged(everyone=True) == {
        ("square F6", "Flag (Red)"),
        ("rival 1 square G7", "Flag (Blue)"),
    }


def test_the_bot_plays_a_new_corporation_and_its_match_opens_again(tmp_path):
    mods = [gallery.mod("pioneers")]
    match = under(*mods, corporations="pioneers", max_rounds=12).new_match(seed=1)
    play_out(match, "heuristic")
    assert "pioneers.equip" in rules(match.events)
    match.save(tmp_path / "match.json")
    assert pbgames.open_match(tmp_path / "match.json", mods=mods).state == match.state


# Pauses.


@pytest.mark.parametrize("options", [{"players": 2}, {"players": 1, "corporations": "flux"}])
def test_it_can_be_paused_anywhere(options):
    check(busy_game(GAME.id, 2, **options), games=1, kit=checks_kit(GAME.id))


def test_a_paused_board_offers_nothing_of_its_own():
    state, rng, board = busy_game(GAME.id, 1).initial_state(), Random(0), PlanetUnknownBoard()
    while state.to_act is not None:
        seat = state.to_act if state.to_act != CHANCE else None
        if seat is not None:
            board.look(Sight(state.view(seat).position, seat, acting=True))
            offered = [*board.controls(), *(spot for spot in board.draw().spots if spot.lit)]
            assert bool(offered) != state.paused
        state.apply(random_action(state, rng))
