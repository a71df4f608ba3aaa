"""The one-page reference."""

from pbgames.core.exercises import Topic
from pbgames.planet_unknown import solo
from pbgames.planet_unknown.game import TWO_PLAYER_OBJECTIVES, PlanetUnknown

_MOST_TECH_LISTS = 2  # More would run over the page.


def reference(game: PlanetUnknown) -> list[Topic]:
    def rules(*ids: str) -> list[str]:
        found = [game.rules[id] for id in dict.fromkeys(ids)]
        return [f"{r.title}{' †' * (r.basis in ('ruling', 'stand-in'))}: {r.text}" for r in found]

    medals, firms = game.pack.medals, list(dict.fromkeys(game.corporations))
    win = f"reach {solo.target(game)} medals" if game.solo else "have the most medals"
    turned = "turns one depot by itself" if game.clockwork else "is turned freely by the commander"
    event = ["Event: reveal the next card, and all follow it."] * bool(game.event_deck.size)
    own = [ability.rule for board in game.planets for ability in board.abilities]
    own += [ability.rule for firm in firms for ability in firm.abilities(())]
    topics = [
        Topic(
            "Goal and set-up",
            [
                f"Win: {win} at the end.",
                "Each player: a planet with lifepods on its marks, and a corporation with its "
                "rovers and five trackers.",
                f"Civ cards: {game.civ_cards_per_rank} of each rank, face down.",
                "Objectives: one between each pair of neighbours. Two players share "
                f"{TWO_PLAYER_OBJECTIVES}.",
            ],
        ),
        Topic(
            "A round",
            [
                f"The station: {turned}.",
                *event,
                "All at once: place one of your depot's two top tiles, and advance its two "
                "resources in either order.",
                "Civ cards: are chosen clockwise from the commander. Then that role passes left.",
            ],
        ),
        Topic(
            "Placing a tile",
            [
                "Where: the first touches the edge; each later one shares a side with an earlier "
                "one. No overlap, no overhang.",
                *rules("tile.orientation", "placement.destroy"),
                "Meteor symbol: put a meteorite on that square.",
            ],
        ),
        Topic(
            "Resources",
            [
                "Civ: at a milestone, keep one card of that rank.",
                "Water: advances only if the tile's water covers ice.",
                "Biomass: at a milestone, place a one-square patch.",
                "Rover: at a milestone, put a rover on your new tile. A number is steps, never "
                "diagonal, for this turn. Rovers collect what they enter.",
                "Tech: at a milestone, that level works at once.",
                "Energy: advances one terrain that touches its joined area.",
                "Synergy: advance any tracker, and claim that space too.",
            ],
        ),
        Topic(
            "The end",
            [
                "Last round: someone can place neither tile, or a depot is emptied"
                + (", or the events run out." if event else "."),
                "If neither fits: take one for its resources. Water needs no ice, and energy "
                "repeats the other.",
            ],
        ),
        Topic(
            "Medals",
            [
                "Rows and columns: as printed, if full and free of meteorites.",
                "Tracks: the highest medal reached on each.",
                f"Collected: {medals.lifepod} a lifepod, and {medals.meteorite_set} for every "
                f"{game.options.meteorites_per_set} meteorites.",
                "Civ cards: as the End Game cards say.",
                f"Objectives: {medals.objective_win} for the better neighbour, or "
                f"{medals.objective_tie} each if level.",
                *[f"Private objectives: {medals.private_objective} each."]
                * bool(game.private_hand),
                "Ties: fewer uncovered squares, then fewer meteorites on the planet.",
            ],
        ),
        Topic("Your boards", rules(*own)),
    ]
    if len(firms) <= _MOST_TECH_LISTS:
        topics += [Topic(f"{f.name}: techs", rules(*(t.rule for t in f.techs))) for f in firms]
    return [topic for topic in topics if topic.lines]
