"""A pending effect: something that the acting player has still to resolve.

A turn is a pool of these, resolved in any order. They are plain data, so a turn can be saved
half-way through. Each kind has its resolver in `rules/`.
"""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, TypeAlias, Union

import msgspec

from pbgames.authoring import count
from pbgames.core.data.records import Record
from pbgames.core.play.actions import Action
from pbgames.core.words import series
from pbgames.planet_unknown.components.abilities import Small, tagged_kinds
from pbgames.planet_unknown.components.civ_cards import Rank
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.planet import Piece
from pbgames.planet_unknown.components.terrain import TrackName
from pbgames.planet_unknown.components.tiles import Place
from pbgames.planet_unknown.position.actions import (
    Advance,
    Boost,
    Choose,
    Clear,
    Collect,
    Deploy,
    Destroy,
    DiscardObjective,
    Jump,
    Keep,
    KeepObjective,
    Land,
    Patch,
    Regress,
    StorePatch,
    Take,
    Turn,
    UseEnergy,
)
from pbgames.planet_unknown.position.cards import Pile

Claims: TypeAlias = Literal["all", "no-synergy", "nothing"]


class Effect(Record, frozen=True, tag_field="effect", omit_defaults=True, gc=False):
    """A subclass's tag names it in saved positions, so it never changes."""

    answers: ClassVar[tuple[type[Action], ...]] = ()
    urgent: ClassVar[bool] = False  # Nothing else may be done first.
    automatic: ClassVar[bool] = False  # Always possible, and unasked if it is all that is left.
    private: ClassVar[bool] = False  # Choosing shows a secret.
    from_tile: ClassVar[bool] = False  # One of a tile's two resources.

    @property
    def rule(self) -> str:
        raise NotImplementedError

    @property
    def label(self) -> str:
        """A few words that say what to do, as in 'place a patch'."""
        raise NotImplementedError

    def concerns(self, action: Action) -> bool:
        return isinstance(action, self.answers)


class Question(Effect, frozen=True):
    """An effect answered with `choose`. It is urgent, so that two can never be confused."""

    answers = (Choose,)
    urgent = True


class TakeTile(Effect, frozen=True, tag="tile"):
    """The round's tile, or an `extra` one from a civ card. It may be `chosen` already."""

    rule = "tile.take"
    answers = (Place, Take)
    extra: bool = False
    advances: bool = True
    chosen: str = ""

    @property
    def label(self) -> str:
        if self.chosen:
            return "place the chosen tile"
        return "place an extra tile" if self.extra else "place a tile"


class Resource(Effect, frozen=True, tag="resource"):
    """A resource with a track. It is `placed` unless its tile fitted nowhere."""

    rule = "track.advance"
    answers = (Advance,)
    automatic = True
    from_tile = True
    track: TrackName
    steps: Annotated[int, msgspec.Meta(ge=1, le=9999)] = 1
    placed: bool = True

    @property
    def label(self) -> str:
        return f"advance {self.track}" + (f" by {self.steps}" if self.steps > 1 else "")

    def concerns(self, action: Action) -> bool:
        return type(action) is Advance and action.track == self.track and not action.card


class Energy(Effect, frozen=True, tag="energy"):
    """An energy resource, with the square of its icon."""

    rule = "energy.area"
    answers = (UseEnergy,)
    from_tile = True
    square: Square
    label = "use energy"


class Synergy(Effect, frozen=True, tag="synergy"):
    rule = "track.synergy"
    answers = (Boost,)
    steps: Small = 1

    @property
    def label(self) -> str:
        return "boost a tracker" + (f" by {self.steps}" if self.steps > 1 else "")


class Steer(Question, frozen=True, tag="steer"):
    """An advance that could go more than one way, with the `steps` that are left of it."""

    tracker: TrackName
    cause: str
    steps: Small
    claims: Claims
    until: Small

    @property
    def rule(self) -> str:
        return self.cause

    @property
    def label(self) -> str:
        return f"choose where the {self.tracker} tracker goes"


class PatchOr(Question, frozen=True, tag="patch-or"):
    rule = "track.either"
    patches: Small
    other: str
    label = "choose what your biomass space gives"


class Fall(Effect, frozen=True, tag="regress"):
    """One of some trackers must go down: one of those that can go furthest."""

    answers = (Regress,)
    cause: str
    trackers: tuple[TrackName, ...]
    steps: Small = 1

    @property
    def rule(self) -> str:
        return self.cause

    @property
    def label(self) -> str:
        which = series(self.trackers, "or") if len(self.trackers) <= 2 else "a tracker"
        return f"regress {which} by {self.steps}"


class PlacePatch(Effect, frozen=True, tag="patch"):
    rule = "patch.place"
    answers = (Patch, StorePatch)
    stored: bool = False
    label = "place a patch"


class DeployRover(Effect, frozen=True, tag="rover"):
    rule = "rover.deploy"
    answers = (Deploy,)
    label = "deploy a rover"


class Remove(Effect, frozen=True, tag="remove"):
    """One piece of the player's choice, wherever it is. It is `kept`, or else destroyed."""

    answers = (Collect, Destroy)
    cause: str
    piece: Piece
    kept: bool = False

    @property
    def rule(self) -> str:
        return self.cause

    @property
    def kind(self) -> type[Collect | Destroy]:
        return Collect if self.kept else Destroy

    @property
    def label(self) -> str:
        return f"{'collect' if self.kept else 'destroy'} a {self.piece}"

    def concerns(self, action: Action) -> bool:
        return type(action) is self.kind


class ChooseCard(Effect, frozen=True, tag="civ-card"):
    """From the deck of one rank, or with None from all. One more may be `borrowed` from above."""

    rule = "civ.choose"
    answers = (Keep,)
    urgent = True
    private = True
    rank: Rank | None
    borrowed: Literal["no", "due", "yes"] = "no"

    @property
    def ranks(self) -> tuple[Rank, ...]:
        return (1, 2, 3, 4) if self.rank is None else (self.rank,)

    @property
    def label(self) -> str:
        return "keep a civ card" if self.rank is None else f"keep a rank {self.rank} civ card"


class ChangeDeck(Effect, frozen=True, tag="civ-deck"):
    """Chance adds a card that was left out of the game, or takes one away, unseen."""

    rule = "event.civ-decks"
    urgent = True
    what: Literal["add", "lose"]
    rank: Rank

    @property
    def label(self) -> str:
        return f"change the rank {self.rank} civ deck"


class CardAdvance(Effect, frozen=True, tag="card-advance"):
    """So many more `trackers`, none of those `used`, by so many `steps` each."""

    rule = "card.advance"
    answers = (Advance,)
    card: int
    trackers: int
    steps: int
    used: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return f"advance {count(self.trackers, 'tracker')} by {self.steps}"

    def concerns(self, action: Action) -> bool:
        return type(action) is Advance and action.card == self.card


class CatchUp(Effect, frozen=True, tag="catch-up"):
    """Trackers below `step` climb to it. They can block each other, so the order is chosen."""

    rule = "card.catch-up"
    answers = (Advance,)
    card: int
    step: Small
    used: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return f"raise a tracker to step {self.step}"

    def concerns(self, action: Action) -> bool:
        return type(action) is Advance and action.card == self.card


class JumpRover(Effect, frozen=True, tag="jump"):
    rule = "card.jump"
    answers = (Jump,)
    label = "jump with a rover"


class ClearLine(Effect, frozen=True, tag="clear-line"):
    rule = "card.clear-line"
    answers = (Clear,)
    label = "clear a row or column"


class DrawObjective(Effect, frozen=True, tag="draw-objective"):
    urgent = True
    cause: str
    place: Pile

    @property
    def rule(self) -> str:
        return self.cause

    label = "draw an objective card"


class PickObjective(Effect, frozen=True, tag="pick-objective"):
    """One card of those in `source` goes to the pile `picked`, and the others to `rest`."""

    answers = (KeepObjective, DiscardObjective)
    urgent = True
    private = True
    cause: str
    source: Pile
    picked: Pile
    rest: Pile

    @property
    def rule(self) -> str:
        return self.cause

    @property
    def kind(self) -> type[KeepObjective | DiscardObjective]:
        return DiscardObjective if self.picked == "gone" else KeepObjective

    @property
    def label(self) -> str:
        if self.picked == "shared":
            return "keep an objective for all to compete for"
        return f"{'discard' if self.picked == 'gone' else 'keep'} one private objective"

    def concerns(self, action: Action) -> bool:
        return type(action) is self.kind


class Rise(Effect, frozen=True, tag="event-advance"):
    rule = "event.advance"
    answers = (Advance,)
    trackers: tuple[TrackName, ...]
    steps: Small
    claims: bool

    @property
    def label(self) -> str:
        return f"advance {series(self.trackers, 'or')} by {self.steps}"

    def concerns(self, action: Action) -> bool:
        return type(action) is Advance and not action.card


class LandMeteorite(Effect, frozen=True, tag="land-meteorite"):
    rule = "event.meteorite"
    answers = (Land, Choose)
    label = "land a meteorite"


class BoostOrPeek(Question, frozen=True, tag="boost-or-peek"):
    rule = "event.boost"
    label = "take a synergy boost, or look at the next event"


class Peek(Effect, frozen=True, tag="peek"):
    rule = "event.boost"
    urgent = True
    label = "look at the next event"


class TurnStation(Effect, frozen=True, tag="turn-station"):
    rule = "event.station"
    answers = (Turn,)
    label = "turn the station"


class ScrapStack(Question, frozen=True, tag="scrap-stack"):
    """Skipped if one stack is empty already, since it would end the game by itself."""

    rule = "event.scrap"
    label = "give up a stack of tiles"


class PutLifepod(Question, frozen=True, tag="put-lifepod"):
    """The lifepod waits in the scoring area until this is answered."""

    rule = "corporation.cosmos"
    label = "put the lifepod on a track, or keep it to score"


class LiftLifepod(Question, frozen=True, tag="lift-lifepod"):
    """The first half of repositioning, with how many lifepods are `left` to move."""

    rule = "corporation.cosmos"
    left: Small = 1
    label = "pick a lifepod to reposition"


class PutToken(Question, frozen=True, tag="flux-token"):
    rule = "corporation.flux"
    label = "choose the track for your flux token"


class AssignLifepod(Question, frozen=True, tag="assign-lifepod"):
    rule = "corporation.jump-drive"
    label = "unlock a tech with the lifepod, or keep it to score"


class TechEnergy(Energy, frozen=True, tag="tech-energy"):
    """The last tile's tech squares act as energy, and join the energy areas beside them."""


class EchoStep(Question, frozen=True, tag="echo-step"):
    rule = "tech.echo"
    label = "pick the tracker whose step pays on every track"


class WellWater(Resource, frozen=True, tag="well-water"):
    """A water advance that is not one of the tile's own two."""

    from_tile = False


if TYPE_CHECKING:
    AnyEffect = Effect
else:
    AnyEffect = Union[*tagged_kinds(Effect)]


def first_urgent(pool: list[Effect]) -> Effect | None:
    for effect in pool:
        if effect.urgent:
            return effect
    return None
