"""The Leader board, and under it what each die is about to do."""

from collections import Counter

from pbgames.core.words import count, series
from pbgames.living_planet.components.pack import BASES, COLOURS
from pbgames.living_planet.components.pieces import Goods, amount, cataclysm_title
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.forecast import Forecast, forecast
from pbwidgets.boards.living_planet import art, words
from pbwidgets.boards.living_planet.hand import Hand
from pbwidgets.boards.living_planet.key import Key
from pbwidgets.boards.living_planet.planet import MapPicture
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import wrap
from pbwidgets.drawing.scene import Box, Layer, Motion, Scene

_SECTIONS = {"waiting": 0.21, "production": 0.33, "actions": 0.56, "cataclysm": 0.82}
_HEADINGS = {"production": "Produce", "actions": "Act", "cataclysm": "Cataclysm"}
_LINE, _GAP = 13, 6


def _rows(state: Position, hand: Hand | None) -> list[int]:
    picked = [COLOURS.index(name) for name in hand.order] if hand else []
    return list(state.order) or [*picked, *(c for c in range(len(COLOURS)) if c not in picked)]


def _place(state: Position, hand: Hand | None, colour: int, box: Box) -> tuple[float, float]:
    row, section = _rows(state, hand).index(colour), "waiting"
    if state.order and row <= state.resolved:
        section = state.phase if row == state.resolved and state.phase in _SECTIONS else "cataclysm"
    return box.left + box.width * _SECTIONS[section], box.top + 70 + row * 26.5


def draw_board(
    scene: Scene, state: Position, hand: Hand, box: Box, before: Position | None
) -> None:
    layer = scene["leader"]
    layer.box(box, p.PANEL)
    length = f" of {state.setup.turns}" if state.setup.turns else ""
    turn = f"Turn {state.round}{length}"
    layer.text(turn, box.left + 7, box.top + 14, 14, align="left", bold=True)
    deck = f"{len(state.hex_deck)} in deck"
    layer.text(deck, box.right - 6, box.top + 15, p.SMALL, p.MUTED, align="right")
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
    lines = wrap(note, box.width - 12, p.SMALL)
    for row, line in enumerate([lines[0], " ".join(lines[1:])] if lines[1:] else lines):
        y = box.top + (28 + row * 11 if lines[1:] else 32)
        layer.text(line, box.left + 7, y, p.SMALL, tint, align="left", room=box.width - 12)
    scene.spot(Box(box.left, box.top, box.width, 42), tip=words.rule(state, rule))
    for section, label in _HEADINGS.items():
        x, now = box.left + box.width * _SECTIONS[section], state.phase == section
        layer.text(label, x, box.top + 51, p.TINY, p.GOLD if now else p.MUTED, bold=now)
    for row, colour in enumerate(_rows(state, hand)):
        x, y = _place(state, hand, colour, box)
        name, value = COLOURS[colour], state.dice[colour]
        lane, target = Box(box.left + 5, y - 12.5, box.width - 10, 25), Target("die", name)
        lit, current = hand.lit(target), bool(state.order) and row == state.resolved
        layer.box(lane, p.RAISED if current or lit else p.SPACE, p.LIT if lit else None, stroke=1.5)
        layer.text(name[0].upper(), lane.left + 11, y, p.BODY, p.SEATS[colour], bold=True)
        if name in hand.order:
            layer.text(f"number {row + 1}", lane.right - 8, y, p.SMALL, p.GOLD, align="right")
        elif not state.order and colour not in state.seats:
            layer.text("neutral", lane.left + 46, y, p.TINY, p.MUTED, align="left")
            if state.setup.special.planet_cards:
                art.planet_cards(layer, state.hands[colour], lane.right - 2, y)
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
        title = f"{name} die"
        scene.spot(lane, target, caption=caption, preview=f"die {name}", lit=lit, title=title)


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


def coming_dice(state: Position, hand: Hand | None = None) -> list[tuple[int, bool]]:
    """Each die that has a value and is still to finish, and whether it has yet to produce."""
    if state.to_act is None:
        return []
    due = [colour for colour in _rows(state, hand)[state.resolved :] if state.dice[colour]]
    to_produce = not state.order or any(task.step == "produce" for task in state.agenda)
    return [(colour, index > 0 or to_produce) for index, colour in enumerate(due)]


def draw_forecast(scene: Scene, picture: MapPicture, box: Box, listed: bool) -> float:
    """The next die is marked on the map, and pointing at any die marks that one.

    Returns where the key begins.
    """
    state, told = picture.state, {}
    for index, (colour, producing) in enumerate(coming_dice(state, picture.hand)):
        coming = forecast(state, (colour, state.dice[colour]))
        picture.mark(scene.preview(f"die {COLOURS[colour]}", on_map=True), coming, producing)
        if state.order and not index:
            picture.mark(scene["pipelines"], coming, producing)
        told[colour] = _lines(state, coming, producing)
    if not listed:
        return box.bottom
    layer, key = scene["panel"], Key(state)
    layer.box(box, p.PANEL)
    key.draw_rules(scene)
    box = box._replace(height=key.rules_top - box.top)
    said = _draw_notice(layer, state, box, bool(told))
    if max(said, _draw_dice(scene, state, told, box)) > key.top:
        return key.rules_top
    key.draw_symbols(layer)
    return key.top - 1


def _draw_dice(
    scene: Scene, state: Position, told: dict[int, list[tuple[str, str]]], box: Box
) -> float:
    """Returns where the list ends."""
    layer, top = scene["panel"], box.top + 27
    wrapped = {
        colour: [
            (part, tint) for text, tint in lines for part in wrap(text, box.width - 34, p.SMALL)
        ]
        for colour, lines in told.items()
    }
    room = int((box.bottom - top - len(told) * _GAP) / _LINE)
    most = max(map(len, wrapped.values()), default=0)
    while most > 1 and sum(min(most, len(lines)) for lines in wrapped.values()) > room:
        most -= 1
    for colour, lines in wrapped.items():
        if len(lines) > most:
            lines[most - 1 :] = [("and more: point here", p.MUTED)]
        tag, name = Box(box.left + 6, top, 21, 15), art.die_name(colour, state.dice[colour])
        layer.box(tag, p.SEATS[colour], radius=4)
        layer.text(name, tag.x, tag.y, p.SMALL, p.INK, bold=True)
        for row, (text, tint) in enumerate(lines):
            layer.text(text, box.left + 31, tag.y + row * _LINE, p.SMALL, tint, align="left")
        area = Box(box.left, top - 2, box.width, len(lines) * _LINE + _GAP)
        tip = "; ".join(text for text, _ in told[colour])
        scene.spot(area, tip=tip, preview=f"die {COLOURS[colour]}")
        top += area.height
    return top


def _draw_notice(layer: Layer, state: Position, box: Box, dice_due: bool) -> float:
    """The panel's title. While it has no dice to list, it says how the game is won.

    Returns where its words end.
    """
    title, said = "What the dice will do", []
    if state.to_act is None:
        title = "The game is over"
    elif not dice_due:
        title, said = "How to win", words.goal(state)
    layer.text(title, box.left + 7, box.top + 14, align="left", bold=True)
    lines = [line for text in said for line in wrap(text, box.width - 12, p.SMALL)]
    for row, line in enumerate(lines):
        layer.text(line, box.left + 7, box.top + 34 + row * _LINE, p.SMALL, p.MUTED, align="left")
    return box.top + 30 + len(lines) * _LINE
