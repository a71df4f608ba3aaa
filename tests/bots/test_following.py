import pytest

import pbgames
from tests.bots.sources import gathered, sources_of

GAMES = ("meepleship", "escape-velocity", "planet-unknown", "living-planet")
SOURCES = [
    pytest.param(game_id, source, id=f"{game_id} {source.rule}")
    for game_id in GAMES
    for source in sources_of(game_id)
]


@pytest.mark.parametrize("game_id", GAMES)
def test_every_scoring_hook_is_tried(game_id):
    hooks = {rule for rule in pbgames.load(game_id).hooks if rule.startswith("score.")}
    assert {source.rule for source in sources_of(game_id)} == hooks


@pytest.mark.parametrize(("game_id", "source"), SOURCES)
def test_the_default_bot_shuns_a_loss_and_seeks_a_prize(game_id, source):
    book, loss, prize = (
        gathered(game_id, source, times, range(source.games))
        for times in (None, source.loss, source.prize)
    )
    assert loss < book if source.unavoidable else loss <= book / 2
    assert prize > book
