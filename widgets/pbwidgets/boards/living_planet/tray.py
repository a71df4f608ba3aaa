"""The strip under the map: whatever the player holds and must choose from."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from pbgames import Action
from pbgames.living_planet import acting, constructing, landing, market, production, upkeep
from pbgames.living_planet import actions as do
from pbgames.living_planet.forecast import forecast
from pbgames.living_planet.pack import FACES, NUMBERED
from pbgames.living_planet.pieces import MONEY, UNIT_NAMES, amount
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
    width = min(box.width, len(cards) * 130)
    cells = (
        Box(box.x - width / 2, box.top, width, box.height).split(len(cards), gap=3) if cards else []
    )
    for card, cell in zip(cards, cells, strict=True):
        rim = p.GOLD if card.picked else p.LIT if card.lit else None
        layer.box(cell, p.RAISED if card.lit else p.PANEL, rim, stroke=2.5 if card.picked else 1.2)
        colour = card.colour if card.lit else p.mix(card.colour, p.PANEL, 0.6)
        if isinstance(card.picture, int):
            art.die(layer, card.picture, cell.x, cell.top + 19, 24, colour)
        else:
            art.icon(layer, card.picture, cell.x, cell.top + 19, 20, colour)
        layer.text(
            card.title,
            cell.x,
            cell.top + 42,
            10.5,
            p.TEXT if card.lit else p.MUTED,
            bold=cell.width > 70,
            room=cell.width - 2,
        )
        layer.text(card.note, cell.x, cell.top + 56, 10, p.MUTED, room=cell.width - 2)
        preview = card.preview or str(card.target)
        if card.tip:
            notes.draw(scene.preview(preview), card.tip)
        scene.spot(cell, card.target, preview=preview, lit=card.lit)


def _cards(scene: Scene, hand: Hand, picture: MapPicture) -> Sequence[Card]:
    state, seat = hand.state, hand.seat

    def choice(action: Action, title: str, note: str, shape: str, colour: str = p.TEXT) -> Card:
        return Card(action, action in hand.legal, title, note, shape, colour)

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
            prices = {kind: amount(1, production.recruit_price(state, kind)) for kind in UNIT_NAMES}
            return [
                choice(do.Recruit(k), UNIT_NAMES[k], prices[k], k, p.SEATS[seat])
                for k in prices
                if state.setup.units[k]
            ]
        case "forgotten":
            gift = next(iter(hand.legal))
            title, shape = (
                ("Chip", "cog") if isinstance(gift, do.Automate) else ("Scientist", "scientist")
            )
            return [choice(gift, title, "free", shape, p.SEATS[seat])]
        case "hit":
            return [
                choice(do.Lose("chip"), "Lose the chip", "", "cog", p.SEATS[seat]),
                choice(
                    do.Lose("unit"),
                    "The unit takes it",
                    "",
                    state.occupants[state.task.at][1][:-1],
                    p.SEATS[seat],
                ),
            ]
        case "market-card":
            cards = []
            for card in state.drawn_cards:
                resource, change = state.setup.cards[card]
                price, track = state.prices[resource], state.game.pack.market
                crash = price + change > track.highest
                note = "a crash!" if crash else f"{price} to {max(track.lowest, price + change)} MC"
                cards.append(
                    choice(
                        do.Apply(card),
                        f"{resource.title()} {change:+}",
                        note,
                        resource,
                        art.tint(resource),
                    )
                )
            return cards
        case "lots" if resource := hand.resource:
            sale, price = market.sale_price(state, seat, resource), state.prices[resource]
            most = max(1, min(state.screens[seat][resource], 11))
            sold = sorted({*range(1, most + 1), max(1, state.screens[seat][resource])})
            bought = range(1, min(state.game.pack.market.most_bought, 4) + 1)
            return [
                *(
                    choice(
                        do.Sell(n, resource),
                        f"Sell {n}",
                        f"+{min(n * sale, state.bank)} MC",
                        resource,
                        art.tint(resource),
                    )
                    for n in sold
                ),
                *(
                    choice(
                        do.Buy(n, resource),
                        f"Buy {n}",
                        f"-{n * price} MC",
                        resource,
                        art.tint(resource),
                    )
                    for n in bought
                ),
            ]
    return []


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
        entry = state.setup.kinds[kind]
        tip = entry.name + "." + words.building_type(state, entry)
        cards.append(
            Card(
                Target("kind", kind),
                True,
                entry.name,
                "",
                "works",
                tip=tip,
                picked=kind == hand.kind,
            )
        )
    entry = state.setup.kinds[hand.kind]
    left = constructing.numbers_left(
        state, hand.kind, FACES[-1] if hand.step == "land" else state.value
    )
    for number in FACES if entry.role in NUMBERED else ():
        picked = number == hand.number and not hand.building_at
        cards.append(
            Card(
                Target("number", str(number)),
                number in left,
                f"Number {number}",
                entry.name,
                number,
                picked=picked,
            )
        )
    return cards


def _actions(hand: Hand) -> list[Card]:
    state, x = hand.state, hand.state.value

    def card(
        what: str | Action, title: str, note: str, shape: str, rule: str, colour: str = p.TEXT
    ) -> Card:
        tip = words.rule(state, rule)
        if isinstance(what, Action):
            return Card(what, what in hand.legal, title, note, shape, colour, tip)
        return Card(
            Target("mode", what),
            bool(hand.listed(MODES[what])),
            title,
            note,
            shape,
            colour,
            tip,
            what == hand.mode,
        )

    chip = upkeep.automation_cost(state, hand.seat)
    cards = [
        card("move", "Move", f"{x} MP", "scientist", "move.step", p.SEATS[hand.seat]),
        card("explore", "Explore", f"draw {x}", "hexagon", "explore.draw", art.DESERT),
        card("construct", "Construct", f"up to no. {x}", "works", "construct.square"),
        card(do.Trade(), "Trade", f"draw {x}", "chart", "trade.cards", p.LIT),
        card(
            do.Subvention(),
            "Subvention",
            f"+{min(acting.subvention(state, hand.seat), state.bank)} MC",
            "disc",
            "action.subvention",
            p.GOLD,
        ),
        card(do.FateControl(), "Fate", "a token", "star", "fate.spend", p.GOLD),
        card("automate", "Automate", f"{chip} MC", "cog", "free.automate", p.SEATS[hand.seat]),
    ]
    if state.setup.scenario.supply.pipelines:
        cards.append(card("connect", "Pipeline", "free action", "pipe", "pipeline.cost", art.PIPE))
    return cards


def _draw_hexagons(scene: Scene, hand: Hand, box: Box) -> None:
    layer, pack, drawn = scene["tray"], hand.state.game.pack, hand.state.drawn_hexagons
    fitting = {place.hexagon for place in hand.listed(do.Place)}
    width = min(box.width, len(drawn) * 88)
    for name, cell in zip(
        drawn,
        Box(box.x - width / 2, box.top, width, box.height).split(len(drawn), gap=3),
        strict=True,
    ):
        picked, lit = name == hand.hexagon, name in fitting
        layer.box(
            cell,
            p.RAISED if lit else p.PANEL,
            p.GOLD if picked else p.LIT if lit else None,
            stroke=2.5 if picked else 1.2,
        )
        hexagons.draw(
            layer,
            hand.state.setup,
            pack.hexagons[name],
            hand.degrees // 60 * picked,
            (cell.x, cell.y),
            54,
        )
        if not lit:
            layer.stamp("cross", cell.right - 10, cell.top + 10, 11, p.BAD)
        caption = words.hexagon(hand.state.setup, pack.hexagons[name]) + (
            "" if lit else " It fits nowhere."
        )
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
        layer.box(
            row,
            p.RAISED if lit else p.SPACE,
            p.GOLD if picked else p.LIT if lit else None,
            radius=4,
        )
        art.emblem(layer, entry, row.left + 12, row.y, 14)
        price = constructing.price(state, hand.seat, kind)
        x = row.right - 3
        for material in [
            good for good, n in price.items() if good != MONEY for _ in range(min(n, 3))
        ]:
            art.resource(layer, material, x - 6, row.y, 10)
            x -= 12
        layer.text(
            f"{price[MONEY]}{'*' * (entry.basis == 'stand-in')}",
            x - 1,
            row.y,
            p.SMALL,
            p.GOLD,
            align="right",
        )
        layer.text(
            entry.name,
            row.left + 25,
            row.y,
            p.SMALL,
            p.TEXT if lit else p.MUTED,
            align="left",
            room=x - row.left - 38,
        )
        scene.spot(row, target, tip=f"{entry.name}.{words.building_type(state, entry)}", lit=lit)
