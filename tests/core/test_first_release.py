"""A game written against the first release still runs. `first_release` is frozen: never edit it."""

import pbgames
from pbgames import catalogue
from pbgames.bots import play_out
from pbgames.playtest import simulate
from tests.core.first_release import Toy


def test_it_plays_saves_and_is_playtested(monkeypatch, tmp_path):
    monkeypatch.setitem(catalogue.ENGINES, "toy", "tests.core.first_release:Toy")
    match = pbgames.load("toy", rounds=3).new_match(1)
    play_out(match, "random")
    assert match.state.round == 3 and match.state.result().ending == "end"
    match.save(tmp_path / "toy.json")
    opened = pbgames.open_match(tmp_path / "toy.json")
    assert opened.state == match.state and not opened.differences
    assert simulate(Toy(rounds=2), games=3, bots="random").measures["rounds"].estimate == 2


def test_the_cores_old_module_names_still_import():
    from pbgames.core.records import Record

    from pbgames.core import documents

    assert documents is pbgames.core.data.documents
    assert Record is pbgames.core.data.records.Record
