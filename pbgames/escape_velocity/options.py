"""The options of Escape Velocity."""

import dataclasses

from pbgames.authoring import Options, option

_SWITCH = (False, True)


@dataclasses.dataclass(frozen=True, kw_only=True)
class EscapeVelocityOptions(Options):
    players: int = option(2, range(2, 6), "How many play. Five need Juno.", "setup.companies")
    bid_turn_order: bool = option(False, _SWITCH, "Bid for the first turn order.", "variant.bid")
    ipo: bool = option(False, _SWITCH, "Auction stock before round 1.", "variant.ipo")
    juno: bool = option(False, _SWITCH, "Add a fifth asteroid.", "variant.juno")
    influence_colonist: bool = option(
        False, _SWITCH, "Influence may put out a colonist.", "variant.colonist"
    )
    long_game: bool = option(False, _SWITCH, "The ending needs one more colony.", "end.colonies")
    fusion_tow: bool = option(False, _SWITCH, "Fusion may crawl near Earth.", "move.fusion")
    influence_income: int = option(3, range(21), "Dollars for Influence.", "influence.income")
    delivery_fee: int = option(6, range(21), "Dollars for a delivery.", "colonist.deliver")
    cargo_limit: int = option(3, range(1, 6), "Cargo that a shuttle holds.", "launch.capacity")
    warehouse_limit: int = option(6, range(1, 13), "Cubes in a warehouse.", "cargo.warehouse")
    max_rounds: int = option(
        36, range(1, 1001), "Stop an unfinished game after this round.", "end.cap"
    )
