"""The strip under the map: whatever the player holds and must choose from."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from pbgames import Action
from pbgames.living_planet.components.pack import COLOURS, FACES, NUMBERED
from pbgames.living_planet.components.pieces import (
    UNIT_NAMES,
    Goods,
    amount,
    cataclysm_title,
    kind_of,
)
from pbgames.living_planet.components.setup import Setup
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.rules import recruiting
from pbgames.living_planet.rules.action_phase import acting, constructing, exploring, market, upkeep
from pbgames.living_planet.rules.forecast import forecast
from pbgames.living_planet.rules.setup import landing
from pbwidgets.boards.base import name_of
from pbwidgets.boards.living_planet import art, hexagons, leader, words
from pbwidgets.boards.living_planet.hand import MODES, Hand
from pbwidgets.boards.living_planet.layout import FORECAST
from pbwidgets.boards.living_planet.planet import MapPicture
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of, wrap
from pbwidgets.drawing.scene import Box, Layer, Scene

_PICTURE = 32  # The width that a picture takes, beside its words.


class Card(NamedTuple):
    target: Hashable
    lit: bool
    title: str
    note: str = ""
    picture: str | int = ""  # A shape, or a die's value.
    colour: str = p.TEXT
    tip: str = ""
    picked: bool = False
    preview: str = ""


def draw(scene: Scene, hand: Hand, box: Box, picture: MapPicture) -> None:
    if hand.placing:
        _draw_hexagons(scene, hand, box)
        return
    cards = _cards(scene, hand, picture)
    cells = _cells(box, len(cards), 180)
    beside = all(_fits_beside(card, cell) for card, cell in zip(cards, cells, strict=True))
    for card, cell in zip(cards, cells, strict=True):
        art.choice(scene["tray"], cell, card.lit, card.picked)
        (_draw_wide if beside else _draw_narrow)(scene["tray"], card, cell)
        preview = card.preview or str(card.target)
        if card.tip:
            picture.notes[preview] = card.tip
        target = card.target
        title = name_of(hand.state, target) if isinstance(target, Action) else card.title
        caption = ": ".join(filter(None, [title, card.note])) + "."
        scene.spot(cell, target, caption=caption, preview=preview, lit=card.lit, title=title)


def _fits_beside(card: Card, cell: Box) -> bool:
    room = cell.width - _PICTURE - 2
    words_fit = all(width_of(word, p.TINY) <= room for word in card.note.split())
    lines = wrap(card.note, room, p.TINY)
    return width_of(card.title, p.SMALL, True) <= room and words_fit and len(lines) <= 2


def _draw_wide(layer: Layer, card: Card, cell: Box) -> None:
    _draw_picture(layer, card, cell.left + _PICTURE / 2, cell.y, 22)
    x, lines = cell.left + _PICTURE, wrap(card.note, cell.width - _PICTURE - 2, p.TINY)
    top, ink = cell.y - 6.5 * len(lines), p.TEXT if card.lit else p.MUTED
    layer.text(card.title, x, top, p.SMALL, ink, align="left", bold=True)
    for row, line in enumerate(lines):
        layer.text(line, x, top + 14 + row * 11.5, p.TINY, p.MUTED, align="left")


def _draw_narrow(layer: Layer, card: Card, cell: Box) -> None:
    """Three rows. The picture has the first, unless the words need it."""
    room, ink = cell.width - 2, p.TEXT if card.lit else p.MUTED
    bold = width_of(card.title, p.SMALL, True) <= room
    rows = [(line, p.SMALL, ink, bold) for line in wrap(card.title, room, p.SMALL, bold)]
    rows += [(line, p.TINY, p.MUTED, False) for line in wrap(card.note, room, p.TINY)]
    if pictured := len(rows) < 3:
        _draw_picture(layer, card, cell.x, cell.top + 11, 15)
    for index, (line, size, colour, heavy) in enumerate(rows[:3], pictured):
        layer.text(line, cell.x, cell.top + 12.5 + index * 13, size, colour, bold=heavy)


def _draw_picture(layer: Layer, card: Card, x: float, y: float, size: float) -> None:
    colour = card.colour if card.lit else p.mix(card.colour, p.PANEL, 0.6)
    if isinstance(card.picture, int):
        art.die(layer, card.picture, x, y, size + 1, colour)
    else:
        art.icon(layer, card.picture, x, y, size - 1, colour)


def _cells(box: Box, number: int, widest: float) -> list[Box]:
    width = min(box.width, number * widest)
    return Box(box.x - width / 2, box.top, width, box.height).split(number, gap=3) if number else []


def _cards(scene: Scene, hand: Hand, picture: MapPicture) -> Sequence[Card]:
    state, seat = hand.state, hand.seat

    def piece(action: Action, title: str, note: str, shape: str) -> Card:
        return Card(action, action in hand.legal, title, note, shape, p.SEATS[seat])

    match hand.step:
        case "card":
            return [_die(scene, hand, picture, do.Card(value), seat) for value in FACES]
        case "fate" | "override" | "act" if hand.step != "act" or hand.mode == "fate":
            return [_die(scene, hand, picture, do.Change(value), state.colour) for value in FACES]
        case "act" if hand.mode == "subvention":
            return _grants(hand)
        case "act" if hand.building_at and hand.kind:
            return _payments(hand) or _tiles(hand)
        case "land" | "act" if hand.kind:
            return _tiles(hand)
        case "act":
            return _actions(hand)
        case "deploy" if others := dict.fromkeys(a.kind for a in hand.listed(do.DeployFirst)):
            return [_lander(hand, kind) for kind in (state.task.what, *others)]
        case "maelstrom-first":
            firsts = hand.listed(do.FireFirst)
            return [piece(first, cataclysm_title(first.kind), "", first.kind) for first in firsts]
        case "recruit":
            offered = recruiting.on_offer(state, state.task.at)
            return [
                piece(
                    do.Recruit(kind), name, amount(1, recruiting.recruit_price(state, kind)), kind
                )
                for kind, name in UNIT_NAMES.items()
                if state.setup.units[kind] and (kind != "ship" or kind in offered)
            ]
        case "forgotten" if state.task.at in state.chips:
            return [piece(do.Recruit("scientist"), "Scientist", "free", "scientist")]
        case "forgotten":
            return [piece(do.Automate(state.task.at), "Chip", "free", "cog")]
        case "hit" | "lethal-hit":
            (_, unit), other = (
                state.occupants[state.task.at],
                state.step.actions(state, state.task)[0],
            )
            assert isinstance(other, do.Lose)
            shapes = {other: "cog" if other.piece == "chip" else "works"}
            shapes[do.Lose("unit")] = kind_of(unit)
            return [piece(loss, name_of(state, loss), "", shape) for loss, shape in shapes.items()]
        case "market-card":
            return [_market_card(hand, card) for card in state.drawn_cards]
        case "lots" if hand.resource:
            return _lots(hand, hand.resource)
    return []


def _lander(hand: Hand, kind: str) -> Card:
    picked = kind == (hand.lander or hand.state.task.what)
    colour = p.SEATS[hand.seat]
    return Card(Target("lander", kind), True, UNIT_NAMES[kind], "", kind, colour, picked=picked)


def _grants(hand: Hand) -> list[Card]:
    state, money = hand.state, acting.subvention(hand.state, hand.seat)
    cards = [Card(do.Subvention(), True, f"{min(money, state.bank)} MC", "", "disc", p.GOLD)]
    for name in state.setup.resources:
        grant, left = do.Grant(name), f"{state.pool[name]} in pool"
        cards.append(Card(grant, grant in hand.legal, amount(1, name), left, name, art.tint(name)))
    return cards


def _payments(hand: Hand) -> list[Card]:
    """The ways to pay for the building in hand, if Wood gives a choice."""
    ways = [c for c in hand.listed(do.Construct) if (c.kind, c.site) == (hand.kind, hand.site)]
    cards = []
    for way in ways if any(way.instead for way in ways) else ():
        cost = constructing.price(hand.state, hand.seat, way.kind, way.instead)
        good = way.instead or next(g for g in cost if g in hand.state.setup.substitutes.values())
        title, note = f"Pay with {good.title()}", ""
        if way.number:
            title, note = f"No. {way.number}", f"with {good.title()}"
        cards.append(Card(way, True, title, note, good, art.tint(good), Goods.of(cost).in_words()))
    return cards


def _market_card(hand: Hand, card: str) -> Card:
    state, track = hand.state, hand.state.game.pack.market
    resource, change = state.setup.cards[card]
    old = state.prices[resource]
    new = max(state.setup.lowest_price, old + change)
    note = "a crash!" if new > track.highest else f"{old} to {new} MC"
    title = market.card_title(state, card)
    return Card(do.Apply(card), True, title, note, resource, art.tint(resource))


def _lots(hand: Hand, resource: str) -> list[Card]:
    """At least one sale is shown, so that a click can be told why not."""
    state = hand.state
    sale, held = market.sale_price(state, hand.seat, resource), state.screens[hand.seat][resource]
    lots: dict[do.Sell | do.Buy, int] = {}
    for number in (1, *range(1, min(held, 11) + 1), held or 1):
        lots[do.Sell(number, resource)] = min(number * sale, state.bank)
    for number in range(1, min(state.game.pack.market.most_bought, 4) + 1):
        lots[do.Buy(number, resource)] = -number * state.prices[resource]
    cards, unit = [], " MC" if len(lots) <= 11 else ""
    for lot, money in lots.items():
        title = f"{'Sell' if isinstance(lot, do.Sell) else 'Buy'} {lot.count}"
        lit = lot in hand.legal
        cards.append(Card(lot, lit, title, f"{money:+}{unit}", resource, art.tint(resource)))
    return cards


def _die(
    scene: Scene, hand: Hand, picture: MapPicture, action: do.Card | do.Change, colour: int
) -> Card:
    """A value that a die could take, with what it would then do."""
    state, value, name = hand.state, action.value, f"value {action.value}"
    producing = state.phase in ("cards", "production")
    picture.mark(scene.preview(name, on_map=True), forecast(state, (colour, value)), producing)
    tip, lit = leader.summary(state, colour, value, producing) + ".", action in hand.legal
    title, note = f"Make it {value}", ""
    if isinstance(action, do.Card):
        title, note = f"Card {value}", "" if lit else "spent"
        if lit and state.gets_effects(hand.seat):
            note = words.leader_effect(state, value).removeprefix("a ").replace(" a ", " ")
            tip += f"\n{words.rule(state, words.leader_rule(state, value))}"
    return Card(action, lit, title, note, value, p.SEATS[colour], tip, preview=name)


def _tiles(hand: Hand) -> list[Card]:
    """The types to land with, if there is a choice, and the numbers of the type in hand."""
    state, cards = hand.state, []
    kinds = landing.unplaced(state, hand.seat) if hand.step == "land" else []
    for kind in kinds if len(kinds) > 1 else ():
        entry, picked = state.setup.kinds[kind], kind == hand.kind
        tip = f"{entry.name}.{words.building_type(state, entry)}"
        cards.append(Card(Target("kind", kind), True, entry.name, "", "works", p.TEXT, tip, picked))
    entry, highest = state.setup.kinds[hand.kind], FACES[-1] if kinds else state.value
    left = constructing.numbers_left(state, hand.kind, highest)
    for number in FACES if entry.role in NUMBERED else ():
        target, title = Target("number", str(number)), f"Number {number}"
        picked = number == hand.number and not hand.building_at
        cards.append(Card(target, number in left, title, "", number, picked=picked))
    return cards


def _actions(hand: Hand) -> list[Card]:
    state, x = hand.state, hand.state.value

    def card(
        what: str | Action, title: str, note: str, shape: str, rule: str, colour: str = p.TEXT
    ) -> Card:
        tip = words.rule(state, rule)
        if isinstance(what, Action):
            return Card(what, what in hand.legal, title, note, shape, colour, tip)
        lit = bool(hand.listed(MODES[what]))
        return Card(Target("mode", what), lit, title, note, shape, colour, tip, what == hand.mode)

    chip = upkeep.automation_cost(state, hand.seat)
    money = min(acting.subvention(state, hand.seat), state.bank)
    special = state.setup.special
    drawn = f"draw {x}" if state.setup.cards else f"up to {x}"
    drawn = f"{special.trade_tax} MC tax" if special.trade_tax else drawn
    grant = "subvention" if special.resource_subvention else do.Subvention()
    spends = bool(hand.listed(do.Change))
    fate = "fate" if spends else do.FateControl()
    cards = [
        card("move", "Move", f"{x} MP", "scientist", "move.step", p.SEATS[hand.seat]),
        card(
            "explore",
            "Explore",
            f"draw {exploring.draws(state)}",
            "hexagon",
            "explore.draw",
            art.DESERT,
        ),
        card("construct", "Construct", f"up to no. {x}", "works", "construct.square"),
        card(do.Trade(), "Trade", drawn, "chart", "trade.cards", p.LIT),
        card(grant, "Subvention", f"+{money} MC", "disc", "action.subvention", p.GOLD),
        card(fate, "Fate", "change die" if spends else "take one", "star", "fate.spend", p.GOLD),
        card("automate", "Automate", f"{chip} MC", "cog", "free.automate", p.SEATS[hand.seat]),
    ]
    if state.setup.scenario.supply.pipelines:
        cards.append(card("connect", "Pipeline", "free action", "pipe", "pipeline.cost", art.PIPE))
    return cards


def _draw_hexagons(scene: Scene, hand: Hand, box: Box) -> None:
    layer, setup, drawn = scene["tray"], hand.state.setup, hand.state.drawn_hexagons
    fitting = {place.hexagon for place in hand.listed(do.Place)}
    for name, cell in zip(drawn, _cells(box, len(drawn), 110), strict=True):
        entry, picked, lit = setup.pack.hexagons[name], name == hand.hexagon, name in fitting
        art.choice(layer, cell, lit, picked)
        sixths, is_wide = hand.degrees // 60 * picked, cell.width > 64
        x = cell.left + 22 if is_wide else cell.x
        hexagons.thumbnail(layer, setup, entry, sixths, (x, cell.y), 37)
        if is_wide:
            dice = " ".join(art.die_name(COLOURS.index(c), n) for _, c, n in entry.cataclysms)
            room = cell.width - 45
            names = wrap(entry.name, room, p.TINY)[:2]
            dice = dice if width_of(dice, p.TINY) <= room else ""
            rows = [(line, p.TEXT) for line in names] + [(dice, p.BAD)] * bool(dice)
            for row, (line, ink) in enumerate(rows):
                y = cell.y + (row - (len(rows) - 1) / 2) * 12.5
                layer.text(line, cell.left + 44, y, p.TINY, ink if lit else p.MUTED, align="left")
        caption, preview = words.hexagon(setup, entry), "" if picked else f"drawn {name}"
        if not lit:
            layer.stamp("cross", x, cell.y, 20, art.DANGER, p.TEXT)
            caption += " It fits nowhere."
        if preview:
            _draw_enlarged(scene.preview(preview), setup, name, 0)
        target, lit = Target("drawn", name), lit and not picked
        scene.spot(cell, target, caption=caption, preview=preview, lit=lit, title=entry.name)


def draw_in_hand(scene: Scene, setup: Setup, hexagon: str, degrees: int) -> None:
    _draw_enlarged(scene["panel"], setup, hexagon, degrees)
    scene.spot(FORECAST, Target("rotate"), caption="Click to turn it.", title="hexagon in hand")


def _draw_enlarged(layer: Layer, setup: Setup, hexagon: str, degrees: int) -> None:
    entry, box = setup.pack.hexagons[hexagon], FORECAST
    layer.box(box, p.PANEL)
    hexagons.draw(layer, setup, entry, degrees // 60, (box.x, box.top + 96), 152)
    for row, line in enumerate(wrap(words.hexagon(setup, entry), box.width - 12, p.SMALL)[:10]):
        layer.text(line, box.left + 7, box.top + 198 + row * 13.5, p.SMALL, align="left")
