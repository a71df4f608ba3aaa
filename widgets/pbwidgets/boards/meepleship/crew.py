"""The Enforcers: a tab for each, and the acting one's actions and cards."""

from collections import Counter
from collections.abc import Collection, Hashable
from html import escape

from pbgames import Action
from pbgames.core.words import count, series
from pbgames.meepleship.components.pack import CARD_NAMES, COLLECTED, Card
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import costs
from pbwidgets import markup
from pbwidgets.boards.base import name_of
from pbwidgets.boards.meepleship import art, words
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Scene

AIM_TELEPORT = Target("aim", "teleport")
_ACTIONS = (
    ("Fight", do.FIGHT, "fight.destroyed"),
    ("Search", do.SEARCH, "search.area"),
    ("Activate", do.ACTIVATE, "activate.room"),
    ("Board", do.BOARD, "board.saucer"),
    ("Discard", do.DISCARD, "set-back.discard"),
)
_CARD_TARGETS: dict[Card, Hashable] = {
    "hyper-action": do.HYPER_ACTION,
    "luck": do.Reroll(),
    "laser": do.LASER,
    "teleport": AIM_TELEPORT,
}


def draw_tabs(scene: Scene, state: Position, frame: Box) -> None:
    layer, game = scene["crew"], state.game
    tabs = zip(state.enforcers, state.scores(), frame.split(4, gap=6), strict=False)
    for seat, (enforcer, score, tab) in enumerate(tabs):
        acting, name = seat == state.seat and state.to_act is not None, state.names[seat]
        layer.box(tab, p.RAISED if acting else p.PANEL, p.SEATS[seat] if acting else None, stroke=2)
        art.pawn(layer, seat, tab.left + 19, tab.y, 26, down=enforcer.probed)
        layer.text(name, tab.left + 38, tab.top + 12.5, align="left", bold=True, room=88)
        if game.timers_each > 1:
            timer = f"timers {len(enforcer.timers)} of {game.timers_each}"
        else:
            timer = "timer set" if enforcer.timers else "timer to set"
        status = "Probed" if enforcer.probed else "on Earth" if enforcer.area == EARTH else timer
        layer.text(status, tab.left + 38, tab.top + 28, p.SMALL, p.MUTED, align="left")
        held = Counter(enforcer.cards)
        held["set-back"] = enforcer.set_backs
        slots = Box(tab.right - 116, tab.top + 3, 78, 34).split(3, 2)
        for (card, copies), slot in zip((+held).items(), slots[::-1], strict=False):
            colour = p.BAD if card == "set-back" else p.TEXT
            art.card_icon(layer, card, slot.left + 6, slot.y, 10, colour)
            layer.text(str(copies), slot.left + 13, slot.y + 0.5, p.SMALL, colour, align="left")
        art.tech(layer, enforcer.tech, tab.right - 20, tab.y, 31)
        lines = [f"{name}: {enforcer.tech} Tech, of {game.options.tech_to_board} needed to Board"]
        lines += [f"{copies} {game.card_names[card]}" for card, copies in (+held).items()]
        scene.spot(tab, tip="\n".join([*lines, f"{count(score, 'point')} so far"]), title=name)


def draw_bar(
    scene: Scene, state: Position, frame: Box, legal: Collection[Action], aiming: bool
) -> None:
    """Every action is always on show, so that trying one brings the rule against it."""
    layer, rules = scene["crew"], state.game.rules
    _draw_actions_left(layer, state, Box(frame.left, frame.top, 84, frame.height))
    actions = Box(frame.left + 88, frame.top, 316, frame.height).split(len(_ACTIONS), gap=4)
    for (label, action, rule), chip in zip(_ACTIONS, actions, strict=True):
        lit = action in legal
        layer.text(label, chip.x, chip.y + 0.5, 12, _chip(layer, chip, lit), bold=True)
        # Down here a tip would cover a caption, so the odds go in the tip.
        tip = f"{_outlook(state, action)}\n\n{rules[rule].text}" if lit else rules[rule].text
        scene.spot(chip, action, tip=tip, lit=lit, title=name_of(state, action))
    cards = Box(frame.left + 414, frame.top, frame.width - 414, frame.height)
    for card, chip in zip(COLLECTED, cards.split(len(COLLECTED), gap=4), strict=True):
        target, copies = _CARD_TARGETS[card], state.enforcer.cards.count(card)
        teleport = card == "teleport"
        lit = any(isinstance(a, do.Teleport) for a in legal) if teleport else target in legal
        colour = _chip(layer, chip, lit, picked=teleport and aiming, radius=3)
        art.card_icon(layer, card, chip.left + 10, chip.y, 11, colour)
        label = CARD_NAMES[card].split()[0].removesuffix("-Action")
        layer.text(label, chip.left + 19, chip.y + 0.5, p.SMALL, colour, align="left", bold=True)
        if copies:
            layer.stamp("disc", chip.right - 5, chip.top + 1, 14, p.PAPER, p.INK)
            layer.text(str(copies), chip.right - 5, chip.top + 1.5, 10, p.INK, bold=True)
        scene.spot(chip, target, tip=rules[f"card.{card}"].text, lit=lit, title=CARD_NAMES[card])


def _outlook(state: Position, action: Action) -> str:
    if action == do.FIGHT:
        return f"{words.fight_odds(state)}."
    if action == do.BOARD:
        return f"{words.board_odds(state)}."
    if action == do.SEARCH:
        pile = state.deck if any(state.deck.values()) else state.discards
        names = state.game.card_names
        shares = {card: words.percent(n / sum(pile.values())) for card, n in pile.items() if n}
        return series(f"{names[card]} {share}" for card, share in shares.items()) + "."
    return f"Takes {count(costs.cost(state, action), 'action')}."


def _chip(layer: Layer, box: Box, lit: bool, *, picked: bool = False, radius: float = 13) -> str:
    """Returns the colour for its lettering."""
    fill = p.LIT if picked else p.RAISED if lit else p.PANEL
    layer.box(box, fill, p.LIT if lit else None, stroke=2, radius=radius)
    return p.INK if picked else p.TEXT if lit else p.mix(p.MUTED, p.PANEL, 0.25)


def _draw_actions_left(layer: Layer, state: Position, box: Box) -> None:
    if state.to_act is None:
        return
    art.pawn(layer, state.seat, box.left + 9, box.y, 20)
    left = "no limit" if state.actions is None else count(state.actions, "action")
    layer.text(left, box.left + 22, box.y + 0.5, 12.5, align="left", bold=True)


def standing(state: Position, seat: int) -> str:
    enforcer, titles = state.enforcers[seat], state.game.ship.titles
    timers = series(titles[room] for room in enforcer.timers)
    return (
        f"{'On' if enforcer.area == EARTH else 'In'} {titles[enforcer.area]}, with "
        f"{enforcer.tech} Tech and {count(enforcer.set_backs, 'Set-Back')}. "
        f"{f'Has set a timer in {timers}.' if timers else 'Has set no timer.'}"
    )


def panel(state: Position, seat: int) -> str:
    game, enforcer = state.game, state.enforcers[seat]
    points, new = game.points, game.pack.new_cards
    cards = (
        markup.card(
            "Collected card" if copies == 1 else f"{copies} collected cards",
            game.card_names[card],
            new[card].text if card in new else game.rules[f"card.{card}"].text,
            f"{count(points[card], 'point')} if unspent",
        )
        for card, copies in Counter(enforcer.cards).items()
    )
    return f'<p>{escape(standing(state, seat))}</p><div class="pb-cards">{"".join(cards)}</div>'
