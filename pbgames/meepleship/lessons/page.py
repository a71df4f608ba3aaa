"""The one-page reference."""

from pbgames.core.exercises import Topic
from pbgames.meepleship.game import Meepleship


def reference(game: Meepleship) -> list[Topic]:
    pack, options = game.pack, game.options
    costs, tech, fines, track = pack.costs, pack.tech, pack.penalties, pack.invasion

    def rules(*ids: str) -> list[str]:
        return [f"{game.rules[id].title}: {game.rules[id].text.split(' Our ')[0]}" for id in ids]

    return [
        Topic(
            "Goal and set-up",
            [
                f"Win: everyone sets a timer; then someone with {options.tech_to_board} Tech "
                "Boards a Saucer and clears Earth.",
                f"Lose: {options.earth_limit} invaders reach Earth before anyone has landed.",
                f"Set up: all start in the Cooler with {tech.start} Tech. Lay Tech on the areas "
                "that show it, and shuffle the deck.",
            ],
        ),
        Topic(
            f"Your turn: {options.actions_per_turn} actions",
            [
                f"Move ({costs.move}): to a joined area. A lock costs {tech.lock} Tech. An "
                f"elevator holds one. Leaving anti-gravity takes {costs.leave_anti_gravity} "
                "actions.",
                f"Fight ({costs.fight}): the only action while Meeples share your area.",
                f"Search ({costs.search}): draw a card, in a clear area with the symbol.",
                f"Activate ({costs.activate}): your own timer, in a clear Named Room that has "
                "none. Not the Cooler.",
                f"Board ({costs.board}): from a clear Invasion Bay, once every timer is set.",
                f"Discard a Set-Back ({costs.discard}): or give up this turn's Fight bonus "
                "instead.",
            ],
        ),
        Topic(
            "The die",
            [
                "Meeple Roll: on entering an area with the symbol, add its number and 10 for each "
                "Set-Back. Each 10 brings a Meeple.",
                f"Fight: add {options.fight_bonus}, except in anti-gravity. Each 10 destroys a "
                f"Meeple. The last one earns {tech.clear} Tech.",
                f"00 in a Fight: Slaughter. All are destroyed, for {tech.slaughter} Tech.",
                f"10 in a Fight: Probed. Your turn ends and Mars gains {fines.probed}. Begin the "
                "next with a Meeple Roll.",
            ],
        ),
        Topic(
            "The invasion",
            [
                f"A turn ends among Meeples: Mars gains {fines.area}, or {fines.named_room} in a "
                "Named Room.",
                f"A turn ends on Earth: lose {fines.earth_tech} Tech; Earth gains "
                f"{fines.earth_meeples} and Mars {fines.earth_mars}.",
                f"Mars reaches {track.mars}: Red Alert. One goes to each alert symbol, and one to "
                "a Saucer.",
                f"All {track.saucers} Saucers fill: {track.saucers + track.reinforcements} Meeples "
                "go to Earth.",
            ],
        ),
        Topic(
            "Cards",
            rules(
                "search.spaceship", "card.hyper-action", "card.luck", "card.laser", "card.teleport"
            ),
        ),
        Topic("The hero", rules("score.hero", "score.tech", "score.cards", "score.set-backs")),
    ]
