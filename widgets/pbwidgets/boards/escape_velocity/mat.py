"""The players' tabs, one player's shuttles and cards, the technology track and the action cards."""

from html import escape

from pbgames.core.words import count
from pbgames.escape_velocity.components.cards import ACTION_CARDS
from pbgames.escape_velocity.components.pack import Design
from pbgames.escape_velocity.components.places import THE
from pbgames.escape_velocity.position.pieces import FACE_DOWN, Shuttle
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import cargo
from pbwidgets import markup
from pbwidgets.boards.escape_velocity import art
from pbwidgets.boards.escape_velocity.painter import Painter
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import wrap
from pbwidgets.drawing.scene import Box

TABS = Box(488, 5, 466, 39)
FLEET = Box(488, 295, 466, 40)
HAND = Box(534, 339, 420, 21)
IN_PLAY = Box(534, 363, 420, 21)
ROW = Box(488, 390, 466, 52)
TRACK = Box(488, 446, 466, 27)
ACTIONS = Box(488, 477, 466, 34)
_CARD_RULES = {
    "influence": ("influence.income", "influence.subsidy", "influence.order"),
    "survey": ("survey.draw", "mine.take"),
    "research": ("research.take", "research.option"),
    "build": ("build.place", "build.development"),
    "launch": ("launch.cargo", "launch.ticket", "launch.fuel"),
}


def draw(paint: Painter, covered: bool, everyone: bool) -> None:
    """With `covered`, cards drawn from the deck stay face down even for their owner."""
    _tabs(paint)
    if everyone:
        _all_mats(paint)
    else:
        _fleet(paint)
        _cards(paint, covered)
    _row(paint)
    _track(paint)
    _action_cards(paint, covered)


def _tabs(paint: Painter) -> None:
    layer, state, scores = paint.scene["mat"], paint.state, paint.state.scores()
    for seat, tab in zip(state.order, TABS.split(len(state.order), gap=4), strict=True):
        player, shown, name = state.players[seat], seat == paint.seat, state.names[seat]
        layer.box(tab, p.RAISED if shown else p.PANEL, p.SEATS[seat] if shown else None, stroke=2)
        art.badge(layer, seat + 1, tab.left + 12, tab.top + 12, p.SEATS[seat], 15)
        company = paint.game.pack.companies.get(player.company or "")
        wide = tab.width > 200
        title = f"{name}, {company.name}" if company and wide else name
        layer.text(
            title, tab.left + 23, tab.top + 12.5, 12, align="left", bold=True, room=tab.width - 27
        )
        layer.text(
            f"${player.cash}", tab.left + 6, tab.top + 29, 14, p.GOLD, align="left", bold=True
        )
        shares = f"{count(player.stock, 'share')}, " if wide else ""
        worth = f"{shares}total " if tab.width > 100 else ""
        layer.text(
            f"{worth}${scores[seat]}", tab.right - 6, tab.top + 30, 10.5, p.MUTED, align="right"
        )
        tip = f"{name}: ${player.cash} cash, {count(player.stock, 'share')}."
        added = ", with the mods' points," if paint.game._in_force.scores else ""
        tip += f" Cash, shares and equipment{added} total ${scores[seat]}."
        tip += f"\n{company.name}{art.ours(company)}. {company.text}" if company else ""
        tip += "\nThe tabs are in turn order. Click to see this mat."
        paint.scene.spot(tab, Target("seat", number=seat + 1), tip=tip)


def whereabouts(state: Position, shuttle: Shuttle) -> str:
    if shuttle.surface:
        return f"on {THE[shuttle.surface]}"
    body = state.body_at(shuttle.space)
    return f"{THE[body]} orbit" if body else f"space {shuttle.space}"


def _fleet(paint: Painter) -> None:
    layer, state, picked = paint.scene["mat"], paint.state, paint.pointer.picked
    boxes = FLEET.split(len(paint.player.shuttles), gap=4)
    for number, (shuttle, box) in enumerate(zip(paint.player.shuttles, boxes, strict=True), 1):
        where = whereabouts(state, shuttle)
        layer.box(box, p.PANEL)
        art.shuttle(layer, p.SEATS[paint.seat], str(number), box.left + 15, box.y, 22)
        layer.text(where, box.left + 30, box.top + 10, 10.5, align="left", room=box.width - 32)
        paint.spot(box, Target("shuttle", number=number), f"Shuttle {number}, {where}.", own=True)
        boarding = picked.thing if picked.kind == "shuttle" and picked.number == number else ""
        rider = shuttle.colonist or (boarding if paint.seat == paint.pointer.seat else "")
        slots = max(cargo.capacity(state, paint.seat), shuttle.cargo)
        width = min(19, (box.width - 32) / slots)
        for index in range(slots):
            slot = Box(box.left + 29 + index * width, box.top + 18, width, 19)
            if index < len(shuttle.cubes):
                cube = shuttle.cubes[index]
                art.cube(layer, cube, slot.x, slot.y, width - 3)
                paint.spot(
                    slot, Target("cargo", "", cube, number), f"{cube.title()} cube", own=True
                )
            elif rider and index == len(shuttle.cubes):
                art.colonist(layer, rider, slot.x, slot.y, width - 2)
            else:
                layer.box(slot.inset(2), None, p.LINE, radius=2)


def _all_mats(paint: Painter) -> None:
    """A line for each player: shuttles with their cargo, then stored cubes by location."""
    layer, players = paint.scene["mat"], paint.state.players
    area = Box(FLEET.left, FLEET.top, FLEET.width, IN_PLAY.bottom - FLEET.top)
    for seat, row in enumerate(area.split(1, len(players), 2)):
        player = players[seat]
        layer.box(row, p.PANEL, radius=4)
        art.badge(layer, seat + 1, row.left + 10, row.y, p.SEATS[seat])
        stores = sorted([*player.warehouses.items(), *player.orbits.items()])
        pieces = sum(s.cargo + 1.5 for s in player.shuttles) + sum(len(c) + 1.5 for _, c in stores)
        size, x = min(15, (row.width - 36) / pieces), row.left + 34
        for number, shuttle in enumerate(player.shuttles, 1):
            art.shuttle(layer, p.SEATS[seat], str(number), x, row.y, size - 1)
            for index, cube in enumerate(shuttle.cubes, 1):
                art.cube(layer, cube, x + size * index, row.y, size - 1)
            if shuttle.colonist:
                art.colonist(layer, shuttle.colonist, x + size * shuttle.cargo, row.y, size - 1)
            x += size * (shuttle.cargo + 1.5)
        for place, cubes in stores:
            art.world(layer, place, x, row.y, size - 1)
            for index, cube in enumerate(cubes, 1):
                art.cube(layer, cube, x + size * index, row.y, size - 1)
            x += size * (len(cubes) + 1.5)


def _about(design: Design) -> str:
    cubes = f", {count(design.cubes, 'cube')}" if design.cubes else ""
    orbital = ", orbital" if design.orbital else ""
    return f"{design.symbol.title()}, level {design.level}{cubes}{orbital}"


def _tip(paint: Painter, key: str) -> str:
    design = paint.game.pack.equipment[key]
    return f"{design.name}{art.ours(design)}\n{_about(design)}\n{paint.game.text_of(key)}"


def _hand(state: Position, seat: int, covered: bool) -> list[str]:
    player = state.players[seat]
    hand = list(player.hand)
    for design in player.unseen if covered else ():
        hand.remove(design)
        hand.append(FACE_DOWN)
    return sorted(hand)


def _cards(paint: Painter, covered: bool) -> None:
    layer, player = paint.scene["mat"], paint.player
    hand = [(design, "") for design in _hand(paint.state, paint.seat, covered)]
    for title, area, cards in (
        ("hand", HAND, hand),
        ("in play", IN_PLAY, [*player.equipment, *player.borrowed]),
    ):
        layer.text(title, 490, area.y, p.SMALL, p.SEATS[paint.seat], align="left")
        if not cards:
            layer.text("no equipment", area.left + 4, area.y, p.SMALL, p.LINE, align="left")
        for (key, site), chip in zip(cards, area.split(max(len(cards), 4), gap=2), strict=False):
            if key == FACE_DOWN:
                layer.box(chip, p.RAISED, p.LINE, radius=4)
                layer.text("?", chip.x, chip.y + 0.5, p.SMALL, p.MUTED)
                continue
            design = paint.game.pack.equipment[key]
            layer.box(chip, p.mix(p.PANEL, art.SYMBOLS[design.symbol], 0.2), radius=4)
            layer.stamp(design.symbol, chip.left + 9, chip.y, 11, art.SYMBOLS[design.symbol])
            room = chip.width - 30
            lines = wrap(design.name, room, 9)[:2] if room > 24 else []
            for index, line in enumerate(lines):
                y = chip.y + 0.5 + 9 * (index - (len(lines) - 1) / 2)
                layer.text(line, chip.left + 17, y, 9, align="left")
            if not site:
                layer.text(str(design.level), chip.right - 6, chip.y + 0.5, 11, bold=True)
            if site:
                art.world(layer, site, chip.right - 8, chip.y, 11)
                paint.scene.spot(chip, tip=f"{_tip(paint, key)}\nAt {THE[site]}.")
            else:
                paint.spot(chip, Target("hand", "", key), _tip(paint, key), own=True)


def _row(paint: Painter) -> None:
    layer, state, designs = paint.scene["cards"], paint.state, paint.game.pack.equipment
    spread = Box(ROW.left, ROW.top, ROW.width - 104, ROW.height)
    for key, box in zip(state.row, spread.split(max(len(state.row), 4), gap=4), strict=False):
        design = designs[key]
        layer.box(box, p.PAPER, radius=5)
        for line, text in enumerate(wrap(design.name, box.width - 6, 11, bold=True)[:2]):
            layer.text(text, box.x, box.top + 11 + 12 * line, 11, p.INK, bold=True)
        layer.stamp("disc", box.left + 12, box.bottom - 11, 17, p.PANEL)
        layer.stamp(design.symbol, box.left + 12, box.bottom - 11, 10, art.SYMBOLS[design.symbol])
        layer.text(str(design.level), box.left + 27, box.bottom - 10, 12, p.INK, bold=True)
        cubes = count(design.cubes, "cube") if design.cubes else ""
        needs = "orbital" if design.orbital else cubes
        layer.text(
            needs,
            box.right - 5,
            box.bottom - 10,
            9.5,
            "#5c5540",
            align="right",
            room=box.width - 38,
        )
        paint.spot(box.inset(-1), Target("row", "", key), _tip(paint, key))
    top = f"\nOn top: {_tip(paint, state.discards[-1])}" if state.discards else ""
    piles = (("deck", state.deck_size, ""), ("discards", len(state.discards), top))
    for (name, size, more), box in zip(
        piles, Box(spread.right + 4, ROW.top, 100, ROW.height).split(2, gap=4), strict=True
    ):
        layer.box(box, p.RAISED, p.LINE, radius=5)
        layer.text(name, box.x, box.top + 13, 10, p.MUTED)
        layer.text(str(size), box.x, box.top + 33, p.LARGE, bold=True)
        paint.spot(box, Target(name), f"The {name}: {count(size, 'card')}.{more}")


def _track(paint: Painter) -> None:
    layer, game = paint.scene["cards"], paint.game
    for key, box in zip(game.drives, TRACK.split(len(game.drives), gap=3), strict=True):
        drive = game.pack.drives[key]
        layer.box(box, p.PANEL, radius=4)
        layer.text(drive.name, box.x, box.top + 8, 10, room=box.width - 2)
        layer.text(f"move {drive.move}", box.left + 4, box.top + 20, 9, p.MUTED, align="left")
        users = [seat for seat, player in enumerate(paint.state.players) if player.drive == key]
        for index, seat in enumerate(reversed(users)):
            art.badge(layer, seat + 1, box.right - 7 - 10 * index, box.top + 20, p.SEATS[seat], 11)
        rule = "move.sail" if drive.slow_beyond_mars else "move.fusion" if drive.earth_gap else ""
        tip = f"{drive.name}: {count(drive.move, 'step')}. {game.rules[rule].text if rule else ''}"
        paint.spot(box, Target("drive", "", key), tip)


def _action_cards(paint: Painter, covered: bool) -> None:
    layer, state = paint.scene["cards"], paint.state
    playing = next((task.what for task in state.agenda if task.step == "turn"), "")
    secret = covered and state.phase == "choose"
    cards = paint.game.action_cards
    size = (11, 10, 9, 9)[len(cards) - len(ACTION_CARDS)]
    for (card, name), box in zip(cards.items(), ACTIONS.split(len(cards), gap=3), strict=True):
        now = card == playing
        layer.box(box, p.PAPER if now else p.RAISED, radius=5)
        colour = p.INK if now else p.TEXT
        layer.text(name, box.x, box.top + 11, size, colour, bold=True, room=box.width - 2)
        # The book's cards keep their printed numbers.
        number = str(list(ACTION_CARDS).index(card) + 1) if card in ACTION_CARDS else "†"
        layer.text(number, box.left + 8, box.top + 25, 11, p.INK if now else p.MUTED)
        seats = [seat for seat in state.order if card in state.players[seat].cards and not secret]
        apart = min(14, (box.width - 32) / max(len(seats) - 1, 1))
        for index, seat in enumerate(seats):
            art.badge(layer, seat + 1, box.left + 24 + apart * index, box.top + 25, p.SEATS[seat])
        paint.spot(box, Target("action", "", card), _card_tip(paint, card))


def _card_tip(paint: Painter, card: str) -> str:
    added = paint.game._in_force.added_text("action card", card)
    if new := paint.game.pack.action_cards.get(card):
        return f"{new.name} (not in the book)\n{added}".strip()
    text = " ".join(paint.game.rules[rule].text for rule in _CARD_RULES[card])
    return f"{text}\nNot in the book: {added}" if added else text


def panel(state: Position, seat: int, covered: bool) -> str:
    player, pack = state.players[seat], state.game.pack
    cards = []
    if company := pack.companies.get(player.company or ""):
        cards.append(markup.card("Company", company.name, company.text, "", company.basis))
    for key, site in [*player.equipment, *((key, "") for key in _hand(state, seat, covered))]:
        if key == FACE_DOWN:
            cards.append(markup.card_back("In hand"))
        else:
            design, foot = pack.equipment[key], f"At {THE[site]}" if site else "In hand"
            text = state.game.text_of(key)
            cards.append(markup.card(_about(design), design.name, text, foot, design.basis))
    claim = f", a claim on {THE[player.claim]}" if player.claim else ""
    facts = (
        f"${player.cash}, {count(player.stock, 'share')}, {pack.drives[player.drive].name}{claim}."
    )
    return f'<p>{escape(facts)}</p><div class="pb-cards">{"".join(cards)}</div>'
