"""The choices that have no place on the board."""

from typing import Any

from pbgames import Action
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.rules import deals, launching
from pbwidgets.boards.base import Control, Field, Form, move_button
from pbwidgets.boards.escape_velocity.pointing import Pointer

_ITEMS_A_SIDE = 2


def controls(pointer: Pointer, shown: int) -> list[Control]:
    state = pointer.state
    if pointer.doing == "bid":
        bids = tuple((f"${a.dollars}", a) for a in pointer.legal if isinstance(a, do.Bid))
        form = Form("Bid", (Field("bid", "Your sealed bid", bids),), lambda values: values["bid"])
        return [Control("Make a bid", form, "gavel", primary=True), move_button(state, do.Bid(0))]
    if pointer.launches:
        # This button is long. With the free actions too, the bar would wrap and move the board.
        launch = pointer.launches[0]
        fuel = launching.quote_for(state, pointer.seat, launch)[0]
        found = [move_button(state, launch, key="l", primary=True, note=f"${fuel}")]
    else:
        found = _others(pointer)
        if pointer.has_turn:
            rival = shown if shown != pointer.seat else (shown + 1) % len(state.players)
            found.append(Control("Deal", _deal(pointer, rival)))
    if do.DONE in pointer.legal:
        found.append(move_button(state, do.DONE, "check", "e", primary=not pointer.launches))
    return found


def _others(pointer: Pointer) -> list[Control]:
    state, found = pointer.state, []
    # Any further delivery gets its button in turn, and can be made on the board meanwhile.
    delivery = next((action for action in pointer.legal if isinstance(action, do.Deliver)), None)
    for action in pointer.legal:
        match action:
            case do.Accept() | do.Decline() | do.Issue():
                found.append(move_button(state, action))
            case do.Deliver() if action == delivery:
                found.append(move_button(state, action))
            case do.License():
                found.append(move_button(state, action, note=f"${state.game.pack.money.licence}"))
            case do.Claim(asteroid) if do.Survey(asteroid) in pointer.legal:
                found.append(move_button(state, action))  # A click on its name would survey it.
            case do.Rebuild(number, _, True) if number == pointer.shuttle:
                found.append(move_button(state, action))
    return found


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
                Field(f"{side} {n}", "also" if n else "and", (("nothing", ""), *things), who)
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
