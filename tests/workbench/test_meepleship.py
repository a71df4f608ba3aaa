import pytest

import pbgames
from pbgames import Error
from tests.widgets.driving import html
from tests.workbench.driving import artist_of, bench_for, click, field, point

GAME = pbgames.load("meepleship")


def test_a_room_is_added_joined_locked_moved_and_removed_by_pointing():
    bench = bench_for(GAME, "The ship/ship")
    click(bench, "Add")
    point(bench, "place (2, 19)")
    assert "No way leads from cooler to r3" in html(bench)
    with pytest.raises(Error, match="do not make a game yet"):
        bench.game  # noqa: B018
    click(bench, "Doors")
    point(bench, "area r3", "area cooler")
    assert bench.game.ship.exits["cooler"]["r3"] == 0
    point(bench, "area cooler", "area r3")
    assert bench.game.ship.exits["cooler"]["r3"] == 1
    click(bench, "Move")
    point(bench, "area r3", "place (4, 18)")
    click(bench, "Symbols")
    point(bench, "area r3")
    field(bench, "name").value = "Galley"
    room = bench.game.pack.areas["r3"]
    assert (room.name, room.x, room.y, room.search) == ("Galley", 4, 18, True)
    click(bench, "Remove")
    point(bench, "area r3")
    assert bench.game.pack == GAME.pack and not bench.errors


def test_there_are_as_many_cards_to_print_as_the_deck_has():
    artist = artist_of(GAME)
    cards = [part for part in artist.parts() if part.kind == "Search cards"]
    assert sum(piece.copies for part in cards for piece in artist.pieces(part)) == 40
