"""The one-page reference."""

import re

from pbgames.core.rulebook.rules import Rule
from pbgames.core.teaching.exercises import Topic
from pbgames.core.words import capital
from pbgames.planet_unknown.components.box import Box
from pbgames.planet_unknown.rules import solo

_MOST_TECH_LISTS = 2  # More would run over the page.
_OURS = ("ruling", "stand-in")


def reference(game: Box) -> list[Topic]:
    def rules(*ids: str) -> list[str]:
        return [_marked(game.rules[id]) for id in dict.fromkeys(ids)]

    medals, firms = game.pack.medals, list(dict.fromkeys(game.corporations))
    win = f"reach {solo.target(game)} medals" if game.solo else "have the most medals"
    turned = "turns one depot by itself" if game.clockwork else "is turned freely by the commander"
    events = game.event_deck.size
    event = [f"Event: reveal the next of the {events} cards, and all follow it."] if events else []
    cards = []
    if game.rivals:
        cards.append(
            f"Objectives: {medals.objective_win} for the better neighbour, or "
            f"{medals.objective_tie} each if level."
        )
    if game.scores_private:
        cards.append(f"Private objectives: {medals.private_objective} each.")
    topics = [
        Topic(
            "Goal and set-up",
            [
                f"Win: {win} at the end.",
                "Each player: a planet with lifepods on its marks, and a corporation with its "
                "rovers and five trackers.",
                f"Civ cards: {game.civ_cards_per_rank} of each rank, face down.",
                *_objectives_dealt(game),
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
                "diagonal, for this turn (not kept for a civ card†). Rovers collect what they "
                "enter.",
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
                *cards,
                "Ties: fewer uncovered squares, then fewer meteorites on the planet. Then the "
                "win is shared.†",
            ],
        ),
        Topic("Your boards", _board_lines(game)),
        Topic("Civ cards that are not in the book", _card_lines(game)),
    ]
    if len(firms) <= _MOST_TECH_LISTS:
        topics += [Topic(f"{f.name}: techs", rules(*(t.rule for t in f.techs))) for f in firms]
    return [topic for topic in topics if topic.lines]


def _objectives_dealt(game: Box) -> list[str]:
    lines = []
    if game.rivals:
        pairs = len(game.rivals)
        where = "shared by both" if game.options.players == 2 else "one between each two neighbours"
        lines.append(f"Objectives: {pairs} face up, {where}.")
    if game.private_hand:
        choice = "discard one" if game.solo else "keep one"
        lines.append(f"Private objectives: draw {game.private_hand}, and {choice}.")
    return lines


def _board_lines(game: Box) -> list[str]:
    """Each board's own rule, under the board's name."""
    pack = game.pack
    planets = [(pack.planets[board.id], board.abilities) for board in game.planets]
    firms = [(pack.corporations[firm.id], firm.abilities(())) for firm in game.corporations]
    lines = [
        _marked(game.rules[ability.rule], entry.name + _dagger(entry.basis))
        for entry, abilities in planets + firms
        for ability in abilities
    ]
    return list(dict.fromkeys(lines))


def _card_lines(game: Box) -> list[str]:
    return [
        f"{card.name}: Rank {card.rank}, {'End Game' if card.end_game else 'Immediate'}. "
        + game.card_text(number)
        for number, card in game.pack.civ_cards.items()
        if card.basis == "mod"
    ]


def _marked(rule: Rule, heading: str = "") -> str:
    printed, *ours = re.split(" Our (?:ruling|stand-in): ", rule.text)
    text = " ".join([printed, *(f"{capital(clause)}†" for clause in ours)])
    return f"{heading or rule.title}{_dagger(rule.basis)}: {text}"


def _dagger(basis: str) -> str:
    return " (mod)" if basis == "mod" else " †" if basis in _OURS else ""
