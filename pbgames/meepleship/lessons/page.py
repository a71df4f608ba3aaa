"""The one-page reference."""

from pbgames.authoring import count, series
from pbgames.core.teaching.exercises import Topic
from pbgames.meepleship.components.box import Box
from pbgames.meepleship.components.pack import CARD_NAMES, COLLECTED
from pbgames.meepleship.rules.costs import PRICED


def reference(game: Box) -> list[Topic]:
    return [page(game) for page in (_goal, _turn, _die, _invasion, _cards, _hero)]


def _goal(game: Box) -> Topic:
    pack, options, ship = game.pack, game.options, game.ship
    if options.players == 1:
        win = f"set {count(game.timers_each, 'timer')}; then, with {options.tech_to_board} Tech, "
        win += "Board a Saucer and clear Earth"
    else:
        win = f"everyone sets a timer; then someone with {options.tech_to_board} Tech Boards a "
        win += "Saucer and clears Earth"
    bases = {
        "the ship": [pack.ship.basis, *(area.basis for area in pack.areas.values())],
        "the mix of cards": [pack.deck.basis],
    }
    ours = [part for part, found in bases.items() if "stand-in" in found]
    return Topic(
        "Goal and set-up",
        [
            f"Win: {win}. Landing on an empty Earth wins at once†.",
            f"Lose: waves, added together†, bring {options.earth_limit} invaders to Earth before "
            "anyone has landed.",
            f"Set up: all start in {ship.titles[ship.start]} with {pack.tech.start} Tech. Lay Tech "
            "on the areas that show it, and shuffle the deck.",
            *([f"Stand-ins†: {series(ours)}. Use those in your box."] if ours else []),
        ],
    )


def _turn(game: Box) -> Topic:
    costs, ship, actions = game.pack.costs, game.ship, game.actions_per_turn
    if actions is None:
        length = "unlimited actions, until you stop or are Probed†"
    else:
        length = count(actions, "action") + ("†" if game.options.players == 1 else "")
    dearest = max(costs.leave_anti_gravity, *(getattr(costs, name) for name in PRICED.values()))
    too_dear = actions is not None and dearest > actions
    return Topic(
        f"Your turn: {length}",
        [
            f"Move ({costs.move}): to a joined area. A lock costs {game.pack.tech.lock} Tech, an "
            "elevator's on the way in†; it opens if you are shut off from all Tech†. An elevator "
            f"holds one. Leaving anti-gravity takes {costs.leave_anti_gravity} actions in all†.",
            f"Fight ({costs.fight}): the only action while Meeples share your area.",
            f"Search ({costs.search}): draw a card, in a clear area with the symbol.",
            f"Activate ({costs.activate}): your own timer†, in a clear Named Room that has none. "
            f"Not {ship.titles[ship.start]}.",
            f"Board ({costs.board}): from {ship.titles[ship.bay]}, once it is clear and every "
            "timer is set. You keep your Tech†.",
            f"Discard a Set-Back ({costs.discard}): in a clear area†. Or, before a Fight, give up "
            "this turn's bonus instead, if you have it†.",
            "Stop: at any time, even among Meeples†.",
            *(
                ["An action that costs more than a turn: takes the whole turn†."]
                if too_dear
                else []
            ),
        ],
    )


def _die(game: Box) -> Topic:
    tech = game.pack.tech
    return Topic(
        "The die",
        [
            "Faces: in tens, from 10 to 100†. The 00 is 100.",
            "Meeple Roll: on entering an area with the symbol, add its number and 10 for each "
            "Set-Back. Each 10 brings a Meeple.",
            f"Fight: add {game.options.fight_bonus}, except in anti-gravity. Each 10 destroys a "
            f"Meeple. Whoever destroys the last† earns {tech.clear} Tech.",
            f"00 in a Fight: Slaughter. All are destroyed, for {tech.slaughter} Tech in all†.",
            "10 in a Fight: Probed. None is destroyed†, your turn ends and Mars gains "
            f"{game.pack.penalties.probed}, on top of the turn's penalty†. Begin the next with a "
            "Meeple Roll, except on Earth†.",
        ],
    )


def _invasion(game: Box) -> Topic:
    fines, track = game.pack.penalties, game.pack.invasion
    clock = (
        f"The invasion clock†: Mars gains {game.pack.clock.meeples} after every round, and "
        f"{game.filled_saucers} of the Saucers start filled."
    )
    return Topic(
        "The invasion",
        [
            f"A turn ends among Meeples: in any area†, Mars gains {fines.area}, or "
            f"{fines.named_room} in a Named Room.",
            f"A turn ends on Earth: even the one that you land in†, lose {fines.earth_tech} Tech; "
            f"Earth gains {fines.earth_meeples} and Mars {fines.earth_mars}.",
            f"Mars reaches {track.mars}: Red Alert. One goes to each alert symbol, and one to a "
            "Saucer. Any left over goes to Earth, but is no invader†.",
            f"All {track.saucers} Saucers fill: {track.saucers + track.reinforcements} Meeples go "
            "to Earth.",
            *([clock] if game.options.invasion_clock else []),
        ],
    )


def _cards(game: Box) -> Topic:
    unlimited = game.actions_per_turn is None
    hyper = "keep it for its points†" if unlimited else "discard it for one more action"
    return Topic(
        "Cards",
        [
            "Spaceship: a Meeple takes a Saucer at once. Discard the card†.",
            f"Hyper-Action: {hyper}.",
            "Luck: discard it to roll one of your rolls again, even a natural 10†. The second "
            "roll stands.",
            f"Laser Tech: discard it to destroy {game.pack.cards.laser_meeples} more Meeples in "
            "each Fight for the rest of the turn†. Copies add up†.",
            f"Teleport Tech ({game.pack.costs.teleport}): discard it to enter a joined area, past "
            "any lock, even from anti-gravity†. Meeples left behind cost nothing†. An elevator "
            "must be empty, and a Meeple Roll is made as usual.",
        ],
    )


def _hero(game: Box) -> Topic:
    points = game.pack.cards.points
    cards = series(f"{CARD_NAMES[card]} {points[card]}" for card in COLLECTED)
    return Topic(
        "The hero",
        [
            "The hero: when the team wins, whoever has most points, even if still aboard†. A tie "
            "is shared†.",
            f"Points: 1 for each Tech, and {points['set-back']} for each Set-Back. Unspent† cards: "
            f"{cards}.",
        ],
    )
