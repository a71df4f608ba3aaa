"""The Leader board, and under it what each die is about to do."""

from collections import Counter

from pbgames.core.words import count, series
from pbgames.living_planet.components.pack import BASES, COLOURS
from pbgames.living_planet.components.pieces import UNIT_NAMES, Goods, amount, cataclysm_title
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.forecast import Forecast, forecast
from pbwidgets.boards.living_planet import art, notes, words
from pbwidgets.boards.living_planet.hand import Hand
from pbwidgets.boards.living_planet.planet import MapPicture
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import wrap
from pbwidgets.drawing.scene import Box, Layer, Motion, Scene

_SECTIONS = {"waiting": 0.215, "production": 0.4, "actions": 0.615, "cataclysm": 0.85}
_HEADINGS = {"production": "Produce", "actions": "Act", "cataclysm": "Cataclysm"}
_LINE = 13.5


def _rows(state: Position, hand: Hand | None) -> list[int]:
    picked = [COLOURS.index(name) for name in hand.order] if hand else []
    return list(state.order) or [*picked, *(c for c in range(len(COLOURS)) if c not in picked)]


def _place(state: Position, hand: Hand | None, colour: int, box: Box) -> tuple[float, float]:
    row, section = _rows(state, hand).index(colour), "waiting"
    if state.order and row <= state.resolved:
        section = state.phase if row == state.resolved and state.phase in _SECTIONS else "cataclysm"
    return box.left + box.width * _SECTIONS[section], box.top + 72 + row * 27


def draw_board(
    scene: Scene, state: Position, hand: Hand, box: Box, before: Position | None
) -> None:
    layer = scene["leader"]
    layer.box(box, p.PANEL)
    length = f" of {state.setup.turns}" if state.setup.turns else ""
    layer.text(
        f"Turn {state.round}{length}", box.left + 8, box.top + 15, p.LARGE, align="left", bold=True
    )
    deck = f"{len(state.hex_deck)} in deck"
    layer.text(deck, box.right - 8, box.top + 16, p.SMALL, p.MUTED, align="right")
    if state.doubled:
        note, rule = f"Doubled: {series(map(str.title, state.doubled))}", "leader.double"
    elif state.effects:
        seat = next((s for s in state.effects if s == state.to_act), next(iter(state.effects)))
        who = "Leader" if seat == state.leader else state.names[seat]
        note = f"{who}: {words.leader_effect(state, state.effects[seat])}"
        rule = words.leader_rule(state, state.effects[seat])
    else:
        note, rule = state.setup.scenario.name, "setup.scenario"
    tint = p.MUTED if rule == "setup.scenario" else p.GOLD
    layer.text(note, box.left + 8, box.top + 33, p.SMALL, tint, align="left", room=box.width - 16)
    scene.spot(Box(box.left, box.top, box.width, 42), tip=words.rule(state, rule))
    for section, label in _HEADINGS.items():
        x, now = box.left + box.width * _SECTIONS[section], state.phase == section
        layer.text(label, x, box.top + 51, 10, p.GOLD if now else p.MUTED, bold=now)
    for row, colour in enumerate(_rows(state, hand)):
        x, y = _place(state, hand, colour, box)
        name, value = COLOURS[colour], state.dice[colour]
        lane, target = Box(box.left + 5, y - 12.5, box.width - 10, 25), Target("die", name)
        lit, current = hand.lit(target), bool(state.order) and row == state.resolved
        layer.box(lane, p.RAISED if current or lit else p.SPACE, p.LIT if lit else None, stroke=1.5)
        layer.text(name[0].upper(), lane.left + 12, y, p.BODY, p.SEATS[colour], bold=True)
        if name in hand.order:
            layer.text(f"number {row + 1}", lane.right - 8, y, p.SMALL, p.GOLD, align="right")
        elif not state.order and colour not in state.seats:
            layer.text("neutral", lane.left + 54, y, p.SMALL, p.MUTED, align="left")
            if state.setup.special.planet_cards:
                art.planet_cards(layer, state.hands[colour], lane.right - 5, y)
        for section in list(_SECTIONS)[1:] if state.order else ():
            if section != "actions" or colour in state.seats:
                layer.stamp("disc", box.left + box.width * _SECTIONS[section], y, 5, p.LINE)
        old_x, old_y = _place(before, None, colour, box) if before else (x, y)
        with scene["dice"].moving(
            Motion(dx=old_x - x, dy=old_y - y) if (old_x, old_y) != (x, y) else None
        ):
            art.die(scene["dice"], value, x, y, 21, p.SEATS[colour])
        owner = state.names[colour] if colour in state.seats else "neutral"
        caption = f"The {name} die ({owner})."
        if state.setup.special.planet_cards:
            caption += f" Its Planet cards to come: {series(state.hands[colour])}."
        scene.spot(lane, target, caption=caption, preview=f"die {name}", lit=lit)


def _lines(state: Position, coming: Forecast, producing: bool) -> list[tuple[str, str]]:
    lines = []
    if producing:
        for seat, goods in sorted(coming.gains.items()):
            lines.append((f"{state.names[seat]} gets {Goods.of(goods).in_words()}", p.TEXT))
        for site in coming.sites:
            entry, owner = state.buildings[site].entry, state.names[state.control[site]]
            if entry.role in BASES:
                lines.append((f"{owner} may recruit", p.TEXT))
            elif entry.role not in ("factory", "salt"):
                lines.append((f"{owner}'s {entry.name} is triggered", p.TEXT))
        lines += [(f"{amount(n, resource)} short", p.GOLD) for resource, n in coming.short.items()]
    for strike in coming.strikes:
        owners = Counter("abandoned" if seat is None else state.names[seat] for seat in strike.hits)
        hits = ", ".join(f"{count(n, 'hit')} on {who}" for who, n in owners.items()) or "harmless"
        kind = ("Lethal " if strike.lethal else "") + cataclysm_title(strike.kind)
        lines.append((f"{kind}, {state.title(strike.hexagon)}: {hits}", p.BAD))
    if coming.chosen:
        lines.append(("Its player picks which fire", p.MUTED))
    return lines or [("Nothing" if producing else "No cataclysm", p.MUTED)]


def summary(state: Position, colour: int, value: int, producing: bool = True) -> str:
    return "; ".join(text for text, _ in _lines(state, forecast(state, (colour, value)), producing))


def draw_forecast(
    scene: Scene, state: Position, hand: Hand, box: Box, picture: MapPicture, listed: bool
) -> None:
    """The next die is marked on the map. Pointing at any die marks that one."""
    layer, top = scene["panel"], box.top + 30
    due = [
        c
        for c in _rows(state, hand)[state.resolved :]
        if state.dice[c] and state.to_act is not None
    ]
    if listed:
        layer.box(box, p.PANEL)
        box = _draw_conditions(scene, state, box)
        said = _draw_notice(layer, state, hand, box, bool(due))
    for index, colour in enumerate(due):
        coming, current = (
            forecast(state, (colour, state.dice[colour])),
            bool(state.order) and not index,
        )
        producing = not current or any(task.step == "produce" for task in state.agenda)
        picture.mark(scene.preview(f"die {COLOURS[colour]}"), coming, producing)
        if current:
            picture.mark(scene["pipelines"], coming, producing)
        if not listed:
            continue
        lines = [
            (part, tint)
            for text, tint in _lines(state, coming, producing)
            for part in wrap(text, box.width - 42, p.SMALL)
        ]
        room = int((box.bottom - top - 50 * (len(due) - index - 1) - 10) / _LINE)
        if len(lines) > room:
            lines[max(room, 1) - 1 :] = [("and more: point here", p.MUTED)]
        tag = Box(box.left + 7, top, 24, 16)
        layer.box(tag, p.SEATS[colour], radius=4)
        layer.text(
            art.die_name(colour, state.dice[colour]), tag.x, tag.y + 0.5, p.SMALL, p.INK, bold=True
        )
        for row, (text, tint) in enumerate(lines):
            layer.text(text, box.left + 37, tag.y + row * _LINE, p.SMALL, tint, align="left")
        area = Box(box.left, top - 3, box.width, len(lines) * _LINE + 10)
        scene.spot(
            area,
            tip=summary(state, colour, state.dice[colour], producing),
            preview=f"die {COLOURS[colour]}",
        )
        top += area.height
    if listed:
        _draw_key(layer, state, box, max(top, said))


def _draw_conditions(scene: Scene, state: Position, box: Box) -> Box:
    """The special rules in force, at the foot of the panel. Returns the room above them."""
    layer, rows = scene["panel"], words.conditions(state)[:8]
    top = box.bottom - len(rows) * notes.KEY_ROW
    if rows:
        top -= 6
        layer.line((box.left + 8, top), (box.right - 8, top), p.LINE, 1)
    for index, (title, about) in enumerate(rows):
        row = Box(box.left, top + 3 + index * notes.KEY_ROW, box.width, notes.KEY_ROW)
        layer.text(title, row.left + 8, row.y, p.SMALL, p.GOLD, align="left", room=row.width - 16)
        scene.spot(row, tip=about)
    return box._replace(height=top - box.top)


def _draw_notice(layer: Layer, state: Position, hand: Hand, box: Box, dice_due: bool) -> float:
    """The panel's title. While it has no dice to list, it says how the game is won.

    Returns where its words end.
    """
    title, said = "What the dice will do", []
    if state.to_act is None:
        title = "The game is over"
    elif hand.step == "card":
        advice = "Point at a Planet card to see what its die would produce and strike."
        said = [advice, "", *words.goal(state)]
    elif not dice_due:
        title, said = "How to win", words.goal(state)
    layer.text(title, box.left + 8, box.top + 15, align="left", bold=True)
    lines = [line for text in said for line in wrap(text, box.width - 16, p.SMALL) or [""]]
    for row, line in enumerate(lines):
        layer.text(line, box.left + 8, box.top + 36 + row * _LINE, p.SMALL, p.MUTED, align="left")
    return box.top + 30 + len(lines) * _LINE


def _draw_key(layer: Layer, state: Position, box: Box, free_from: float) -> None:
    """The cataclysms are those on the map. The pieces are left out if there is little room."""
    tiles = state.planet.tiles.values()
    kinds = [k for k in state.game.pack.cataclysms if any(t.entry.shows(k) for t in tiles)]
    names = {kind: cataclysm_title(kind) for kind in kinds}
    if kinds:
        names[kinds[-1]] += " (R3: on a red 3)"
    units = {kind: name for kind, name in UNIT_NAMES.items() if state.setup.units[kind]}
    everything = {"cog": "Automation chip", **units, "number": "Production number", **names}
    room = (box.bottom - free_from - 13) / notes.KEY_ROW
    names = everything if len(everything) <= room else names if len(names) <= room else {}
    x, top = box.left + 17, box.bottom + 4 - len(names) * notes.KEY_ROW
    for row, (shape, name) in enumerate(names.items()):
        y = top + row * notes.KEY_ROW
        if shape == "number":
            art.number(layer, 4, x, y, 12)
        else:
            art.icon(layer, shape, x, y, 11, p.MUTED)
        layer.text(name, x + 15, y + 0.5, 10, p.MUTED, align="left")
