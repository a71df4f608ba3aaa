"""A corporation's printed board, and editing the spaces of its tracks by pointing."""

from collections.abc import Hashable, Sequence

from msgspec.structs import asdict, replace

from pbgames import Error
from pbgames.core.data.records import converted
from pbgames.core.words import capital
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.corporations.oasis import Oasis
from pbgames.planet_unknown.components.pack import CorporationEntry
from pbgames.planet_unknown.components.spaces import Space, Spot, read_spaces
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.components.unpacking import LONGEST_TRACK
from pbwidgets.boards.artists import Artist, Piece
from pbwidgets.boards.base import Field
from pbwidgets.boards.edits import Data, Tool, clicked
from pbwidgets.boards.planet_unknown import art, words
from pbwidgets.boards.planet_unknown.corporation import draw_cell, laid_out
from pbwidgets.boards.planet_unknown.workshop.legend import Paragraph, draw_legend, rules_of
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Scene

_BOARD_WIDTH = 270  # Millimetres: ours, so that it fits on one page and a space holds a cube.
_BOARD = Box(110, 12, 740, 494)
_TRACKS, _LEGEND = Box(122, 6, 350, 516), Box(492, 24, 346, 474)
_BENEFITS = (
    *("syn", "patch", "rover"),
    *(f"civ{rank}" for rank in range(1, 5)),
    *(f"L{level}" for level in range(1, 10)),
    *(f"patch/{other}" for other in ("syn", "civ", "water", "rover", "tech")),
)


class CorporationSheet:
    def __init__(self, artist: Artist, key: str) -> None:
        self._artist, self._key = artist, key
        self._entry = artist.pack["corporations"][key]

    def _spaces(self, track: str) -> list[Space]:
        return read_spaces(self._entry["tracks"][track])

    def _laid_out(self) -> tuple[dict[str, Box], dict[Spot, tuple[Space, Box]]]:
        tracks = {track: [Space(), *self._spaces(track)] for track in TRACKS}
        columns, cells = laid_out(tuple(len(each) - 1 for each in tracks.values()), _TRACKS)
        return columns, {spot: (tracks[spot.track][spot.step], cells[spot]) for spot in cells}

    def draw(self, scene: Scene) -> Box:
        entry, layer = converted(self._entry, CorporationEntry), scene["tiles"]
        columns, spaces = self._laid_out()
        scene["ground"].box(_BOARD, p.SPACE, p.LINE, radius=12)
        for track, column in columns.items():
            layer.text(track, column.x, column.bottom + 11, p.BODY, art.COLOURS[track], bold=True)
        for spot, (space, cell) in spaces.items():
            twin = entry.charter.twin(spot) if isinstance(entry.charter, Oasis) else None
            draw_cell(layer, spot, space, twin, cell, False, True, False)
            scene["pieces"].box(cell, None, p.fade(art.COLOURS[spot.track], 0.5), radius=4)
            if twin:  # On a real table, nothing else says which two spaces are one.
                label = str(spot.step if spot.track == "water" else twin.step)
                layer.text(label, cell.right - 2, cell.y, p.TINY, p.MUTED, align="right")
        draw_legend(layer, _LEGEND, self._entry, self._rules(entry))
        return _BOARD

    def _rules(self, entry: CorporationEntry) -> list[Paragraph]:
        game, charter = self._artist.game, entry.charter or Charter()
        own, *techs = rules_of(game, "corporations", self._key, [charter, *entry.techs])
        rules = [] if type(charter) is Charter else [own]
        if isinstance(charter, Oasis):
            rules = [(own[0], f"{own[1]} Two spaces with the same small number are one.")]
        if added := game._in_force.added_text("corporation", self._key):
            rules.append(("Not in the book", added))
        for level, (title, text) in enumerate(techs, 1):
            rules.append((f"{words.label_of(charter, level)} · {title}", text))
        return rules

    def pieces(self) -> Sequence[Piece]:
        seats = sum(each.id == self._key for each in self._artist.game.corporations)
        scene = Scene(self._artist.layers)
        return [Piece(scene, self.draw(scene), _BOARD_WIDTH, max(seats, 1), is_board=True)]

    def draw_to_edit(self, scene: Scene) -> None:
        self.draw(scene)
        for spot, (space, cell) in self._laid_out()[1].items():
            title = f"{capital(spot.title)}: {space if spot.step else 'the start'}"
            scene.preview(str(spot)).box(cell, p.fade(p.LIT, 0.2), p.LIT, stroke=2, radius=4)
            scene.spot(cell, Target("space", spot), title=title, caption=title, preview=str(spot))

    def tools(self) -> Sequence[Tool]:
        hint = "Click a space. A second click takes it away."
        named = tuple((capital(str(Space.read(word))), word) for word in _BENEFITS)
        medals = tuple((str(amount), f"{amount}vp") for amount in range(1, 21))
        steps = tuple((str(amount), f"mv{amount}") for amount in range(1, 10))
        return [
            Tool("Benefit", hint, self._give, (Field("gift", "Gives", named),)),
            Tool("Medals", hint, self._give, (Field("gift", "Worth", medals),)),
            Tool("Movement", hint, self._give, (Field("gift", "Steps", steps),)),
            Tool("Clear", "Click a space, to leave it empty.", self._clear),
            Tool("Add a space", "Click a space. The new one goes above it.", self._add),
            Tool("Remove a space", "Click a space. Those above it move down.", self._remove),
        ]

    def _give(self, data: Data, target: Hashable) -> None:
        track, step = _above_the_start(target)
        spaces, gift = self._spaces(track), Space.read(self._artist.picked["gift"])
        given = {name: value for name, value in asdict(gift).items() if value}
        if gift.patch:
            given["patch_or"] = gift.patch_or
        if given.items() <= asdict(spaces[step - 1]).items():
            given = {name: getattr(Space(), name) for name in given}
        spaces[step - 1] = replace(spaces[step - 1], **given)
        self._store(data, track, spaces)

    def _clear(self, data: Data, target: Hashable) -> None:
        track, step = _above_the_start(target)
        spaces = self._spaces(track)
        spaces[step - 1] = Space()
        self._store(data, track, spaces)

    def _add(self, data: Data, target: Hashable) -> None:
        track, step = clicked(target, "a space", "space").which
        spaces = self._spaces(track)
        self._store(data, track, [*spaces[:step], Space(), *spaces[step:]])

    def _remove(self, data: Data, target: Hashable) -> None:
        track, step = _above_the_start(target)
        spaces = self._spaces(track)
        self._store(data, track, [*spaces[: step - 1], *spaces[step:]])

    def _store(self, data: Data, track: str, spaces: Sequence[Space]) -> None:
        tracks = data["corporations"][self._key]["tracks"]
        if tracks[track] != self._entry["tracks"][track]:
            raise Error("A mod sets this track. Change it in that mod.")
        if not 0 < len(spaces) <= LONGEST_TRACK:
            raise Error(f"A track has from 1 to {LONGEST_TRACK} spaces.")
        tracks[track] = " ".join(map(_written, spaces))


def _above_the_start(target: Hashable) -> Spot:
    spot: Spot = clicked(target, "a space", "space").which
    if not spot.step:
        raise Error("A track's start stays as it is. Click a space above it.")
    return spot


def _written(space: Space) -> str:
    """As a pack writes it."""
    benefits = (
        space.movement and f"mv{space.movement}",
        space.rover and "rover",
        space.civ and f"civ{space.civ}",
        space.tech and f"L{space.tech}",
        space.synergy and "syn",
        space.patch and (f"patch/{space.patch_or}" if space.patch_or else "patch"),
        space.medals and f"{space.medals}vp",
    )
    return "+".join(benefit for benefit in benefits if benefit) or "-"
