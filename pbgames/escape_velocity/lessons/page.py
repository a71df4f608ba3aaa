"""The one-page reference."""

from collections.abc import Iterator

from pbgames.authoring import Entry, series
from pbgames.core.teaching.exercises import Topic
from pbgames.escape_velocity.components.box import Box


def reference(game: Box) -> list[Topic]:
    pack, options = game.pack, game.options
    money, counts = pack.money, pack.counts
    evs = series(f"{name.title()} {entry.ev}" for name, entry in pack.destinations.items())
    cards = ("five", "six†", "seven†", "eight†")[len(pack.action_cards)]
    track = [pack.drives[key] for key in game.drives]
    drives = series(f"{drive.name} {drive.move}{_mark(drive)}" for drive in track)
    limits = {
        "move.sail": [drive.name for drive in track if drive.slow_beyond_mars],
        "move.fusion": [drive.name for drive in track if drive.earth_gap],
    }
    parts = {
        "the map": [pack.orbits],
        "prices and EVs": pack.destinations.values(),
        "the order of the drives": [pack.track],
        "equipment": pack.equipment.values(),
        "companies": pack.companies.values(),
        "the sums of money": [money],
        "the numbers of pieces": [counts],
    }
    ours = series(part for part, entries in parts.items() if _mark(*entries))

    def rule(term: str, id: str) -> str:
        return f"{term}†: {game.rules[id].text}"

    switches = {
        "variant.bid": options.bid_turn_order,
        "variant.ipo": options.ipo,
        "variant.juno": options.juno,
        "variant.colonist": options.influence_colonist,
    }
    ideas = [rule(game.rules[id].title, id) for id, is_on in switches.items() if is_on]
    added = [*_action_cards(game), *_equipment(game)]
    return [
        Topic(
            "Goal and set-up",
            [
                f"Win: be richest in cash, shares (${money.stock_worth} each) and equipment "
                f"(${money.mortgage} for each card in play†). A tie is shared†.",
                f"The end: finish the round† in which {game.colonies_to_end} colonies are complete "
                f"or {counts.markets_to_end} markets are full.",
                f"Each player: a company with its cash, {counts.stock} shares, {counts.shuttles} "
                f"shuttles on Earth, a claim token and the {cards} action cards.",
                f"The board: {counts.first_colonists} colonists on Earth, {counts.first_cubes} "
                f"cubes in each survey box (Earth's too†), {counts.face_up_cards} equipment cards, "
                f"{counts.planet_cards} planet cards face up†, and a subsidy fund of "
                f"${money.subsidy}†.",
                rule("The planets", "setup.planets"),
            ],
        ),
        Topic(
            "A round: pick two cards in secret",
            [
                "Play them by number. Players with the same card go in turn order, as it then "
                f"stands†. All {cards} come back each round†.",
                f"1 Influence: take ${options.influence_income}. Put a ${money.subsidy} subsidy "
                "from the fund on a waiting colonist or an empty† colony or market space. Go to "
                "the front of the order; if already there, you may claim an asteroid.",
                f"2 Survey & Mine: draw {counts.survey_draws} cubes for any survey box but "
                "Earth's; one of the local colour goes to Earth's†. Then mine up to "
                f"{counts.mines} cubes anywhere†, ${money.mine} each, into your warehouse there "
                f"(limit {options.warehouse_limit}, at all times†).",
                "3 Research: take a face-up card. Then you may draw one, take the top discard, or "
                "move one space along the drive track.",
                "4 Build: discard cards equal to the level, less one for each of yours in play "
                f"with that symbol, and one for each rival† with it whom you pay ${money.licence}; "
                "at least one†. Pay any cubes† from the site; an orbital's from orbit.",
                f"5 Launch: any landed shuttles, each with 1 to {options.cargo_limit} cargo, of "
                "which one may be a colonist from Earth, who pays the colony's leftmost open† "
                f"ticket on lift-off†. Fuel is EV times cargo, at least ${money.least_fuel}. Each "
                "kind of equipment, by name†, works once a turn, whoever owns it.",
                f"EV{_mark(*pack.destinations.values())}: {evs}.",
            ],
        ),
        Topic(
            "Free actions, on either turn†",
            [
                f"Deliver: a colonist on or above their destination pays ${options.delivery_fee}. "
                "Earth's orbit serves the Moon†, and any asteroid the Belt†.",
                "Sell: a cube at the market of its colour, for the dearest empty space†.",
                "Buy: once a turn†, a market's cheapest cube†, into your warehouse there. Selling "
                "it back earns no bonus†.",
                "Unload: free, from orbit. So is landing†, or leaving cubes in orbit†.",
                f"Rebuild an empty shuttle: ${money.shuttle} on Earth or at your factory†, "
                f"${money.remote_shuttle} elsewhere.",
                f"Sell a share: ${money.stock_sale}.",
                "Claim: one asteroid a game, where you have landed, sold or delivered. Then no "
                "rival trades there. Mining, buying, storing† and building† there need your claim.",
                "Deal: on your turn†, swap money, shares, cubes, colonists or equipment. Goods "
                "stay put.",
            ],
        ),
        Topic(
            "System Update",
            [
                "Planets: each moves one space counter-clockwise, as do the asteroids†. Shuttles "
                "in orbit go along, or stay behind.",
                f"Shuttles: each moves in any direction†, in turn order. Steps: {drives}.",
                rule("Gravity assist", "move.assist"),
                *(rule(series(names), id) for id, names in limits.items() if names),
                "Production: at each planet card, the market loses its cheapest† cube and "
                "equipment runs, once a round†. Draw new planet cards.",
                f"Upkeep: {counts.new_colonists} new colonists, {counts.face_up_cards} new face-up "
                f"cards, and ${money.subsidy} to the subsidy fund.",
            ],
        ),
        *([Topic("Optional rules", ideas)] if ideas else []),
        *([Topic("Cards that are not as in the book", added)] if added else []),
        Topic(
            "Easily forgotten",
            [
                "Aim at where a planet will be, not where it is.",
                "You arrive after all turns, so you sell and deliver in the next round.",
                "Cubes, and cards in hand†, are worth nothing at the end.",
                *([f"Stand-ins†: {ours}. Use those in your box."] if ours else []),
            ],
        ),
    ]


def _action_cards(game: Box) -> Iterator[str]:
    for card, name in game.action_cards.items():
        text = game._in_force.added_text("action card", card)
        if new := game.pack.action_cards.get(card):
            when = f"before {game.action_cards[new.before]}" if new.before else "after the others"
            yield f"{name}†: an action card, played {when}. {text}".strip()
        elif text:
            yield f"{name}†: {text}"


def _equipment(game: Box) -> Iterator[str]:
    for key, design in game.pack.equipment.items():
        if design.basis == "mod":
            yield f"{design.name}†: equipment of level {design.level}. {game.text_of(key)}".strip()


def _mark(*entries: Entry) -> str:
    return "†" if any(entry.basis in ("ruling", "stand-in") for entry in entries) else ""
