"""The set-up panel's choices of planet, corporation and event deck."""

import functools
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Error
from pbgames.core.play.state import SEAT_NAMES
from pbgames.planet_unknown.game import PlanetUnknown
from pbgames.planet_unknown.options import COLOURS, EventMix
from pbwidgets import markup
from pbwidgets.boards.editors import Editor
from pbwidgets.boards.planet_unknown import art, words
from pbwidgets.boards.planet_unknown.board import PlanetUnknownBoard
from pbwidgets.boards.planet_unknown.corporation import TracksPicture
from pbwidgets.boards.planet_unknown.frame import frame_for
from pbwidgets.boards.planet_unknown.planet import draw_planet
from pbwidgets.boards.planet_unknown.targets import Owner
from pbwidgets.drawing.scene import Box, Scene
from pbwidgets.drawing.svg import svg
from pbwidgets.table.parts import set_visible, styled

_DECKS = (("None (solo: the usual mix)", "none"), ("By colour", "mix"), ("Card by card", "list"))


class PlanetUnknownEditor(Editor):
    options = ("planets", "corporations", "events")

    def __init__(self, game: PlanetUnknown, guard: Callable[[Callable[..., object]], Any]) -> None:
        self._game = game
        self._preview = styled(w.HTML(), "pb-preview")
        self._menus = []
        for seat in range(len(SEAT_NAMES)):
            own = min(seat, game.options.players - 1)
            menus = (
                _menu(game.components.planets, game.planets[own].id, "Planet"),
                _menu(game.components.corporations, game.corporations[own].id, "Corporation"),
            )
            for menu in menus:
                menu.observe(guard(functools.partial(self._show_boards, seat)), "value")
            self._menus.append(menus)
        events = game.options.events
        mix = events if isinstance(events, EventMix) else game.pack.event_deck.usual
        kind = "list" if isinstance(events, tuple) else "mix" if events else "none"
        self._deck = styled(w.Dropdown(options=_DECKS, value=kind, tooltip="Events"), "pb-wide")
        self._counts = {
            c: w.BoundedIntText(getattr(mix, c), max=99, description=c) for c in COLOURS
        }
        self._mix = styled(w.HBox(list(self._counts.values())), "pb-counts")
        labels = [
            (f"{n}. {card.colour}{', solo only' if card.solo_only else ''}: {card.text}", n)
            for n, card in game.pack.events.items()
        ]
        chosen = events if isinstance(events, tuple) else ()
        self._cards = styled(w.SelectMultiple(options=labels, value=chosen, rows=8), "pb-list")
        self._tally = styled(w.HTML(), "pb-help")
        for widget in (self._deck, self._cards, *self._counts.values()):
            widget.observe(guard(self._show_deck), "value")
        deck_row = w.HBox(
            [styled(w.HTML("Events"), "pb-label"), self._deck, self._mix, self._tally]
        )
        self.widget = w.VBox([self._preview, deck_row, self._cards])
        self._show_boards(0)
        self._show_deck()

    def beside(self, seat: int) -> list[Any]:
        return list(self._menus[seat])

    def values(self, players: int) -> dict[str, Any]:
        planets, corporations = zip(*self._menus[:players], strict=True)
        if self._deck.value == "list" and not self._cards.value:
            raise Error("Pick at least one event card from the list, or another kind of deck.")
        decks = {
            "none": False,
            "mix": {colour: box.value for colour, box in self._counts.items()},
            "list": self._cards.value,
        }
        return {
            "planets": _one_or_each(planets),
            "corporations": _one_or_each(corporations),
            "events": decks[self._deck.value],
        }

    def _show_deck(self, _: object = None) -> None:
        kind, size = self._deck.value, self._game.pack.event_deck.size
        set_visible(self._mix, kind == "mix")
        set_visible(self._cards, kind == "list")
        self._tally.value = {
            "none": "",
            "mix": f"{sum(box.value for box in self._counts.values())} of {size}",
            "list": f"{len(self._cards.value)} of up to {size}. Hold Ctrl or ⌘ to pick several.",
        }[kind]

    def _show_boards(self, seat: int, _: object = None) -> None:
        planet, corporation = (menu.value for menu in self._menus[seat])
        game = self._game.variant(planets=planet, corporations=corporation)
        state, scene = game.initial_state(), Scene(PlanetUnknownBoard.layers)
        player = state.players[0]
        draw_planet(scene, frame_for(player.planet.board, Box(4, 4, 420, 424)), player.planet)
        TracksPicture(state, Owner(0), Box(430, 4, 214, 424)).draw(scene, None, {})
        board, firm = player.planet.board, player.corporation
        rules = [game.rules[ability.rule] for ability in board.abilities]
        notes = [
            _heading(board.name, board.complexity, game.pack.planets[board.id].basis),
            *([markup.rule_text(rule, source=False) for rule in rules] or ["No special rule."]),
            _heading(firm.name, firm.complexity, game.pack.corporations[firm.id].basis),
            *(markup.rule_text(game.rules[a.rule], source=False) for a in firm.abilities(())),
            *(
                f"{words.tech_label(firm, level)} " + markup.rule_text(game.rules[t.rule], False)
                for level, t in enumerate(firm.techs, 1)
            ),
        ]
        picture = svg(scene, art.SHAPES, Box(0, 0, 648, 432), width=648)
        text = "".join(f"<p>{note}</p>" for note in notes)
        self._preview.value = f"{picture}<div>{markup.seat_badge(seat)}{text}</div>"


def _one_or_each(menus: tuple[Any, ...]) -> str | list[str]:
    """One id for all goes on working if a variant changes the number of players."""
    ids: list[str] = [menu.value for menu in menus]
    return ids[0] if len(set(ids)) == 1 else ids


def _heading(name: str, complexity: int, basis: str) -> str:
    return f"<big><b>{escape(name)}</b></big> complexity {complexity}{markup.basis_mark(basis)}"


def _menu(boards: dict[str, Any], chosen: str, tip: str) -> Any:
    options = [
        (f"{board.name} {'●' * min(board.complexity, 9)}", id) for id, board in boards.items()
    ]
    return styled(w.Dropdown(options=options, value=chosen, tooltip=tip), "pb-wide")
