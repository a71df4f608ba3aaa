"""The real games, each with one fault, and the kind and subject of the finding that should lead."""

import pbgames


def _changed(game, *changes):
    parts = pbgames.edit_pack(game)
    for *path, key, value in changes:
        table = parts
        for name in path:
            table = table[name]
        table[key] = value
    return game.variant(pack=parts)


def strong_civ_card(card="7"):
    game = _changed(pbgames.load("planet-unknown"), ("civ_cards", card, "medals", 15))
    return game, "strong component", f"{game.pack.civ_cards[int(card)].name} ({card})"


def strong_late_civ_card():
    return strong_civ_card("20")


def rich_company():
    game = pbgames.load("escape-velocity", players=3)
    return _changed(game, ("companies", "brazil", "cash", 150)), "company", "Brazil"


def strong_building():
    game = pbgames.load("living-planet")
    planted = _changed(game, ("buildings", "trading-office", "points", 25))
    return planted, "strong component", "Trading Office"


def strong_search_card():
    mod = pbgames.Mod("relics")
    relic = mod.component("search card", "relic", copies=2, kept=True, text="A relic.")

    @relic.score
    def relics(state, seat):
        """A relic scores 30."""
        return 30

    return pbgames.load("meepleship", mods=[mod]), "strong component", "Relic"


def money_loop():
    mod = pbgames.Mod("laundry")

    @mod.action("launder")
    def launder(state, seat):
        """Gain $2."""
        state.gain(seat, 2)

    return pbgames.load("escape-velocity", mods=[mod]), "loop", "launder"


def two_step_loop():
    """No bot finds it, since its first step is a loss."""
    mod = pbgames.Mod("futures")
    mod.field("futures", 0, each_seat=True)

    @mod.action("invest", cost={"dollars": 2})
    def invest(state, seat):
        """Pay $2 for a future."""
        state.gain(seat, 1, "futures")

    @mod.action("redeem", cost={"futures": 1})
    def redeem(state, seat):
        """Sell a future for $3."""
        state.gain(seat, 3, "dollars")

    return pbgames.load("escape-velocity", mods=[mod]), "loop", "invest, redeem"


EVERY = (
    *(strong_civ_card, strong_late_civ_card, rich_company, strong_building, strong_search_card),
    *(money_loop, two_step_loop),
)
