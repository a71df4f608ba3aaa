import pytest
from hypothesis import settings

from pbgames import catalogue

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture
def toy(monkeypatch):
    """The toy game, registered for the length of one test."""
    monkeypatch.setitem(catalogue.ENGINES, "toy", "tests.core.toy:Toy")
    return catalogue.load("toy")


@pytest.fixture(autouse=True)
def own_games(monkeypatch):
    """A game that a test registers is forgotten afterwards."""
    monkeypatch.setattr(catalogue, "ENGINES", dict(catalogue.ENGINES))


@pytest.fixture(autouse=True)
def autosaves(tmp_path, monkeypatch):
    """Each test's tables save in a folder of their own."""
    monkeypatch.setattr("pbwidgets.keeping.shelf.FOLDER", tmp_path / ".autosaves")
    return tmp_path / ".autosaves"
