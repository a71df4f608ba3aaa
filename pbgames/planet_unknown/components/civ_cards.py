"""The kinds of civ card. A kind's tag is its `effect` in the pack."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

import msgspec

from pbgames.core.rulebook.packs import Entry
from pbgames.core.words import count, series
from pbgames.planet_unknown.rules import civ_cards as card_effects
from pbgames.planet_unknown.rules.collecting import Remove
from pbgames.planet_unknown.rules.patches import PlacePatch
from pbgames.planet_unknown.rules.placing import TakeTile

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.player import Player
    from pbgames.planet_unknown.position.state import Position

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

    def play(self, state: Position, number: int) -> None:
        """Do what the card does, or put it among the player's pending effects."""

    def medals_for(self, player: Player, earlier: Sequence[Card]) -> int:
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

    def play(self, state: Position, number: int) -> None:
        state.pool.append(card_effects.CardAdvance(number, self.trackers, self.steps))


class PatchCard(Card, frozen=True, kw_only=True, tag="patches"):
    rule = "card.patches"
    amount: Amount

    @property
    def text(self) -> str:
        return f"Gain {count(self.amount, 'biomass patch', 'biomass patches')}."

    def play(self, state: Position, number: int) -> None:
        state.pool += [PlacePatch()] * self.amount


class MovementCard(Card, frozen=True, kw_only=True, tag="movement"):
    rule = "card.movement"
    amount: Amount

    @property
    def text(self) -> str:
        return f"Gain {self.amount} rover movement."

    def play(self, state: Position, number: int) -> None:
        state.movement += self.amount


class ExtraTileCard(Card, frozen=True, kw_only=True, tag="extra-tile"):
    rule = "card.extra-tile"
    advances: bool

    @property
    def text(self) -> str:
        outcome = "as usual" if self.advances else "nothing"
        return f"Place another tile from your depot. Its resources advance {outcome}."

    def play(self, state: Position, number: int) -> None:
        state.pool.append(TakeTile(extra=True, advances=self.advances))


class RescueCard(Card, frozen=True, kw_only=True, tag="collect-lifepods"):
    rule = "card.collect-lifepods"
    amount: Amount

    @property
    def text(self) -> str:
        return f"Collect {count(self.amount, 'lifepod')} from anywhere on your planet."

    def play(self, state: Position, number: int) -> None:
        state.pool += [Remove(self.rule, "lifepod", kept=True)] * self.amount


class JumpCard(Card, frozen=True, kw_only=True, tag="jump"):
    rule = "card.jump"

    @property
    def text(self) -> str:
        return "One of your rovers jumps to any square, as if it had driven there."

    def play(self, state: Position, number: int) -> None:
        state.pool.append(card_effects.JumpRover())


class ClearLineCard(Card, frozen=True, kw_only=True, tag="clear-line"):
    rule = "card.clear-line"

    @property
    def text(self) -> str:
        return "Destroy the meteorites in one row or column."

    def play(self, state: Position, number: int) -> None:
        state.pool.append(card_effects.ClearLine())


class DestroyCard(Card, frozen=True, kw_only=True, tag="destroy-meteorites"):
    rule = "card.destroy-meteorites"
    amount: Amount

    @property
    def text(self) -> str:
        return f"Destroy {count(self.amount, 'meteorite')} on your planet."

    def play(self, state: Position, number: int) -> None:
        state.pool += [Remove(self.rule, "meteorite")] * self.amount


class CatchUpCard(Card, frozen=True, kw_only=True, tag="catch-up"):
    rule = "card.catch-up"
    step: Amount

    @property
    def text(self) -> str:
        return f"Trackers below step {self.step} climb to it, claiming all but synergy boosts."

    def play(self, state: Position, number: int) -> None:
        effect = card_effects.CatchUp(number, self.step)
        if state.player.corporation.charter.collides:
            state.pool.append(effect)
        else:
            for tracker in effect.behind(state):
                effect.climb(state, tracker)


class AwardCard(Card, frozen=True, kw_only=True, tag="medals"):
    rule = "card.medals"
    end_game = True
    medals: Amount
    steps: Annotated[int, msgspec.Meta(ge=0, le=99)] = 0

    @property
    def text(self) -> str:
        advance = f", and advance one tracker by {count(self.steps, 'step')}" if self.steps else ""
        return f"Score {count(self.medals, 'medal')}{advance}."

    def play(self, state: Position, number: int) -> None:
        if self.steps:
            state.pool.append(card_effects.CardAdvance(number, 1, self.steps))

    def medals_for(self, player: Player, earlier: Sequence[Card]) -> int:
        return self.medals


class PatchMedalsCard(Card, frozen=True, kw_only=True, tag="patch-medals"):
    rule = "card.patch-medals"
    end_game = True
    medals: Amount

    @property
    def text(self) -> str:
        return f"Score {count(self.medals, 'medal')} for each patch on your planet."

    def medals_for(self, player: Player, earlier: Sequence[Card]) -> int:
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

    def medals_for(self, player: Player, earlier: Sequence[Card]) -> int:
        held = sum(isinstance(card, CollectionCard) for card in earlier)
        return rung(self.medals, held + 1) - rung(self.medals, held)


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
)
