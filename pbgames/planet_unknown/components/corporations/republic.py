"""Republic: many civ cards, each paid for with a step back on another track."""

from pbgames.planet_unknown.components.abilities import Ability, Power, Small
from pbgames.planet_unknown.components.corporation import Charter


class Republic(Charter, frozen=True, tag="republic"):
    rule = "corporation.republic"


class HeadStart(Ability, frozen=True, tag="head-start"):
    """To drive before placing, the player names the tile first. If not, the movement follows it."""

    rule = "tech.head-start"
    optional = True


class Lobbying(Ability, frozen=True, tag="lobbying"):
    rule = "tech.lobbying"
    borrows_civ_card = True


class Metro(Ability, frozen=True, tag="metro"):
    rule = "tech.metro"
    optional = True


class Mandate(Ability, frozen=True, tag="mandate"):
    rule = "tech.mandate"


class Legacy(Power, frozen=True, tag="legacy"):
    rule = "tech.legacy"
    once = "game"
    cards: Small = 2
