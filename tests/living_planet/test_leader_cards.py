"""Which Planet card has which Leader effect is the pack's to say."""

from pathlib import Path

import pytest

import pbgames
from pbgames.lessons.courses import reference
from pbwidgets.boards.living_planet import words
from tests.living_planet.scenes import PACK, refused, scene

SWAPPED = {"leader_cards": {"recruit": 5, "automate": 3}}
FIRST_PACK = Path(__file__).parents[1] / "samples/living-planet/pack-1.toml"


def swapped():
    return pbgames.load("living-planet", scenario="industria", pack=PACK | SWAPPED)


def leading_with(card):
    return scene("west.1 spaceport 0 0", "west.2 oil-drill 1 -", game=swapped(), effect=card)


def test_swapping_two_numbers_swaps_the_effects():
    state = leading_with(5)
    assert state.to_dict()["effects"] == {"0": 5}
    assert state.copy().apply("automate west.2")[0].rule == "free.automate"
    assert state.apply("recruit scientist")[0].rule == "leader.recruit"
    state = leading_with(3)
    assert refused(state, "recruit scientist") == "leader.recruit"
    assert "played card 5" in state.why_not("recruit scientist").reason
    assert state.apply("automate west.2")[0].rule == "leader.automate"


def test_the_rules_the_reference_and_the_board_follow_the_pack():
    game = swapped()
    assert game.rules["leader.recruit"].title == "Card 5: a free Scientist"
    assert game.rules["leader.automate"].title == "Card 3: a free chip"
    page = " ".join(line for topic in reference(game) for line in topic.lines)
    assert "5 gives a Scientist" in page and "3 automates" in page
    assert words.leader_effect(leading_with(3), 3) == "a free chip"


def test_two_effects_cannot_share_a_card():
    with pytest.raises(pbgames.Error, match="a card of its own"):
        pbgames.load("living-planet", pack={"leader_cards": {"heal": 1}})


def test_a_complete_pack_of_the_first_release_has_the_usual_numbers():
    text = FIRST_PACK.read_text("utf-8")
    assert "\ncomplete = true" in text and "leader_cards" not in text
    old, usual = pbgames.load("living-planet", pack=FIRST_PACK), pbgames.load("living-planet")
    assert old.pack.leader_cards == usual.pack.leader_cards


def test_a_saved_match_keeps_the_swap(tmp_path):
    swapped().new_match(1).save(tmp_path / "match.json")
    assert pbgames.open_match(tmp_path / "match.json").game.effect_of[5] == "recruit"
