import pytest

import pbgames
from pbgames.planet_unknown.position.effects import ChooseCard
from tests.planet_unknown.scenes import (
    choosing,
    end_game,
    give,
    named,
    play,
    play_until,
    rules,
    scene,
    texts,
)

STRUCK = {"fill": "", "pieces": {"meteorites": "B4 C4 D4 D9"}}


def test_cards_are_chosen_after_all_tiles_clockwise_from_the_commander():
    state = pbgames.load("planet-unknown", players=3).new_match(seed=1).state
    state.commander = state.seat = state.to_act = 2
    for player in state.players:
        player.later = (ChooseCard(1),)
    play_until(state, lambda s: s.phase == "civ")
    assert all(player.planet.tiles for player in state.players)
    offered = []
    while state.phase == "civ":
        if state.private_decision:
            offered.append((state.to_act, len(state.legal_actions())))
        play(state, state.legal_actions()[0])
    assert offered[:3] == [(2, 4), (0, 3), (1, 2)]


def test_an_empty_rank_gives_nothing():
    state = scene("I2-bc", civ=2)
    state.civ_decks = ((), *state.civ_decks[1:])
    play(state, "place I2-bc at F1", "advance civ")
    assert "civ.choose" in rules(play_until(state, lambda s: s.round == 2))
    assert not state.civ_log


@pytest.mark.parametrize(("card", "trackers"), [(1, 2), (11, 2), (10, 3), (19, 3)])
def test_cards_that_advance_different_trackers(card, trackers):
    state = choosing(card)
    play(state, f"keep {card}", f"advance water with card {card}")
    assert state.why_not(f"advance water with card {card}").rule == "card.advance"
    play(state, *[f"advance {t} with card {card}" for t in ("civ", "tech")[: trackers - 1]])
    assert sum(state.players[0].tracks.values()) == trackers and state.round == 2


def test_two_steps_on_one_tracker_claim_both_spaces():
    state = choosing(2, biomass=1)
    play(state, "keep 2", "advance biomass with card 2")
    assert {"boost civ", "patch F1"} <= texts(state)


def test_a_milestone_reached_through_a_card_is_resolved_at_once():
    state = choosing(1, civ=5)
    play(state, "keep 1", "advance civ with card 1")
    assert texts(state) == {f"keep {card}" for card in state.civ_decks[1]}
    assert state.why_not("advance water with card 1").rule == "civ.choose"


@pytest.mark.parametrize(("card", "patches"), [(3, 1), (12, 2), (26, 3)])
def test_cards_that_give_patches(card, patches):
    state = choosing(card)
    play(state, f"keep {card}")
    play_until(state, lambda s: s.round == 2)
    assert state.players[0].planet.patches.bit_count() == patches


def test_card_movement_is_not_raised_by_level_3():
    state = choosing(4, tech=7, pieces={"rovers": "F6"})
    play(state, "keep 4")
    assert state.movement == 4


@pytest.mark.parametrize(("card", "steps"), [(5, 0), (16, 2)])
def test_an_extra_tile_brings_its_meteorite_and_the_stack_is_refilled(card, steps):
    state = choosing(card, tile="I2-bc*")
    play(state, f"keep {card}", "place I2-bc* at F1", *["advance civ"] * bool(steps))
    own = state.players[0]
    assert named(own.planet.meteorites) == {"F2"} and sum(own.tracks.values()) == steps
    assert len(state.tiles(0)) == 2 and state.round == 2


def test_an_extra_tile_that_does_not_fit_ends_nothing():
    state = choosing(16, fill="F1")
    play(state, "keep 16")
    assert state.round == 2 and not any(state.players[0].tracks.values())


@pytest.mark.parametrize(
    ("card", "left", "got"), [(13, "H3 B5 K5", 2), (18, "H3 B5 K5 C8", 3), (18, "H3", 1)]
)
def test_cards_that_collect_lifepods(card, left, got):
    state = choosing(card, pieces={"lifepods": left})
    play(state, f"keep {card}", *[f"collect {square}" for square in left.split()[:got]])
    assert state.players[0].lifepods == got and state.round == 2


def test_a_rover_jumps_anywhere_but_onto_another():
    state = choosing(14, pieces={"rovers": "F1 F2"})
    play(state, "keep 14")
    assert len(state.legal_actions()) == 2 * 94
    play(state, "jump F1 F10")
    assert state.players[0].lifepods == 1


@pytest.mark.parametrize(("line", "left"), [("4", {"D9"}), ("D", {"B4", "C4"})])
def test_clearing_a_line_destroys_without_collecting(line, left):
    state = choosing(17, **STRUCK)
    play(state, "keep 17", f"clear {line}")
    assert named(state.players[0].planet.meteorites) == left and not state.players[0].meteorites


def test_three_meteorites_are_destroyed_without_collecting():
    state = choosing(25, **STRUCK)
    play(state, "keep 25", "destroy B4", "destroy C4", "destroy D9")
    assert named(state.players[0].planet.meteorites) == {"D4"} and not state.players[0].meteorites


def test_unionization_reaches_step_5_and_claims_all_but_synergy():
    state = choosing(21, civ=10, laid=["I2-bc at F1"])
    play(state, "keep 21")
    assert state.player.tracks == {"civ": 10, "water": 5, "biomass": 5, "rover": 5, "tech": 5}
    assert state.movement == 1 + 1 + 2 + 2
    assert {text.split()[0] for text in texts(state)} == {"patch", "store", "deploy"}


@pytest.mark.parametrize(
    ("cards", "medals"),
    [
        *[
            ([card], m)
            for card, m in {6: 1, 7: 2, 8: 1, 9: 2, 15: 2, 20: 3, 23: 2, 24: 3, 27: 4}.items()
        ],
        *[([33, 34, 35, 36][:held], m) for held, m in {1: 1, 2: 3, 3: 6, 4: 10}.items()],
    ],
)
def test_end_game_medals(cards, medals):
    state = scene()
    give(state, 0, *cards)
    assert state.breakdown()[0]["civ cards"] == medals


@pytest.mark.parametrize("held", range(5))
def test_meteorite_repo_raises_each_full_set(held):
    state = scene(meteorites=8)
    give(state, 0, *[29, 30, 31, 32][:held])
    assert state.breakdown()[0]["meteorites"] == 2 * (held + 1)


def test_medals_for_lifepods_and_patches():
    state = scene(lifepods=3, fill="", pieces={"patches": "F1 G1"})
    give(state, 0, 22, 28)
    assert (state.breakdown()[0]["lifepods"], state.breakdown()[0]["civ cards"]) == (6, 2)


def test_a_last_advance_can_earn_a_card_that_advances_again():
    state = scene(civ=13)
    give(state, 0, 23)
    state.civ_decks = (*state.civ_decks[:3], (24,))
    end_game(state)
    play(state, "advance civ with card 23", "keep 24", "advance civ with card 24")
    parts = state.result().breakdown[0]
    assert (parts["tracks"], parts["civ cards"]) == (5, 5)
