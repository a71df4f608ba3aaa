"""Every step of the game, and what its decisions share."""

from collections.abc import Sequence
from typing import Any

from pbgames.authoring import (
    CHANCE,
    Action,
    Decision,
    Error,
    Move,
    OpenAction,
    Refusal,
    Steps,
    Task,
    known,
    require,
)
from pbgames.core.errors import unknown
from pbgames.escape_velocity.components.cards import ACTION_CARDS
from pbgames.escape_velocity.components.places import THE
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import (
    auctions,
    building,
    deals,
    draws,
    movement,
    production,
    rounds,
    scoring,
    setup,
    turns,
)


class Choice(Decision[Position]):
    def why_not(self, state: Position, task: Task, action: Action) -> Refusal | None:
        return _misnamed(state, action) or super().why_not(state, task, action)

    def untimely(self, state: Position, task: Task, action: Action) -> Refusal:
        if task.step == "pay":
            return Refusal("build.place", f"Finish this card first. {state.prompt}")
        if task.step != "answer" and (refusal := _kept_for_later(type(action))):
            return refusal
        rule = "variant.ipo" if (task.step, task.what) == ("bid", "share") else self.rule
        return Refusal(rule, f"Not now. {state.prompt}")

    def private(self, state: Position, task: Task) -> bool:
        shows_hand = task.step == "pay" or (task.step, task.what) == ("turn", "build")
        has_unseen_cards = bool(state.players[task.seat].unseen)
        return task.step in ("choose", "bid") or (shows_hand and has_unseen_cards)

    def play(self, state: Position, task: Task, action: Any) -> None:
        self.moves[type(action)].effect(state, task.seat, action)
        # The standard endings are looked for where they can arise.
        if state.game.overrides or state.game.mods:
            scoring.watch_for_end(state)


class CardTurn(Choice):
    def refusal(self, state: Position, task: Task, action: Any) -> Refusal | None:
        if turns.CARD_OF.get(type(action), task.what) != task.what:
            return self.untimely(state, task, action)
        return super().refusal(state, task, action)

    def open_actions(self, state: Position, task: Task) -> Sequence[OpenAction]:
        offer = deals.example(state, task.seat)
        return [OpenAction(do.Offer, "deal.offer", offer)] if offer else []


class Extraction(Choice):
    def waits(self, state: Position, task: Task) -> bool:
        return bool(production.can_extract(state, task) or state._mods_offer())


class Flying(Choice):
    def waits(self, state: Position, task: Task) -> bool:
        if not state.game.mods:
            return True
        return bool(movement.unmoved(state, task.seat) or state._mods_offer())

    def run(self, state: Position, task: Task) -> None:
        movement.come_to_rest(state, task.seat)


class Payment(Choice):
    """A mod may take away what it needs."""

    def waits(self, state: Position, task: Task) -> bool:
        return not state.game.mods or building.can_finish(state, task.seat)

    def run(self, state: Position, task: Task) -> None:
        building.abandon(state, task.seat)


class Answer(Choice):
    """A mod may take away what is on offer."""

    def waits(self, state: Position, task: Task) -> bool:
        return not state.game.mods or not deals.broken(state)

    def run(self, state: Position, task: Task) -> None:
        deals.lapse(state)


def _misnamed(state: Position, action: Action) -> Refusal | None:
    for field in action.__struct_fields__:
        if field in state.game.vocabulary:
            noun, names = state.game.vocabulary[field]
            if (word := getattr(action, field)) not in names:
                return Refusal("play.notation", unknown(noun, str(word), filter(None, names)))
    return None


def _kept_for_later(kind: type[Action]) -> Refusal | None:
    """The rule that keeps this kind of action for another moment of the round."""
    if kind is do.Offer:
        return Refusal("deal.offer", "You make offers on your own turns.")
    if kind in turns.FREE:
        reason = "Free actions are taken on your turns, as you play your action cards."
        return Refusal("round.turn", reason)
    if kind is do.Fly:
        return Refusal("move.shuttles", "Shuttles move in the System Update, after all turns.")
    if kind is do.Choose:
        return Refusal("round.choose", "Action cards are chosen at the start of a round.")
    if card := turns.CARD_OF.get(kind):
        return Refusal("round.turn", f"That needs your {ACTION_CARDS[card]} turn.")
    return None


_DECISIONS = {
    "bid": Choice(
        "variant.bid",
        auctions.prompt,
        {do.Bid: Move(auctions.bid, auctions.bid_refusal, auctions.bids)},
        stays=True,
    ),
    "issue": Choice(
        "variant.ipo",
        "How many of your shares do you offer for auction?",
        {do.Issue: Move(auctions.issue, auctions.issue_refusal, auctions.issues)},
    ),
    "choose": Choice(
        "round.choose",
        "Choose two action cards in secret.",
        {do.Choose: Move(rounds.choose, rounds.choose_refusal)},
        listing=lambda state, seat: do.pairs(state.game),
    ),
    "turn": CardTurn("round.turn", turns.prompt, turns.MOVES, stays=True, listing=turns.actions),
    "pay": Payment("build.development", building.prompt, building.PAYMENTS, stays=True),
    "answer": Answer(
        "deal.answer",
        deals.prompt,
        {do.Accept: Move(deals.accept), do.Decline: Move(deals.decline)},
    ),
    "move": Flying(
        "move.shuttles",
        "The planets have moved. Fly your shuttles.",
        {do.Fly: Move(movement.fly, movement.fly_refusal), do.Done: Move(movement.finish)},
        stays=True,
        listing=movement.actions,
    ),
    "extract": Extraction(
        "production.equipment",
        lambda state, task: f"Production: take a cube from the survey box of {THE[task.what]}.",
        {
            do.Mine: Move(production.extract, production.extract_refusal, production.extractions),
            do.Done: Move(lambda state, seat, action: None),
        },
    ),
}
STEPS = Steps(setup.STEPS, rounds.STEPS, draws.STEPS, _DECISIONS)


def check(state: Position) -> None:
    """Whether the step that is under way in a stored position can be finished."""
    auctions.check(state)
    if not state.agenda:
        return
    task = state.task
    if project := state.turn.project:
        known("location", [project.site], state.game.locations)
        name = state.game.name_of(project.design)
        require(min(building.owed(state)[1:]) >= 0, f"{name} is overpaid.")
        require(building.can_finish(state, task.seat), f"{name} could no longer be paid for.")
    if offer := state.offer:
        require(offer.player - 1 == task.seat, "The offer is to another player.")
        if refusal := deals.broken(state):
            raise Error(f"The offer is not possible. {refusal.reason}")
    if task.step in ("extract", "refine"):
        require(state.step.waits(state, task), f"There is no cube or no room to {task.step}.")
    if any((step, what) == ("turn", "research") for step, _, what in state.agenda):
        require(state.row or state.turn.opened, "There is no face-up card to take.")
    if state.to_act == CHANCE or project:
        require(state.legal_actions(), f"Nothing can be played for the task {task.step}.")
