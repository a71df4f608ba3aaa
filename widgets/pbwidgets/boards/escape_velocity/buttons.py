"""The choices that have no place on the board, and how to do the others with the mouse."""

from typing import Any

from pbgames import Action
from pbgames.core.words import count
from pbgames.escape_velocity.components.places import THE
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.rules import deals, launching, trade
from pbwidgets.boards.base import Control, Field, Form
from pbwidgets.boards.escape_velocity.pointing import Pointer

_FREE = (
    "Free actions: click a market to buy or sell, a colony to deliver, "
    "or a shuttle or cube and then where it should go."
)
# How to play each kind of action. Only those that are legal now are hinted at.
_HINTS: dict[type[Action], str] = {
    do.Choose: "Click two of the {five}action cards at the bottom right. "
    "Hover over one to read it.",
    do.Subsidize: "Click a lit space or a waiting colonist to put the subsidy there.",
    do.Survey: "Click a location's name to survey it.",
    do.Take: "Click a face-up card to take it.",
    do.Draw: "Click the deck to draw a card.",
    do.Salvage: "Click the discards to take the top one.",
    do.Refit: "Click a lit drive to change to it.",
    do.Mine: "Click a lit cube in a survey box to take it.",
    do.Build: "Click a card in your hand, then the name of the location to build it at.",
    do.Discard: "Click a card in your hand to pay with it.",
    do.Supply: "Click a cube at the site to pay with it.",
    do.Fly: "Click a lit space to fly the marked shuttle there; a gold one takes a gravity assist. "
    "Hover to see the path. The small numbered rings show where each body will be next.",
    do.Bid: "A bid of 0 passes.",
}
_LAUNCH = (
    "Click a landed shuttle, a waiting colonist and any cubes in the warehouse there, and press "
    "Launch. To start from elsewhere, click an empty shuttle and then a location's name."
)
_ITEMS_A_SIDE = 2


def hint(pointer: Pointer) -> str:
    kinds = set(map(type, pointer.legal))
    five = "" if pointer.state.game.pack.action_cards else "five "
    parts = [text.format(five=five) for kind, text in _HINTS.items() if kind in kinds]
    if any(_claimed_by_name(pointer, a) for a in pointer.legal if isinstance(a, do.Claim)):
        parts.append("To claim an asteroid, click its name.")
    if pointer.doing == "launch":
        parts.append(_LAUNCH)
    elif pointer.has_turn and not pointer.subsidizing:
        parts.append(_FREE)
    if pointer.has_turn and len(pointer.state.players) > 2:
        parts.append("To deal with a rival, click their tab first.")
    return " ".join(parts)


def _claimed_by_name(pointer: Pointer, claim: do.Claim) -> bool:
    """Where a click on its name would survey the asteroid, a button claims it."""
    return do.Survey(claim.asteroid) not in pointer.legal


def controls(pointer: Pointer, shown: int) -> list[Control]:
    state, found = pointer.state, []
    if pointer.doing == "bid":
        bids = tuple((f"${a.dollars}", a) for a in pointer.legal if isinstance(a, do.Bid))
        form = Form("Bid", (Field("bid", "Your sealed bid", bids),), lambda values: values["bid"])
        return [Control("Make a bid", form, "gavel", primary=True), Control("Pass", do.Bid(0))]
    if pointer.doing == "launch" and pointer.shuttle:
        boarding = pointer.picked.thing if pointer.picked.kind == "shuttle" else ""
        for unaided in (False, True):
            launch = do.Launch(pointer.shuttle, boarding, unaided)
            landed = pointer.player.shuttles[pointer.shuttle - 1].surface
            if landed and (not unaided or launch in pointer.legal):
                fuel = launching.quote_for(state, pointer.seat, launch)[0]
                label = f"{'Unaided' if unaided else 'Launch'} for ${fuel}"
                found.append(Control(label, launch, "rocket", "" if unaided else "l", not unaided))
    # While a launch is being made ready, the bar must not wrap and move the board.
    busy = bool(found)
    listed = [a for a in pointer.legal if not busy or isinstance(a, do.SellStock)]
    found += [Control(label, a) for a in listed if (label := _label(pointer, a))]
    if pointer.has_turn and not busy:
        rival = shown if shown != pointer.seat else (shown + 1) % len(state.players)
        found.append(Control("Deal", _deal(pointer, rival)))
    if do.DONE in pointer.legal:
        label = {"move": "Stay put", "extract": "Take none"}.get(pointer.doing, "End turn")
        primary = not any(control.primary for control in found)
        found.append(Control(label, do.DONE, "check", "e", primary))
    return found


def _label(pointer: Pointer, action: Action) -> str:
    state = pointer.state
    match action:
        case do.Accept() | do.Decline():
            return str(action).title()
        case do.Issue(shares):
            return count(shares, "share")
        case do.Recruit(destination):
            return f"Recruit: {destination.title()}"
        case do.License(player):
            return f"Pay {state.names[player - 1][:16]} ${state.game.pack.money.licence}"
        case do.Claim(asteroid) if not _claimed_by_name(pointer, action):
            return f"Claim {THE[asteroid]}"
        case do.Deliver(number):
            return f"Deliver {number}"
        case do.Rebuild(number, location, True) if number == pointer.shuttle:
            return f"Rebuild above {THE[location]}"
        case do.SellStock():
            return f"Sell stock ${trade.stock_price(state, pointer.seat)}"
    return ""


def _deal(pointer: Pointer, rival: int) -> Form:
    state, fields = pointer.state, []
    name = state.names[rival][:16]
    for side, who, giver, taker in (
        ("give", "You give", pointer.seat, rival),
        ("take", f"{name} gives", rival, pointer.seat),
    ):
        player = state.players[giver]
        things = [
            (deals.describe_item(state, i), str(i)) for i in deals.holdings(state, giver, taker)
        ]
        fields += [
            Field(f"{side} money", "$", range(player.cash + 1), who),
            Field(f"{side} stock", "shares", range(player.stock + 1), who),
            *(
                Field(f"{side} {n}", "and", (("nothing", ""), *things), who)
                for n in range(_ITEMS_A_SIDE)
                if things
            ),
        ]

    def build(values: dict[str, Any]) -> Action:
        def terms(side: str) -> do.Terms:
            amounts = [
                do.Item(k, str(n)) for k in ("money", "stock") if (n := values[f"{side} {k}"])
            ]
            words = [values.get(f"{side} {n}") for n in range(_ITEMS_A_SIDE)]
            return do.Terms([*amounts, *(do.Item.read(word) for word in words if word)])

        return do.Offer(terms("give"), rival + 1, terms("take"))

    return Form(f"Offer to {name}", tuple(fields), build)
