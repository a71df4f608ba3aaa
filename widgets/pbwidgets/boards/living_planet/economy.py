"""The players' screens, and the Stock Market with its history."""

import itertools
from html import escape

from pbgames.core.words import count, series
from pbgames.living_planet.components.pieces import UNIT_NAMES, Goods, kind_of
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import naming
from pbwidgets.boards.base import Sight, name_of
from pbwidgets.boards.living_planet import art, words
from pbwidgets.boards.living_planet.hand import Hand
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Scene

_SEAT_HEIGHT = 62


def covered(sight: Sight[Position], seat: int) -> bool:
    state = sight.position
    screens = state.setup.special.screens and state.to_act is not None
    return seat in state.hidden or (sight.overlooked and screens)


def _reserve(state: Position, seat: int) -> dict[str, int]:
    out = [kind_of(name) for name in state.units[seat]]
    return {kind: number - out.count(kind) for kind, number in state.setup.units.items() if number}


def draw(scene: Scene, sight: Sight[Position], hand: Hand, box: Box) -> None:
    seats = _SEAT_HEIGHT * len(sight.position.seats)
    _draw_seats(scene, sight, box)
    rest = box._replace(top=box.top + seats, height=box.height - seats)
    _draw_market(scene, sight.position, hand, rest)


def _draw_seats(scene: Scene, sight: Sight[Position], box: Box) -> None:
    state, layer = sight.position, scene["seats"]
    for seat, score in enumerate(state.scores()):
        card = Box(box.left, box.top + seat * _SEAT_HEIGHT, box.width, _SEAT_HEIGHT - 4)
        fill, rim = (p.RAISED, p.SEATS[seat]) if seat == state.to_act else (p.PANEL, None)
        layer.box(card, fill, rim, stroke=2)
        secret, (title, screen, reserve) = covered(sight, seat), card.inset(4).split(1, 3)
        _draw_title(layer, state, seat, title, "?" if secret else str(score))
        if secret:
            note = "Money and resources: hidden"
            layer.text(note, screen.left + 3, screen.y + 1, p.SMALL, p.MUTED, align="left")
        else:
            _draw_screen(layer, state, seat, screen)
        _draw_reserve(layer, state, seat, reserve)
        scene.spot(card, tip=f"{state.names[seat]}. {facts(sight, seat)}", title=state.names[seat])


def _draw_title(layer: Layer, state: Position, seat: int, row: Box, score: str) -> None:
    """From the right: the score, the Leader's crown, a Fate Control token and large coins."""
    art.badge(layer, seat, row.left + 9, row.y, 15)
    layer.text(f"{score} VP", row.right - 2, row.y, p.SMALL + 1, align="right", bold=True)
    x = row.right - 42
    for shape, held in (("crown", seat == state.leader), ("star", seat in state.fate)):
        if held:
            art.icon(layer, shape, x - 7, row.y, 13, p.GOLD)
            x -= 16
    if coins := state.large_coins.count(seat):
        layer.text(str(coins), x - 4, row.y, p.SMALL, p.GOLD, bold=True)
        layer.stamp("disc", x - 18, row.y, 16, p.GOLD)
        layer.text(str(state.setup.large_coin), x - 18, row.y, p.TINY, p.INK, bold=True)
        x -= 28
    room = x - row.left - 21
    layer.text(state.names[seat], row.left + 21, row.y, align="left", bold=True, room=room)


def _draw_screen(layer: Layer, state: Position, seat: int, row: Box) -> None:
    money, y = f"{state.money(seat)} MC", row.y + 1
    layer.text(money, row.left + 3, y, p.SMALL + 1, p.GOLD, align="left", bold=True)
    step = 136 / max(5, len(state.prices))
    for index, resource in enumerate(state.prices):
        x, held = row.left + 55 + index * step, state.screens[seat][resource]
        art.resource(layer, resource, x, y, 10)
        layer.text(
            str(held),
            x + min(12.5, step / 2),
            y,
            p.SMALL,
            p.TEXT if held else p.MUTED,
            bold=bool(held),
        )


def _draw_reserve(layer: Layer, state: Position, seat: int, row: Box) -> None:
    spare, y = {"cog": state.spare_chips(seat), **_reserve(state, seat)}, row.y + 1
    for index, (shape, number) in enumerate(spare.items()):
        x = row.left + 8 + index * 26
        layer.stamp(shape, x, y, 10, p.MUTED)
        layer.text(str(number), x + 7, y + 0.5, p.SMALL, p.MUTED, align="left")
    if state.setup.special.planet_cards:
        art.planet_cards(layer, state.hands[seat], row.right, y)


def facts(sight: Sight[Position], seat: int) -> str:
    state = sight.position
    goods = "secret" if covered(sight, seat) else Goods.of(state.screens[seat]).in_words()
    spare = [count(n, UNIT_NAMES[kind]) for kind, n in _reserve(state, seat).items()]
    said = [
        f"Behind the screen: {goods}.",
        f"In reserve: {series([count(state.spare_chips(seat), 'chip'), *spare])}.",
    ]
    if state.setup.special.planet_cards:
        said.append(f"Planet cards: {series(state.hands[seat])}.")
    if seat == state.leader:
        said.append("Is the Leader.")
    if seat in state.fate:
        said.append("Holds a Fate Control token.")
    if found := state.discoveries.count(seat):
        said.append(f"Has discovered {count(found, 'Special Location')}.")
    if coins := state.large_coins.count(seat):
        said.append(f"Holds {count(coins, f'{state.setup.large_coin} MC coin')}.")
    return " ".join(said)


def panel(sight: Sight[Position], seat: int) -> str:
    state = sight.position
    sites = [site for site in state.buildings if state.control.get(site) == seat]
    names = (escape(naming.site_title(state, site)) for site in sites)
    return f"<p>{escape(facts(sight, seat))}</p><p>Controls: {', '.join(names) or 'nothing'}.</p>"


def _draw_market(scene: Scene, state: Position, hand: Hand, box: Box) -> None:
    layer = scene["market"]
    layer.box(box, p.PANEL)
    layer.text("Stock Market", box.left + 8, box.top + 15, align="left", bold=True)
    layer.text(
        f"Bank {state.bank} MC", box.right - 8, box.top + 15.5, p.SMALL, p.GOLD, align="right"
    )
    limit = f" of {state.setup.crashes}" if state.setup.crashes else ""
    track = " Track: stand-in." if state.game.pack.market.basis == "stand-in" else ""
    foot = f"Crashes: {len(state.crashes)}{limit}.{track}"
    layer.text(foot, box.left + 8, box.bottom - 11, p.TINY, p.MUTED, align="left")
    rows = Box(box.left + 4, box.top + 28, box.width - 8, box.height - 50).split(
        1, max(5, len(state.prices)), 3
    )
    for index, ((resource, price), row) in enumerate(zip(state.prices.items(), rows, strict=False)):
        target = Target("resource", resource)
        lit, picked, tint = hand.lit(target), resource == hand.resource, art.tint(resource)
        art.choice(layer, row, lit, picked, p.SPACE)
        art.resource(layer, resource, row.left + 13, row.y, 17)
        x = row.left + 26
        layer.text(resource.title(), x, row.y - 7, p.SMALL, tint, align="left", bold=True, room=62)
        layer.text(f"{state.pool[resource]} in pool", x, row.y + 7, p.TINY, p.MUTED, align="left")
        layer.text(str(price), row.right - 14, row.y + 0.5, p.LARGE, bold=True)
        prices = [*(past[index] for past in state.past_prices), price]
        crashes = [turn for turn, crashed in state.crashes if crashed == resource]
        past = ", ".join(map(str, prices[:-1])) or "none yet"
        tip = f"{resource.title()} as each turn began: {past}. Now {price} MC."
        tip += f" Crashed in turn {series(crashes)}." if crashes else ""
        scene.spot(row, target, caption=tip, lit=lit, title=resource.title())
        chart = Box(row.left + 88, row.top + 5, 68, row.height - 10)
        if do.Shift(resource, "up") in hand.legal:
            for way, sign, half in zip(("down", "up"), "-+", chart.split(2, gap=4), strict=True):
                layer.box(half, p.RAISED, p.LIT)
                layer.text(
                    f"{sign}{state.game.pack.market.leader_shift}", half.x, half.y, bold=True
                )
                shift, about = do.Shift(resource, way), words.rule(state, "leader.price")
                scene.spot(half, shift, tip=about, lit=True, title=name_of(state, shift))
        elif resource in state.setup.locked:
            layer.text("locked", chart.x, chart.y, p.SMALL, p.MUTED)
        else:
            _history(layer, state, prices, crashes, chart, tint)


def _history(
    layer: Layer, state: Position, prices: list[int], crashes: list[int], box: Box, tint: str
) -> None:
    highest, steps = state.game.pack.market.highest, max(state.setup.turns, len(prices) - 1, 1)
    points = [
        (box.left + box.width * i / steps, box.bottom - box.height * price / highest)
        for i, price in enumerate(prices)
    ]
    layer.line((box.left, box.top), (box.right, box.top), p.fade(p.BAD, 0.45), 1)
    layer.line((box.left, box.bottom), (box.right, box.bottom), p.LINE, 1)
    for start, end in itertools.pairwise(points):
        layer.line(start, end, tint, 1.5)
    layer.stamp("disc", *points[-1], 5, tint)
    for turn in crashes:
        layer.stamp("cross", box.left + box.width * min(1, (turn - 0.5) / steps), box.top, 7, p.BAD)
