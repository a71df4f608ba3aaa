"""The one-page reference."""

from pbgames.core.exercises import Topic
from pbgames.core.words import series
from pbgames.escape_velocity.game import EscapeVelocity


def reference(game: EscapeVelocity) -> list[Topic]:
    pack, options = game.pack, game.options
    money, counts = pack.money, pack.counts
    evs = series(f"{name.title()} {entry.ev}" for name, entry in pack.destinations.items())
    drives = series(f"{pack.drives[key].name} {drive.move}" for key, drive in game.drives.items())

    def rule(term: str, id: str) -> str:
        ours = game.rules[id].basis in ("ruling", "stand-in")
        return f"{term}{'†' * ours}: {game.rules[id].text}"

    return [
        Topic(
            "Goal and set-up",
            [
                f"Win: be richest in cash, shares (${money.stock_worth} each) and equipment in "
                f"play (${money.mortgage} each).",
                f"The end: finish the round in which {game.colonies_to_end} colonies are complete "
                f"or {counts.markets_to_end} markets are full.",
                f"Each player: a company with its cash, {counts.stock} shares, {counts.shuttles} "
                "shuttles, a claim token and the five action cards.",
                f"The board: {counts.first_colonists} colonists on Earth, {counts.first_cubes} "
                f"cubes in each survey box, {counts.face_up_cards} equipment cards and "
                f"{counts.planet_cards} planet cards face up.",
                rule("The planets", "setup.planets"),
            ],
        ),
        Topic(
            "A round: pick two cards in secret",
            [
                "Play them by number. Players with the same card go in turn order.",
                f"1 Influence: take ${options.influence_income}. Put a ${money.subsidy} subsidy "
                "from the fund on a waiting colonist or an empty colony or market space. Go to the "
                "front of the order; if already there, you may claim an asteroid.",
                f"2 Survey & Mine: draw {counts.survey_draws} cubes for any survey box but "
                "Earth's; one of the local colour goes to Earth's†. Then mine up to "
                f"{counts.mines} cubes anywhere, ${money.mine} each, into your warehouse there "
                f"(limit {options.warehouse_limit}).",
                "3 Research: take a face-up card. Then draw one, take the top discard, or move one "
                "space along the drive track.",
                "4 Build: discard cards equal to the level, less one for each of yours in play "
                f"with that symbol, and one for each rival with it whom you pay ${money.licence}; "
                "at least one†. Pay any cubes from the site; an orbital's from its planet's orbit.",
                f"5 Launch: any landed shuttles, each with 1 to {options.cargo_limit} cargo, of "
                "which one may be a colonist from Earth, who pays the colony's leftmost open "
                f"ticket. Fuel is EV times cargo, at least ${money.least_fuel}.",
                f"EV†: {evs}.",
            ],
        ),
        Topic(
            "Free actions, on either turn",
            [
                f"Deliver: a colonist on or above their destination pays ${options.delivery_fee}. "
                "Earth's orbit serves the Moon.",
                "Sell: a cube at the market of its colour, for the dearest empty space.",
                "Buy: once a turn, a market's cheapest cube, into your warehouse there.",
                "Unload or land†: free, from orbit. Cubes may also be left in orbit.",
                f"Rebuild an empty shuttle†: ${money.shuttle} on Earth or at your factory, "
                f"${money.remote_shuttle} elsewhere.",
                f"Sell a share: ${money.stock_sale}.",
                "Claim: one asteroid a game, where you have landed, sold or delivered. Only its "
                "owner mines, buys, stores or builds there†.",
                "Deal: swap money, shares, cubes, colonists or equipment. Goods stay put.",
            ],
        ),
        Topic(
            "System Update",
            [
                "Planets: each body moves one space counter-clockwise. Shuttles in orbit go "
                "along, or stay behind.",
                f"Shuttles: each moves along the links, in turn order. Steps: {drives}.",
                rule("Gravity assist", "move.assist"),
                rule("Solar Sail", "move.sail"),
                rule("Fusion Rocket", "move.fusion"),
                "Production: at each planet card, the market loses its cheapest cube and "
                "equipment runs. Draw new planet cards.",
                f"Upkeep: {counts.new_colonists} new colonists, {counts.face_up_cards} new face-up "
                f"cards, and ${money.subsidy} to the subsidy fund.",
            ],
        ),
        Topic(
            "Easily forgotten",
            [
                "Aim at where a planet will be, not where it is.",
                "You arrive after all turns, so you sell and deliver in the next round.",
                "Cubes and cards in hand are worth nothing at the end.",
                "Stand-ins†: our map, prices, equipment and companies. Use those in your box.",
            ],
        ),
    ]
