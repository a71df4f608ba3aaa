"""Escape Velocity's components: its cards, the solar system, and the boards beside it."""

from collections.abc import Sequence

from pbgames.core.data.records import converted
from pbgames.escape_velocity.components.cards import ACTION_CARDS
from pbgames.escape_velocity.components.pack import Design
from pbwidgets.boards.artists import Artist, Part, Piece
from pbwidgets.boards.edits import Tool
from pbwidgets.boards.escape_velocity import art
from pbwidgets.boards.escape_velocity.workshop import decks, mats, solar_system
from pbwidgets.drawing.card_faces import CARD_WIDTH, draw_table
from pbwidgets.drawing.scene import Box, Scene

EQUIPMENT, COMPANIES, SYSTEM = "Equipment", "Companies", "The solar system"
DESTINATIONS, DRIVES, ACTIONS = "Destinations", "Drives", "Action cards"
_KINDS = {
    "equipment": EQUIPMENT,
    "companies": COMPANIES,
    "orbits": SYSTEM,
    "destinations": DESTINATIONS,
    "track": DRIVES,
    "drives": DRIVES,
    "action_cards": ACTIONS,
}
_TRACK = ("track",)
_TITLES: dict[tuple[str, ...], str] = {
    ("orbits",): SYSTEM,
    _TRACK: "The track",
    ("real_periods",): "Real years, in days",
}
_QUOTED = (("money",), ("counts",))  # What the book's action cards take their numbers from.
# Millimetres, and both ours. Each fits on one page, with room on a space for a cube or a pawn.
_MAT_WIDTH, _TRACK_WIDTH = 180, 270


class EscapeVelocityArtist(Artist):
    shapes = art.SHAPES

    def parts(self) -> list[Part]:
        usual = super().parts()
        parts = []
        for section, kind in _KINDS.items():
            if kind == ACTIONS:
                parts += [Part(kind, key, name, _QUOTED) for key, name in ACTION_CARDS.items()]
            parts += [part._replace(kind=kind) for part in usual if part.places[0][0] == section]
        parts += [part for part in usual if part.places[0][0] not in _KINDS]
        return [part._replace(title=_title(part)) for part in parts]

    def basis(self, part: Part) -> str:
        has_more = part.places == _QUOTED and self.game._in_force.added_text(
            "action card", part.key
        )
        return "mod" if has_more else super().basis(part)

    def draw(self, scene: Scene, part: Part) -> Box:
        game, pack, key, layer = self.game, self.pack, part.key, scene["main"]
        if part.kind == EQUIPMENT:
            return decks.draw_equipment(scene, game, key, self.entry(part))
        if part.kind == COMPANIES:
            return decks.draw_company(scene, pack, self.entry(part))
        if part.kind == ACTIONS:
            return decks.draw_action_card(scene, game, key, part.title)
        if part.kind == SYSTEM:
            return solar_system.draw_board(layer, game)
        if part.kind == DESTINATIONS:
            return mats.draw_destination(layer, game, key, self.entry(part))
        if part.places[0] == _TRACK:
            return mats.draw_track(layer, game, pack)
        if part.kind == DRIVES:
            return mats.draw_drive(layer, game, pack, key)
        if part.key == "real_periods":
            years = [(body.title(), f"{days:g}") for body, days in self.entry(part)["days"].items()]
            return draw_table(layer, part.title, years)
        return super().draw(scene, part)

    def tools(self, part: Part) -> Sequence[Tool]:
        return solar_system.Rings(self).tools() if part.kind == SYSTEM else ()

    def draw_to_edit(self, scene: Scene, part: Part) -> None:
        if part.kind == SYSTEM:
            solar_system.Rings(self).draw(scene)
        else:
            self.draw(scene, part)

    def pieces(self, part: Part) -> Sequence[Piece]:
        """A drive has none, since it is a space of the track."""
        if part.kind == EQUIPMENT:
            return [self.piece(part, CARD_WIDTH, converted(self.entry(part), Design).copies)]
        if part.kind == COMPANIES:
            return [self.piece(part, CARD_WIDTH)]
        if part.kind == ACTIONS:
            return [self.piece(part, CARD_WIDTH, self.game.options.players)]
        if part.kind == SYSTEM:
            return solar_system.board_pieces(self)
        if part.kind == DESTINATIONS:
            view = decks.draw_planet_card(scene := Scene(self.layers), part.key)
            cards = Piece(scene, view, CARD_WIDTH, self.entry(part)["planet_cards"])
            return [self.piece(part, _MAT_WIDTH, is_board=True), cards]
        return [self.piece(part, _TRACK_WIDTH, is_board=True)] if part.places[0] == _TRACK else ()


def _title(part: Part) -> str:
    return (
        part.key.title() if part.kind == DESTINATIONS else _TITLES.get(part.places[0], part.title)
    )


ARTIST = EscapeVelocityArtist
