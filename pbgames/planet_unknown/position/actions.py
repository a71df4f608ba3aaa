"""Everything that a player, or chance, can do. Each `form` is the text to type."""

from pbgames.core.play.actions import Action
from pbgames.planet_unknown.components.grid import Square, SquareSet
from pbgames.planet_unknown.components.terrain import Track
from pbgames.planet_unknown.components.tiles import Place as Place
from pbgames.planet_unknown.components.tiles import Tile


class Turn(Action, frozen=True):
    form = "station {position}"
    position: int


class Take(Action, frozen=True):
    """A tile that fits nowhere, for its resources alone."""

    form = "take {tile}"
    tile: Tile


class Advance(Action, frozen=True):
    """For a tile's resource, or for the civ card with this number."""

    form = "advance {track}[ with card {card}]"
    track: Track
    card: int = 0


class UseEnergy(Action, frozen=True):
    form = "energy {track}"
    track: Track


class Boost(Action, frozen=True):
    form = "boost {track}"
    track: Track


class Patch(Action, frozen=True):
    form = "patch {square}"
    square: Square

    @property
    def squares(self) -> SquareSet:
        """As a placement has, so that one ban serves for both."""
        return SquareSet([self.square])


class StorePatch(Action, frozen=True):
    form = "store patch"


class Deploy(Action, frozen=True):
    form = "deploy {square}"
    square: Square


class Move(Action, frozen=True):
    form = "move {origin} {target}"
    origin: Square
    target: Square


class Teleport(Action, frozen=True):
    form = "teleport {origin} {target}"
    origin: Square
    target: Square


class Regress(Action, frozen=True):
    form = "regress {track}"
    track: Track


class Use(Action, frozen=True):
    """A tech, by its name in the pack."""

    form = "use {tech}[ on {on}]"
    tech: str
    on: str = ""


class Choose(Action, frozen=True):
    """The answer to a question: a word, a track, or a space such as civ3."""

    form = "choose {option}"
    option: str


class Land(Action, frozen=True):
    form = "land {square}"
    square: Square


class KeepObjective(Action, frozen=True):
    form = "keep objective {card}"
    card: int


class DiscardObjective(Action, frozen=True):
    form = "discard objective {card}"
    card: int


class Keep(Action, frozen=True):
    form = "keep {card}"
    card: int


class Collect(Action, frozen=True):
    form = "collect {square}"
    square: Square


class Jump(Action, frozen=True):
    form = "jump {origin} {target}"
    origin: Square
    target: Square


class Destroy(Action, frozen=True):
    form = "destroy {square}"
    square: Square


class Clear(Action, frozen=True):
    """A row by its number, or a column by its letter."""

    form = "clear {line}"
    line: str


class Done(Action, frozen=True):
    form = "done"


class Offset(Action, frozen=True):
    form = "offset {steps}[ position {position}]"
    steps: int
    position: int = 0


class Reveal(Action, frozen=True):
    form = "reveal {tile}"
    tile: Tile


class DealCiv(Action, frozen=True):
    form = "deal civ {card}"
    card: int


class DealObjective(Action, frozen=True):
    form = "deal objective {card}"
    card: int


class DealEvent(Action, frozen=True):
    form = "deal event {card}"
    card: int


KINDS = (
    *(Teleport, Regress, Use, Choose, Land, KeepObjective, DiscardObjective, DealEvent),
    *(Turn, Place, Take, Advance, UseEnergy, Boost, Patch, StorePatch, Deploy, Move, Keep),
    *(Collect, Jump, Destroy, Clear, Done, Offset, Reveal, DealCiv, DealObjective),
)
