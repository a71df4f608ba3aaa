"""The strip under the map: whatever the player holds and must choose from."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from pbgames import Action
from pbgames.living_planet import acting, constructing, landing, market, production, upkeep
from pbgames.living_planet import actions as do
from pbgames.living_planet.forecast import forecast
from pbgames.living_planet.pack import FACES, NUMBERED
from pbgames.living_planet.pieces import MONEY, UNIT_NAMES, amount, kind_of
from pbwidgets.boards.living_planet import art, hexagons, leader, notes, words
from pbwidgets.boards.living_planet.hand import MODES, Hand, Target
from pbwidgets.boards.living_planet.planet import MapPicture
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import wrap
from pbwidgets.drawing.scene import Box, Scene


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
    if hand.step == "place":
        _draw_hexagons(scene, hand, box)
        return
    cards, layer = _cards(scene, hand, picture), scene["tray"]
    for card, cell in zip(cards, _cells(box, len(cards), 130), strict=True):
        art.choice(layer, cell, card.lit, card.picked)
        colour = card.colour if card.lit else p.mix(card.colour, p.PANEL, 0.6)
        if isinstance(card.picture, int):
            art.die(layer, card.picture, cell.x, cell.top + 19, 24, colour)
        else:
            art.icon(layer, card.picture, cell.x, cell.top + 19, 20, colour)
        ink, room = p.TEXT if card.lit else p.MUTED, cell.width - 2
        layer.text(card.title, cell.x, cell.top + 42, 10.5, ink, bold=room > 68, room=room)
        layer.text(card.note, cell.x, cell.top + 56, 10, p.MUTED, room=room)
        preview = card.preview or str(card.target)
        if card.tip:
            notes.draw(scene.preview(preview), card.tip)
        scene.spot(cell, card.target, preview=preview, lit=card.lit)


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
        case "land" | "act" if hand.kind:
            return _tiles(hand)
        case "act":
            return _actions(hand)
        case "recruit":
            return [
                piece(
                    do.Recruit(kind), name, amount(1, production.recruit_price(state, kind)), kind
                )
                for kind, name in UNIT_NAMES.items()
                if state.setup.units[kind]
            ]
        case "forgotten" if state.task.at in state.chips:
            return [piece(do.Recruit("scientist"), "Scientist", "free", "scientist")]
        case "forgotten":
            return [piece(do.Automate(state.task.at), "Chip", "free", "cog")]
        case "hit":
            _, unit = state.occupants[state.task.at]
            return [
                piece(do.Lose("chip"), "Lose the chip", "", "cog"),
                piece(do.Lose("unit"), "The unit takes it", "", kind_of(unit)),
            ]
        case "market-card":
            return [_market_card(hand, card) for card in state.drawn_cards]
        case "lots" if hand.resource:
            return _lots(hand, hand.resource)
    return []


def _market_card(hand: Hand, card: str) -> Card:
    state, track = hand.state, hand.state.game.pack.market
    resource, change = state.setup.cards[card]
    old = state.prices[resource]
    new = max(track.lowest, old + change)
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
    cards = []
    for lot, money in lots.items():
        title = f"{'Sell' if isinstance(lot, do.Sell) else 'Buy'} {lot.count}"
        lit = lot in hand.legal
        cards.append(Card(lot, lit, title, f"{money:+} MC", resource, art.tint(resource)))
    return cards


def _die(
    scene: Scene, hand: Hand, picture: MapPicture, action: do.Card | do.Change, colour: int
) -> Card:
    """A value that a die could take, with what it would then do."""
    state, value, name = hand.state, action.value, f"value {action.value}"
    producing = state.phase in ("cards", "production")
    picture.mark(scene.preview(name), forecast(state, (colour, value)), producing)
    tip, lit = leader.summary(state, colour, value, producing) + ".", action in hand.legal
    title, note = f"Change to {value}", ""
    if isinstance(action, do.Card):
        title, note = f"Card {value}", "" if lit else "spent"
        if lit and hand.seat == state.leader:
            note = words.leader_effect(state, value).removeprefix("a ").replace(" a ", " ")
            tip += f"\n{words.rule(state, words.LEADER_RULES[value])}"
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
        cards.append(Card(target, number in left, title, entry.name, number, picked=picked))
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
    cards = [
        card("move", "Move", f"{x} MP", "scientist", "move.step", p.SEATS[hand.seat]),
        card("explore", "Explore", f"draw {x}", "hexagon", "explore.draw", art.DESERT),
        card("construct", "Construct", f"up to no. {x}", "works", "construct.square"),
        card(do.Trade(), "Trade", f"draw {x}", "chart", "trade.cards", p.LIT),
        card(do.Subvention(), "Subvention", f"+{money} MC", "disc", "action.subvention", p.GOLD),
        card(do.FateControl(), "Fate", "a token", "star", "fate.spend", p.GOLD),
        card("automate", "Automate", f"{chip} MC", "cog", "free.automate", p.SEATS[hand.seat]),
    ]
    if state.setup.scenario.supply.pipelines:
        cards.append(card("connect", "Pipeline", "free action", "pipe", "pipeline.cost", art.PIPE))
    return cards


def _draw_hexagons(scene: Scene, hand: Hand, box: Box) -> None:
    layer, setup, drawn = scene["tray"], hand.state.setup, hand.state.drawn_hexagons
    fitting = {place.hexagon for place in hand.listed(do.Place)}
    for name, cell in zip(drawn, _cells(box, len(drawn), 88), strict=True):
        entry, picked, lit = setup.pack.hexagons[name], name == hand.hexagon, name in fitting
        art.choice(layer, cell, lit, picked)
        hexagons.draw(layer, setup, entry, hand.degrees // 60 * picked, (cell.x, cell.y), 54)
        caption = words.hexagon(setup, entry)
        if not lit:
            layer.stamp("cross", cell.right - 10, cell.top + 10, 11, p.BAD)
            caption += " It fits nowhere."
        scene.spot(cell, Target("drawn", name), caption=caption, lit=lit and not picked)


def draw_ghost(scene: Scene, hand: Hand, box: Box) -> None:
    """The hexagon in hand, large."""
    layer, pack = scene["panel"], hand.state.game.pack
    entry = pack.hexagons[hand.hexagon]
    layer.box(box, p.PANEL)
    hexagons.draw(layer, hand.state.setup, entry, hand.degrees // 60, (box.x, box.top + 104), 160)
    for row, line in enumerate(
        wrap(words.hexagon(hand.state.setup, entry), box.width - 16, p.SMALL)[:8]
    ):
        layer.text(line, box.left + 8, box.top + 212 + row * 14, p.SMALL, align="left")
    scene.spot(box, Target("rotate"), caption="Click to turn it.")


def draw_menu(scene: Scene, hand: Hand, box: Box) -> None:
    """The pool of buildings, for the square that was clicked."""
    state, layer = hand.state, scene["panel"]
    kinds = state.setup.kinds
    layer.box(box, p.PANEL)
    layer.text("Construct", box.left + 8, box.top + 14, align="left", bold=True)
    if any(entry.basis == "stand-in" for entry in kinds.values()):
        layer.text("* stand-in cost", box.right - 8, box.top + 15, 10, p.MUTED, align="right")
    rows = Box(box.left + 4, box.top + 27, box.width - 8, box.height - 31).split(
        1, max(14, len(kinds)), 2
    )
    for (kind, entry), row in zip(kinds.items(), rows, strict=False):
        target = Target("kind", kind)
        lit, picked = hand.lit(target), kind == hand.kind
        art.choice(layer, row, lit, picked, p.SPACE)
        art.emblem(layer, entry, row.left + 12, row.y, 14)
        materials = constructing.price(state, hand.seat, kind)
        money, x = f"{materials.pop(MONEY)}{'*' * (entry.basis == 'stand-in')}", row.right - 3
        for material in [good for good, n in materials.items() for _ in range(min(n, 3))]:
            art.resource(layer, material, x - 6, row.y, 10)
            x -= 12
        layer.text(money, x - 1, row.y, p.SMALL, p.GOLD, align="right")
        ink, room = p.TEXT if lit else p.MUTED, x - row.left - 38
        layer.text(entry.name, row.left + 25, row.y, p.SMALL, ink, align="left", room=room)
        scene.spot(row, target, tip=f"{entry.name}.{words.building_type(state, entry)}", lit=lit)
