"""The kinds of civ card. A kind's tag is its `effect` in the pack."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, TypeAlias

import msgspec

from pbgames.core.rulebook.packs import Entry
from pbgames.core.words import count, series
from pbgames.planet_unknown.components.player_boards import PlayerBoards

RANKS = (1, 2, 3, 4)
Rank: TypeAlias = Literal[1, 2, 3, 4]
Amount = Annotated[int, msgspec.Meta(ge=1, le=99)]
Ladder = Annotated[tuple[Amount, ...], msgspec.Meta(min_length=1)]


class Card(Entry, frozen=True, kw_only=True, tag_field="effect"):
    """An Immediate card is played when it is kept; an End Game card, at the end."""

    rule: ClassVar[str]
    end_game: ClassVar[bool] = False
    name: str
    rank: Literal[1, 2, 3, 4]

    @property
    def text(self) -> str:
        raise NotImplementedError

    def medals_for(self, player: PlayerBoards, earlier: Sequence["Card"]) -> int:
        """What the card itself scores, after the player's `earlier` cards have."""
        return 0


class AdvanceCard(Card, frozen=True, kw_only=True, tag="advance"):
    rule = "card.advance"
    trackers: Amount
    steps: Amount

    @property
    def text(self) -> str:
        which = "one tracker" if self.trackers == 1 else f"{self.trackers} different trackers"
        each = "" if self.trackers == 1 else " each"
        return f"Advance {which} by {count(self.steps, 'step')}{each}."


class PatchCard(Card, frozen=True, kw_only=True, tag="patches"):
    rule = "card.patches"
    amount: Amount

    @property
    def text(self) -> str:
        return f"Gain {count(self.amount, 'biomass patch', 'biomass patches')}."


class MovementCard(Card, frozen=True, kw_only=True, tag="movement"):
    rule = "card.movement"
    amount: Amount

    @property
    def text(self) -> str:
        return f"Gain {self.amount} rover movement."


class ExtraTileCard(Card, frozen=True, kw_only=True, tag="extra-tile"):
    rule = "card.extra-tile"
    advances: bool

    @property
    def text(self) -> str:
        outcome = "as usual" if self.advances else "nothing"
        return f"Place another tile from your depot. Its resources advance {outcome}."


class RescueCard(Card, frozen=True, kw_only=True, tag="collect-lifepods"):
    rule = "card.collect-lifepods"
    amount: Amount

    @property
    def text(self) -> str:
        return f"Collect {count(self.amount, 'lifepod')} from anywhere on your planet."


class JumpCard(Card, frozen=True, kw_only=True, tag="jump"):
    rule = "card.jump"

    @property
    def text(self) -> str:
        return "One of your rovers jumps to any square, as if it had driven there."


class ClearLineCard(Card, frozen=True, kw_only=True, tag="clear-line"):
    rule = "card.clear-line"

    @property
    def text(self) -> str:
        return "Destroy the meteorites in one row or column."


class DestroyCard(Card, frozen=True, kw_only=True, tag="destroy-meteorites"):
    rule = "card.destroy-meteorites"
    amount: Amount

    @property
    def text(self) -> str:
        return f"Destroy {count(self.amount, 'meteorite')} on your planet."


class CatchUpCard(Card, frozen=True, kw_only=True, tag="catch-up"):
    rule = "card.catch-up"
    step: Amount

    @property
    def text(self) -> str:
        return f"Trackers below step {self.step} climb to it, claiming all but synergy boosts."


class AwardCard(Card, frozen=True, kw_only=True, tag="medals"):
    rule = "card.medals"
    end_game = True
    medals: Amount
    steps: Annotated[int, msgspec.Meta(ge=0, le=99)] = 0

    @property
    def text(self) -> str:
        advance = f", and advance one tracker by {count(self.steps, 'step')}" if self.steps else ""
        return f"Score {count(self.medals, 'medal')}{advance}."

    def medals_for(self, player: PlayerBoards, earlier: Sequence[Card]) -> int:
        return self.medals


class PatchMedalsCard(Card, frozen=True, kw_only=True, tag="patch-medals"):
    rule = "card.patch-medals"
    end_game = True
    medals: Amount

    @property
    def text(self) -> str:
        return f"Score {count(self.medals, 'medal')} for each patch on your planet."

    def medals_for(self, player: PlayerBoards, earlier: Sequence[Card]) -> int:
        return self.medals * player.planet.patches.bit_count()


class LifepodMedalsCard(Card, frozen=True, kw_only=True, tag="lifepod-medals"):
    rule = "card.lifepod-medals"
    end_game = True
    medals: Amount

    @property
    def text(self) -> str:
        return f"Each lifepod in your scoring area is worth {count(self.medals, 'medal')}."


class MeteoriteMedalsCard(Card, frozen=True, kw_only=True, tag="meteorite-medals"):
    rule = "card.meteorite-medals"
    end_game = True
    medals: Ladder

    @property
    def text(self) -> str:
        return f"Each set of meteorites is worth {_by_copies(self.medals)}."


class CollectionCard(Card, frozen=True, kw_only=True, tag="collection"):
    rule = "card.collection"
    end_game = True
    medals: Ladder

    @property
    def text(self) -> str:
        return f"Score {_by_copies(self.medals)}."

    def medals_for(self, player: PlayerBoards, earlier: Sequence[Card]) -> int:
        held = sum(isinstance(card, CollectionCard) for card in earlier)
        return rung(self.medals, held + 1) - rung(self.medals, held)


class NewCard(Card, frozen=True, kw_only=True, tag="new"):
    """A card that the book lacks. A mod knows it by its `id`, and gives it its rules."""

    rule = "civ.choose"
    id: str
    medals: Annotated[int, msgspec.Meta(ge=-99, le=99)] = 0

    @property
    def text(self) -> str:
        verb = "Score" if self.medals > 0 else "Lose"
        return f"{verb} {count(abs(self.medals), 'medal')}." if self.medals else ""

    def medals_for(self, player: PlayerBoards, earlier: Sequence[Card]) -> int:
        return self.medals


class NewEndGameCard(NewCard, frozen=True, kw_only=True, tag="new-end-game"):
    rule = "score.civ-cards"
    end_game = True


def name_for_mods(number: int, card: Card) -> str:
    return card.id if isinstance(card, NewCard) else str(number)


def rung(ladder: Sequence[int], copies: int) -> int:
    """What so many copies of a card are worth together."""
    return ladder[min(copies, len(ladder)) - 1] if copies else 0


def _by_copies(ladder: Sequence[int]) -> str:
    return f"{series(ladder, 'or')} medals, with 1 to {len(ladder)} of these cards"


AnyCard = (
    AdvanceCard
    | PatchCard
    | MovementCard
    | ExtraTileCard
    | RescueCard
    | JumpCard
    | ClearLineCard
    | DestroyCard
    | CatchUpCard
    | AwardCard
    | PatchMedalsCard
    | LifepodMedalsCard
    | MeteoriteMedalsCard
    | CollectionCard
    | NewCard
    | NewEndGameCard
)
