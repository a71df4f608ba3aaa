"""Meepleship's components: the ship, each of its areas, and the Search cards."""

from collections.abc import Sequence

from pbgames.core.words import count
from pbgames.meepleship.components.pack import CARD_NAMES
from pbwidgets.boards.artists import Artist, Part, Piece
from pbwidgets.boards.edits import Tool
from pbwidgets.boards.meepleship import art
from pbwidgets.boards.meepleship.ship import ShipPicture
from pbwidgets.boards.meepleship.shipwright import Shipwright, sketch_of
from pbwidgets.drawing import card_faces
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Scene

SHIP, AREAS, CARDS = "The ship", "Areas", "Search cards"
_HULL = Box(100, 30, 760, 470)
_RULES = {"spaceship": ["search.spaceship"], "set-back": ["search.set-back"]}
_BOARD_WIDTH = 540  # Millimetres: ours, and enough for four pawns in a room.


class MeepleshipArtist(Artist):
    shapes = art.SHAPES

    def parts(self) -> list[Part]:
        usual = super().parts()
        areas = [
            part._replace(title=self.entry(part).get("name") or part.key.upper())
            for part in usual
            if part.kind == AREAS
        ]
        cards = [
            Part(CARDS, key, name, (("deck",), ("cards",))) for key, name in CARD_NAMES.items()
        ]
        cards += [part._replace(kind=CARDS) for part in usual if part.places[0][0] == "new_cards"]
        drawn = {"ship", "areas", "deck", "cards", "new_cards"}
        rest = [part for part in usual if part.places[0][0] not in drawn]
        return [Part(SHIP, "ship", "The ship", (("ship",),)), *cards, *areas, *rest]

    def draw(self, scene: Scene, part: Part) -> Box:
        if part.kind == CARDS:
            return self._draw_card(scene, part)
        if part.kind not in (SHIP, AREAS):
            return super().draw(scene, part)
        picture = ShipPicture(sketch_of(self.pack), _HULL)
        if part.kind == AREAS:
            picture.draw_area(scene["main"], part.key)
            picture.draw_caches(scene["over"], [part.key])
            return picture.boxes[part.key].inset(-16)
        picture.draw_hull(scene["back"])
        picture.draw_plan(scene["main"])
        picture.draw_caches(scene["over"], picture.boxes)
        return _HULL.inset(-6)

    def _draw_card(self, scene: Scene, part: Part) -> Box:
        if part.key in CARD_NAMES:
            points = self.pack["cards"]["points"].get(part.key, 0)
            rules = _RULES.get(part.key, [f"card.{part.key}"])
            text = " ".join(self.game.rules[rule].text for rule in rules)
        else:
            points, text = self.entry(part).get("points", 0), self.entry(part).get("text", "")
        added = self.game._in_force.added_text("search card", part.key)
        foot = count(points, "point") if points else ""
        words = text if added in text else f"{text} {added}"
        window = card_faces.draw_card(scene["main"], "Search card", part.title, words, foot)
        colour = p.BAD if part.key == "set-back" else art.ALIEN
        art.card_icon(scene["over"], part.key, window.x, window.y, window.height * 0.62, colour)
        return card_faces.CARD

    def tools(self, part: Part) -> Sequence[Tool]:
        return Shipwright(self).tools() if part.kind in (SHIP, AREAS) else ()

    def draw_to_edit(self, scene: Scene, part: Part) -> None:
        if part.kind in (SHIP, AREAS):
            Shipwright(self).draw(scene, part.key if part.kind == AREAS else "")
        else:
            self.draw(scene, part)

    def pieces(self, part: Part) -> Sequence[Piece]:
        if part.kind == SHIP:
            return [self.piece(part, _BOARD_WIDTH)]
        if part.kind == CARDS:
            return [self.piece(part, card_faces.CARD_WIDTH, self.game.copies.get(part.key, 0))]
        return ()


ARTIST = MeepleshipArtist
