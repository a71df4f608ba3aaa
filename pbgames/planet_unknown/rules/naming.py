"""What a player calls each move."""

from pbgames.authoring import Action
from pbgames.planet_unknown.components.grid import NAMES
from pbgames.planet_unknown.components.station import turn_in_words
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position.effects import PickObjective, Question, first_urgent
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules.resolvers import options_for

_TURNED = {90: ", turned right", 180: ", turned upside down", 270: ", turned left"}


def move_name(state: Position, action: Action) -> str | None:
    if isinstance(action, do.Place):
        how = ", flipped" * action.flipped + _TURNED.get(action.degrees, "")
        return f"Place {action.tile.title} at {NAMES.get(action.square)}{how}"
    return _on_planet(state, action) or _with_cards(state, action) or _other(state, action)


def _on_planet(state: Position, action: Action) -> str | None:
    match action:
        case do.Patch(square):
            return f"Place a patch at {square}"
        case do.Deploy(square):
            return f"Deploy a rover at {square}"
        case do.Move(origin, target):
            return f"Drive the rover from {origin} to {target}"
        case do.Jump(origin, target):
            return f"Jump the rover from {origin} to {target}"
        case do.Teleport(origin, target):
            return f"Teleport the rover from {origin} to {target}"
        case do.Land(square):
            return f"Land the meteorite at {square}"
        case do.Collect(square) | do.Destroy(square):
            pieces = [getattr(e, "piece", "piece") for e in state.pool if e.concerns(action)]
            return f"{action.verb.capitalize()} the {[*pieces, 'piece'][0]} at {square}"
        case do.Clear(line):
            return f"Clear {'row' if line.isdigit() else 'column'} {line.upper()}"
    return None


def _with_cards(state: Position, action: Action) -> str | None:
    pack = state.game.pack
    match action:
        case do.Keep(card):
            return f"Keep {_civ_card(state, card)}"
        case do.DealCiv(card):
            return f"Deal {_civ_card(state, card)}"
        case do.Advance(track, card) if card:
            return f"Advance {track} with {_civ_card(state, card)}"
        case do.KeepObjective(card) | do.DiscardObjective(card) if card in pack.objectives:
            choice, objective = first_urgent(state.pool), pack.objectives[card]
            shared = isinstance(choice, PickObjective) and choice.picked == "shared"
            verb = "Keep" if isinstance(action, do.KeepObjective) else "Discard"
            return f"{verb} the objective {(objective if shared else objective.private).name}"
        case do.DealObjective(card) if card in pack.objectives:
            return f"Deal the objective {pack.objectives[card].name}"
    return None


def _other(state: Position, action: Action) -> str | None:
    match action:
        case do.Turn(position) if position == state.station.position:
            return "Leave the station as it is"
        case do.Turn(position):
            return f"Turn the station {turn_in_words(state.station.position, position)}"
        case do.Take(tile):
            return f"Take {tile.title} for its resources"
        case do.Reveal(tile):
            return f"Turn up {tile.title}" + (", with a meteor" if tile.meteor else "")
        case do.Advance(track) | do.Boost(track) | do.Regress(track):
            return f"{action.verb.capitalize()} {track}"
        case do.UseEnergy(track):
            return f"Use energy to advance {track}"
        case do.StorePatch():
            return "Store the patch"
        case do.Use():
            return _use(state, action)
        case do.Choose("decline"):
            return "Decline the meteorite"
        case do.Choose(option) if isinstance(question := first_urgent(state.pool), Question):
            return options_for(state, question).get(option)
        case do.Done():
            return "End turn"
    return None


def _civ_card(state: Position, number: int) -> str:
    """Some cards have a copy in each rank."""
    cards = state.game.pack.civ_cards
    if (card := cards.get(number)) is None:
        return f"card {number}"
    ranks = [other.rank for other in cards.values() if other.name == card.name]
    if ranks.count(card.rank) > 1:
        return f"{card.name} (card {number})"
    return f"{card.name} (rank {card.rank})" if len(ranks) > 1 else card.name


def _use(state: Position, action: do.Use) -> str | None:
    techs = {tech.tag: tech for tech in state.player.corporation.techs}
    if action.tech not in techs:
        return None
    name = f"Use {state.game.rules[techs[action.tech].rule].title}"
    for tile in state.tiles(state.seat):
        if tile.name.casefold() == action.on:
            return f"{name} on {tile.title}"
    return f"{name} at {action.on.upper()}" if action.on else name


def with_tiles_named(state: Position, text: str) -> str:
    """For a mod's action, which spells a tile of the station by its id."""
    shown = [tile for stack in state.station.stacks for tile in stack.top]
    titles = [tile.title for tile in shown]

    def title(tile: Tile) -> str:
        return tile.title + f" of shape {tile.shape}" * (titles.count(tile.title) > 1)

    tiles = {tile.name.casefold(): tile for tile in shown}
    words = ((word, tiles.get(word.casefold())) for word in text.split())
    return " ".join(title(tile) if tile else word for word, tile in words)
