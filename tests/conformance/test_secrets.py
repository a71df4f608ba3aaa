"""No secret that a game declares reaches a rival. PBGAMES_FUZZ=20 tries fresh games."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

import pbgames
from pbgames.conformance.secrets import check_secrets
from pbgames.core.play.state import State
from tests.conformance.checks import checks_kit, kit_of, random_action
from tests.seeds import seeds

pytestmark = pytest.mark.usefixtures("toy")

GAMES = [*pbgames.games(), "toy"]
WITH_SECRETS = [game_id for game_id in GAMES if game_id != "meepleship"]


def check_every_setting(game_id):
    made = Counter()
    for settings in kit_of(game_id).SETTINGS:
        for seed in seeds(1):
            made += check_secrets(pbgames.load(game_id, **settings), seed, checks_kit(game_id))
    return made


@pytest.mark.parametrize("game_id", WITH_SECRETS)
def test_changing_a_secret_changes_nothing_for_a_rival(game_id):
    made = check_every_setting(game_id)
    declared = {secret.name for secret in pbgames.load(game_id).secrets}
    assert {name for name, way in made if way == "changed"} == declared
    assert any(way == "forked" for _, way in made)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_game_that_declares_no_secret_hides_nothing(game_id):
    game, rng, hides = pbgames.load(game_id), Random(0), False
    state = game.initial_state()
    while state.to_act is not None and not hides:
        events = state.apply(random_action(state, rng))
        hides = state.view(None).position != state or any(e.audience is not None for e in events)
    assert hides == bool(game.secrets)


@pytest.mark.parametrize("game_id", WITH_SECRETS)
def test_the_check_fails_when_views_hide_nothing(game_id, monkeypatch):
    position = type(pbgames.load(game_id).initial_state())
    monkeypatch.setattr(position, "_blank", lambda *_: None)
    monkeypatch.setattr(position, "_fill", lambda *_: None)
    with pytest.raises(AssertionError, match=r"The view of seat \w+ gives away"):
        check_every_setting(game_id)


@pytest.mark.parametrize("game_id", WITH_SECRETS)
def test_the_check_fails_when_every_event_is_public(game_id, monkeypatch):
    def apply(state, action, standard=State.apply, **how):
        return [replace(event, audience=None) for event in standard(state, action, **how)]

    monkeypatch.setattr(State, "apply", apply)
    with pytest.raises(AssertionError, match=r"The log of seat \w+ gives away"):
        check_every_setting(game_id)
