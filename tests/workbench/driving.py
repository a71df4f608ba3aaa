"""Working the `Components` widget from Python, through the events that the browser sends."""

import ipywidgets as w

from pbgames.core.rulebook.drafts import plain_pack
from pbwidgets import Components
from pbwidgets.boards.artists import artist_for
from pbwidgets.workbench.paper import to_print
from tests.widgets.driving import hear, press, visible


def artist_of(game):
    return artist_for(game, plain_pack(game.pack))


def printed(game, stand_ins=True):
    """The first place of each part that goes on paper."""
    return {part.places[0] for part in to_print(artist_of(game), stand_ins)}


def bench_for(game, pick):
    """`pick` is a kind and a key, as in "Areas/bridge"."""
    bench = Components(game)
    hear(bench._gallery, pick=pick, across=0)
    assert f"{bench._part.kind}/{bench._part.key}" == pick
    return bench


def click(bench, label):
    press(bench, label, wait=False)


def point(bench, *names, at=None):
    """Click these spots in turn. `at` is the point on the stage, where that matters."""
    canvas = bench._easel._canvas
    for name in names:
        assert name in [spot.name for spot in canvas.scene.spots], f"There is no spot {name!r}."
        hear(canvas.view, click=name, at=at)


def field(bench, label):
    """The first control of the form, or of the tool in hand, with this label."""
    controls = (each for each in visible(bench) if isinstance(each, w.ValueWidget))
    return next(each for each in controls if (each.tooltip or "").split(". ")[0] == label)


def pack_of(bench):
    """As it stands, whether or not it makes a game."""
    return bench._draft.now.pack
