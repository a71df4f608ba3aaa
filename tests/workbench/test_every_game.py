"""What holds for the components of each game."""

import pytest

import pbgames
from pbgames.core.components import outline
from pbwidgets import Components
from pbwidgets.boards.artists import NUMBERS
from pbwidgets.drawing import palette
from pbwidgets.drawing.scene import STAGE
from pbwidgets.workbench import gallery
from tests.widgets.driving import hear
from tests.workbench.driving import artist_of, click

GAMES = pytest.mark.parametrize("game", list(map(pbgames.load, pbgames.games())), ids=str)


@GAMES
def test_every_entry_of_the_pack_belongs_to_a_part_that_is_drawn_on_the_stage(game):
    artist = artist_of(game)
    parts = artist.parts()
    places = {place for part in parts for place in part.places}
    for name, section in outline.sections(game.pack_type, game.package).items():
        entries = [(name, key) for key in artist.pack.get(name, ())] if section.key else [(name,)]
        assert set(entries) <= places
    assert len(set(map(gallery.pick_of, parts))) == len(parts)
    kinds = [part.kind for part in parts]
    assert kinds == sorted(kinds, key=kinds.index)  # Each kind stands together.
    for part in parts:
        scene, view = gallery.drawn(artist, part)
        assert view.left >= 0 <= view.top and view.right <= STAGE.right >= view.bottom, part
        labels = [label for layer in scene.layers.values() for label in layer.labels]
        assert all(label.size >= palette.TINY for label in labels), part
        assert not (part.kind == NUMBERS and artist.pieces(part))


@GAMES
def test_the_first_part_of_each_kind_opens_with_each_of_its_tools_and_changes_nothing(game):
    bench = Components(game)
    for part in {part.kind: part for part in reversed(bench._parts)}.values():
        hear(bench._gallery, pick=gallery.pick_of(part), across=0)
        for tool in bench._artist.tools(part)[1:]:
            click(bench, tool.label)
    assert not bench.errors and not bench._notice and bench.game is game
