"""The novice, the heuristic and the expert, and the file that holds a bot's weights."""

import json
import pickle
from pathlib import Path
from random import Random

import pytest

import pbgames
from pbgames.bots import bot_names, get_bot, novice_bot, open_bot, play_on
from pbgames.bots.playing import steps
from pbgames.cli import main
from pbgames.playtest import open_report, simulate

SAMPLE = Path(__file__).parent.parent / "samples/meepleship/bot-1.json"


def disagreements(game, bot, seeds):
    """The share of the heuristic's real choices at which `bot` would choose otherwise."""
    heuristic, differed = get_bot(game, "heuristic"), []

    def watched(view, actions, rng):
        choice = heuristic(view, actions, Random(0))
        if len(actions) > 1:
            differed.append(bot(view, actions, rng) != choice)
        return choice

    for seed in seeds:
        play_on(game.initial_state(), watched, seed=seed)
    return sum(differed) / len(differed)


def test_a_novice_slips_at_no_more_than_its_rate():
    game = pbgames.load("meepleship")
    never, often, always = (disagreements(game, novice_bot(n), range(8)) for n in (0, 0.3, 1))
    # Half of its slips are sure to differ, and the careless half may not.
    assert never == 0 and 0.1 < often < 0.35 and always > 0.45


@pytest.mark.parametrize("slips", [-0.1, 30, "0.3", True, float("nan")])
def test_a_rate_is_a_share(slips):
    with pytest.raises(pbgames.Error, match="from 0 to 1"):
        novice_bot(slips)


@pytest.mark.parametrize("game_id", pbgames.games())
def test_the_ladder_plays_every_game_and_its_reports_replay(game_id, tmp_path):
    game = pbgames.load(game_id, players=3, max_rounds=4)
    assert bot_names(game)[:3] == ("heuristic", "novice", "expert")
    report = simulate(game, games=1, bots=["novice", "heuristic", "expert"])
    assert [problem for problem in report.problems if problem.status != "unfinished"] == []
    report.save(tmp_path / "ladder.json")
    assert open_report(tmp_path / "ladder.json").match(0).state == report.match(0).state


@pytest.mark.parametrize("game_id", pbgames.games())
def test_the_expert_leaves_the_position_as_it_was_and_takes_its_luck_from_rng(game_id):
    game = pbgames.load(game_id, max_rounds=3)
    expert = get_bot(game, "expert")
    twin = pickle.loads(pickle.dumps(expert))

    def checked(view, actions, rng):
        before = view.to_dict()
        choice = expert(view, actions, Random(1))
        assert view.to_dict() == before and twin(view, actions, Random(1)) == choice
        return choice

    assert sum(1 for _ in steps(game.initial_state(), [checked] * 2, 1)) > 6


def test_a_game_with_no_bot_of_its_own_has_no_ladder(toy):
    assert bot_names(toy) == ("random", "search")


def test_the_frozen_bot_opens_and_saves_as_it_was(tmp_path, capsys):
    bot = open_bot(SAMPLE)
    assert json.loads(SAMPLE.read_text())["weights"].items() <= bot.weights.items()
    bot.save(tmp_path / "again.json")
    again = open_bot(tmp_path / "again.json")
    assert (again.weights, again.summary) == (bot.weights, bot.summary)
    main(["check", str(SAMPLE)])
    assert "OK" in capsys.readouterr().out
    with pytest.raises(pbgames.Error, match="plays meepleship, not planet-unknown"):
        play_on(pbgames.load("planet-unknown").initial_state(), bot)


@pytest.mark.parametrize(
    ("weights", "message"),
    [({"lukc": 1}, "Did you mean 'luck'"), ({"luck": "high"}, "luck"), ({"luck": 1e9}, "million")],
)
def test_a_wrong_weight_is_named(weights, message, tmp_path):
    (path := tmp_path / "bot.json").write_text(
        json.dumps(json.loads(SAMPLE.read_text()) | {"weights": weights})
    )
    with pytest.raises(pbgames.Error, match=message):
        open_bot(path)
