import copy
import itertools
import math
from collections import Counter

import pytest

import pbgames
from pbgames import Error, Mod
from pbwidgets.boards.living_planet.workshop.tiles import HEXAGON
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette
from pbwidgets.drawing.scene import Scene
from pbwidgets.workbench import gallery
from tests.widgets.driving import html
from tests.workbench.driving import artist_of, bench_for, click, pack_of, point, printed

GAME = pbgames.load("living-planet")
TERRAINS = {"D": "desert", "M": "mountain", "S": "sea"}


def part_of(artist, pick):
    return next(part for part in artist.parts() if gallery.pick_of(part) == pick)


def on_stage(x, y):
    zoom = HEXAGON.width / GAME.pack.scale.hexagon
    return HEXAGON.x + x * zoom, HEXAGON.y + y * zoom


def said_by(scene):
    return " ".join(label.text for layer in scene.layers.values() for label in layer.labels)


class Hand:
    """Uses a part's first tool with no widget round it, which is quicker."""

    def __init__(self, pick="Hexagons/b02", game=GAME):
        self.artist = artist_of(game)
        self.artist.pack = copy.deepcopy(self.artist.pack)
        self.part, self.clicks = part_of(self.artist, pick), 0
        self.entry = self.artist.entry(self.part)

    def click(self, *target, at=None):
        self.clicks += 1
        self.artist.clicked_at = at and on_stage(*at)
        self.artist.tools(self.part)[0].use(self.artist.pack, Target(*target))

    def enter(self, hexagon):
        usual = Counter(hexagon.edges).most_common(1)[0][0]
        self.click("clear", TERRAINS[usual])
        for side, edge in enumerate(hexagon.edges, 1):
            if edge != usual:
                self.click("edge", side, TERRAINS[edge])
        for square in hexagon.squares:
            self.click("ground", (0, 0), at=square.at)
            if self.entry["squares"][-1]["terrain"] != square.terrain:
                self.click("terrain", square.terrain)
            marks = [("resource", name) for name in square.resources]
            marks += [("printed", square.printed), ("number", square.number)]
            for mark in [*marks, *(("die", colour, "", face) for colour, face in square.dice)]:
                if mark[1]:
                    self.click(*mark)
        for kind, colour, face in hexagon.cataclysms:
            if self.artist.held.cataclysm != kind:
                self.click("cataclysm", kind)
            self.click("strikes", colour, "", face)


def test_any_hexagon_is_entered_over_another_in_few_clicks():
    hand = Hand()
    for name, hexagon in GAME.pack.hexagons.items():
        hand.clicks, hand.artist.held = 0, None
        hand.enter(hexagon)
        assert hand.clicks <= 20, name
        assert hand.entry["edges"] == hexagon.edges
        assert tuple(map(tuple, hand.entry["cataclysms"])) == hexagon.cataclysms
        for ours, square in zip(hand.entry["squares"], hexagon.squares, strict=True):
            assert ours["at"] == pytest.approx(square.at, abs=0.6)
            assert (ours["terrain"], *ours["resources"]) == (square.terrain, *square.resources)
            assert (ours["printed"], ours["number"]) == (square.printed, square.number)
            assert tuple(map(tuple, ours["dice"])) == square.dice


def test_a_hexagon_that_is_entered_on_the_bench_is_in_the_game():
    bench = bench_for(GAME, "Hexagons/b02")
    point(bench, "clear desert", "edge 1 mountain")
    point(bench, "ground (30, 0)", at=on_stage(31.2, 0.9))
    point(bench, "resource iron", "cataclysm tornado", "strikes blue 4")
    hexagon = bench.game.pack.hexagons["b02"]
    (square,) = hexagon.squares
    assert (square.at, square.terrain, square.resources) == ((31, 0), "mountain", ("iron",))
    assert (hexagon.edges, hexagon.cataclysms) == ("MDDDDD", (("tornado", "blue", 4),))
    point(bench, "move", "ground (-20, 10)", "nudge up")
    assert bench.game.pack.hexagons["b02"].squares[0].at == (-20, 9)
    point(bench, "remove", "ground (0, 0)")
    click(bench, "Undo")  # It takes away the square that is held.
    assert not pack_of(bench)["hexagons"]["b02"]["squares"] and not bench.errors


def test_a_square_slides_clear_of_another_or_is_refused():
    hand, side = Hand(), GAME.pack.scale.square
    hand.click("clear", "desert")
    hand.click("ground", (0, 0))
    hand.click("ground", (0, 0), at=(side - 2, 0))
    # They must stay apart when the hexagon is turned by 60 degrees.
    assert hand.entry["squares"][1]["at"] == [math.ceil(side / math.sin(math.tau / 6)), 0]
    with pytest.raises(Error, match="no further"):
        hand.click("nudge", "left")
    with pytest.raises(Error, match="no room"):
        hand.click("ground", (10, 10))


def test_a_cataclysm_hides_no_square_when_no_corner_is_free():
    hand = Hand()
    hand.entry["squares"] = [{"at": at} for at in ([33, 0], [-16, 29], [-16, -29])]
    scene, _ = gallery.drawn(hand.artist, hand.part)
    squares = [on_stage(*square["at"]) for square in hand.entry["squares"]]
    pills = [stamp for stamp in scene["main"].stamps if stamp.fill == palette.INK]
    side = HEXAGON.width * GAME.pack.scale.square / GAME.pack.scale.hexagon
    assert len(pills) == len(hand.entry["cataclysms"])
    for pill, (x, y) in itertools.product(pills, squares):
        gaps = abs(pill.x - x) - pill.width / 2, abs(pill.y - y) - pill.height / 2
        assert max(gaps) >= side / 2 - 1


def test_a_hexagon_has_its_palettes_while_the_pack_makes_no_game():
    hand = Hand("Hexagons/crystal-mines")
    hand.entry["squares"][1].update(printed="nothing", resources=["gold"])
    hand.entry["cataclysms"].append(["meteor", "red", 1])
    hand.click("square", 1)
    hand.artist.draw_to_edit(scene := Scene(hand.artist.layers), hand.part)
    names = [spot.name for spot in scene.spots]
    assert "die red 3" in names and len(set(names)) == len(names)
    assert all(spot.title for spot in scene.spots)


def test_a_chart_s_squares_are_given_grown_and_swapped():
    bench, (a, b, c, d, e, f) = bench_for(GAME, "SAGS charts/1"), GAME.pack.charts[1].rows[0]
    point(bench, "square (1, 2)", f"condition {c}", f"condition {b}")
    assert bench.game.pack.charts[1].rows[0] == (a, c, b, d, e, f)
    click(bench, "Grow")
    point(bench, "square (1, 1)", "square (1, 2)", "square (1, 3)")
    assert "2 with none" in said_by(bench._easel._canvas.scene)
    click(bench, "Swap")
    point(bench, "square (1, 2)", "square (1, 6)")
    assert bench.game.pack.charts[1].rows[0] == (f, f, f, d, e, a)


def test_a_mod_s_condition_has_its_words_and_keeps_its_square():
    mod = Mod("fog")
    mod.component("condition", "fog", chart=3, square=(1, 1), text="Nobody sees far.")
    bench = bench_for(pbgames.load("living-planet", mods=[mod]), "SAGS charts/3")
    scene, _ = gallery.drawn(bench._artist, part_of(bench._artist, "Conditions/fog"))
    assert "Nobody sees far." in said_by(scene)
    point(bench, "condition taxes")
    assert "Change it in the mod" in html(bench)


def test_the_pieces_are_as_many_and_as_large_as_the_pack_says():
    artist, pack, copies = artist_of(GAME), GAME.pack, Counter()
    for part in artist.parts():
        for piece in artist.pieces(part):
            copies[part.kind, piece.width] += piece.copies
            copies[part.key] += piece.copies
    assert copies["Hexagons", pack.scale.hexagon] == 58
    assert (copies["iron-mine"], copies["garage"], copies["salt-area"]) == (6, 4, 0)
    tiles = sum(copies[kind] for kind, entry in pack.buildings.items() if entry.set == "base")
    assert tiles == 58 < copies["Buildings", pack.scale.square]
    for size in pack.pipelines.sizes.values():
        assert copies["Pipelines", size.length] == size.count
    assert copies["Planet cards", 63] == 4 * 6
    assert copies["Market cards", 44] == len(pack.market.cards) * len(pack.resources)


def test_a_chart_is_printed_again_when_a_condition_on_it_is_renamed():
    game = GAME.variant(pack={"conditions": {"boom": {"name": "Good years"}}})
    assert printed(game, stand_ins=False) == {("charts", "1")}
