"""The players: their tabs above the board, their pieces side by side, and their panels."""

from collections import Counter
from html import escape

from pbgames.core.words import capital, count
from pbgames.escape_velocity.position.pieces import FACE_DOWN, Cubes
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import deals
from pbwidgets import markup
from pbwidgets.boards.escape_velocity import art, words
from pbwidgets.boards.escape_velocity.layout import PAGE, SEATS
from pbwidgets.boards.escape_velocity.painter import Painter
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of
from pbwidgets.drawing.scene import Box, Layer

_PIECE = 19


def draw_tabs(paint: Painter) -> None:
    layer, state, scores, pointer = (
        paint.scene["mat"],
        paint.state,
        paint.state.scores(),
        paint.pointer,
    )
    for seat, tab in zip(state.order, SEATS.split(len(state.order), gap=3), strict=True):
        player, shown, name = state.players[seat], seat == paint.seat, state.names[seat]
        layer.box(tab, p.RAISED if shown else p.PANEL, p.SEATS[seat] if shown else None, stroke=2)
        art.badge(layer, seat + 1, tab.left + 11, tab.top + 10, p.SEATS[seat])
        company = paint.game.pack.companies.get(player.company or "")
        title = f"{name}, {company.name}" if company and tab.width > 250 else name
        room = tab.width - 25
        layer.text(title, tab.left + 21, tab.top + 10.5, 12, align="left", bold=True, room=room)
        shares = count(player.stock, "share")
        if (
            120 < tab.width < 170
            and width_of(name, 12, True) + width_of(shares, p.SMALL) < room - 4
        ):
            layer.text(shares, tab.right - 5, tab.top + 11, p.SMALL, p.MUTED, align="right")
        cash, total = f"${player.cash}", f"${scores[seat]}"
        layer.text(cash, tab.left + 5, tab.top + 25, p.BODY, p.GOLD, align="left", bold=True)
        room = tab.width - 12 - width_of(cash, p.BODY, True)
        worths = (f"{shares}, total {total}", f"total {total}")
        worth = next((text for text in worths if width_of(text, p.SMALL) <= room), total)
        layer.text(worth, tab.right - 5, tab.top + 25.5, p.SMALL, p.MUTED, align="right")
        _chosen_cards(paint, seat, Box(tab.left + 3, tab.bottom - 13.5, tab.width - 6, 12))
        tip = f"{name}: ${player.cash} cash, {shares}."
        added = ", with the mods' points," if paint.game._in_force.scores else ""
        tip += f" Cash, shares and equipment{added} total {total}."
        tip += f"\n{company.name}{art.ours(company)}. {company.text}" if company else ""
        tip += "\nThe tabs are in turn order. Click to see this mat."
        # A tab leads back to one's own pieces, or chooses whom to deal with.
        is_partner = pointer.has_turn and len(state.players) > 2
        lit = bool(pointer.legal) and not shown and (seat == pointer.seat or is_partner)
        if lit and seat == pointer.seat:
            paint.light(tab, faint=True)
        paint.scene.spot(tab, Target("seat", number=seat + 1), tip=tip, lit=lit, title=name)


def _chosen_cards(paint: Painter, seat: int, box: Box) -> None:
    """The seat's action cards. The one that it is playing now is on paper."""
    layer, cards = paint.scene["mat"], words.chosen(paint.state, seat, paint.covered)
    names = [paint.game.action_cards[card] for card in cards]
    if sum(width_of(name, p.TINY) + 5 for name in names) > box.width:
        names = [name.split()[0] for name in names]
    turn, left = deals.turn_under_way(paint.state), box.left
    for card, name in zip(cards, names, strict=True):
        now = turn is not None and (turn.seat, turn.what) == (seat, card)
        room = min(width_of(name, p.TINY), box.width * 0.7, box.right - left - 3)
        layer.box(Box(left, box.top, room + 3, box.height), p.PAPER if now else p.LINE, radius=3)
        colour = p.INK if now else p.TEXT
        layer.text(name, left + 1.5 + room / 2, box.y + 0.5, p.TINY, colour, room=room + 0.1)
        left += room + 4.5


def draw_all(paint: Painter) -> None:
    """A row for each player: shuttles with their cargo, and under them the stored cubes."""
    layer, players = paint.scene["page"], paint.state.players
    area = Box(PAGE.left, PAGE.top + 2, PAGE.width, min(PAGE.height - 2, 52 * len(players)))
    for seat, row in enumerate(area.split(1, len(players), 2)):
        player, (upper, lower) = players[seat], row.split(1, 2)
        layer.box(row, p.PANEL, radius=4)
        art.badge(layer, seat + 1, row.left + 11, row.y, p.SEATS[seat])
        x = row.left + 34
        for number, shuttle in enumerate(player.shuttles, 1):
            art.shuttle(layer, p.SEATS[seat], number, x, upper.y, 17)
            x = _draw_cubes(layer, shuttle.cubes, x + _PIECE, upper)
            if shuttle.colonist:
                art.colonist(layer, shuttle.colonist, x, upper.y)
            x += 10 + _PIECE * bool(shuttle.colonist)
        x = row.left + 26
        stores = [(place.title(), cubes) for place, cubes in sorted(player.warehouses.items())]
        stores += [(f"{body.title()} orbit", held) for body, held in sorted(player.orbits.items())]
        for index, (name, cubes) in enumerate(stores):
            width = width_of(name, p.SMALL) + 12
            if x + width + _PIECE * len(set(cubes)) > row.right - 40:
                layer.text(f"+{len(stores) - index} more", x, lower.y, p.TINY, align="left")
                break
            layer.text(name, x, lower.y, p.SMALL, p.MUTED, align="left")
            x = _draw_cubes(layer, cubes, x + width, lower)


def _draw_cubes(layer: Layer, cubes: Cubes, x: float, line: Box) -> float:
    """Returns where the next piece goes."""
    for cube, copies in Counter(cubes).items():
        art.cube(layer, cube, x, line.y, copies)
        x += _PIECE
    return x


def panel(state: Position, seat: int, covered: bool) -> str:
    player, pack = state.players[seat], state.game.pack
    cards = []
    if company := pack.companies.get(player.company or ""):
        cards.append(markup.card("Company", company.name, company.text, "", company.basis))
    for key, site in [*player.equipment, *((key, "") for key in words.hand(state, seat, covered))]:
        if key == FACE_DOWN:
            cards.append(markup.card_back("In hand"))
        else:
            design, text = pack.equipment[key], state.game.text_of(key)
            foot = capital(words.site(design, site)) if site else "In hand"
            cards.append(markup.card(words.about(design), design.name, text, foot, design.basis))
    claim = f", a claim on {player.claim.title()}" if player.claim else ""
    facts = (
        f"${player.cash}, {count(player.stock, 'share')}, {pack.drives[player.drive].name}{claim}."
    )
    return f'<p>{escape(facts)}</p><div class="pb-cards">{"".join(cards)}</div>'
