"""What civ cards do, and the choices that they leave a player to make."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import count
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.civ_cards import (
    AdvanceCard,
    AwardCard,
    CatchUpCard,
    ClearLineCard,
    DestroyCard,
    ExtraTileCard,
    JumpCard,
    MovementCard,
    PatchCard,
    RescueCard,
    name_for_mods,
)
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position.actions import Advance, Clear, Jump
from pbgames.planet_unknown.position.effects import (
    CardAdvance,
    CatchUp,
    ClearLine,
    JumpRover,
    PlacePatch,
    Remove,
    TakeTile,
)
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import rovers, tracks
from pbgames.planet_unknown.rules.resolvers import Resolver, resolves


def play_card(state: Position, number: int) -> None:
    """Do what the card does, or put it among the player's pending effects."""
    card, pool = state.game.pack.civ_cards[number], state.pool
    state._invoke("civ card", name_for_mods(number, card), state.seat)
    match card:
        case AdvanceCard():
            pool.append(CardAdvance(number, card.trackers, card.steps))
        case AwardCard() if card.steps:
            pool.append(CardAdvance(number, 1, card.steps))
        case PatchCard():
            pool += [PlacePatch()] * card.amount
        case MovementCard():
            state.movement += card.amount
        case ExtraTileCard():
            pool.append(TakeTile(extra=True, advances=card.advances))
        case RescueCard():
            pool += [Remove(card.rule, "lifepod", kept=True)] * card.amount
        case DestroyCard():
            pool += [Remove(card.rule, "meteorite")] * card.amount
        case JumpCard():
            pool.append(JumpRover())
        case ClearLineCard():
            pool.append(ClearLine())
        case CatchUpCard() if state.player.corporation.charter.collides:
            pool.append(CatchUp(number, card.step))
        case CatchUpCard():
            effect = CatchUp(number, card.step)
            for tracker in _behind(state, effect):
                _climb(state, effect, tracker)


@resolves(CardAdvance)
class CardAdvanceResolver(Resolver[CardAdvance]):
    def candidates(self, state: Position, effect: CardAdvance) -> Sequence[Action]:
        return [Advance(track, effect.card) for track in TRACKS]

    def refusal(self, state: Position, effect: CardAdvance, action: Advance) -> Refusal | None:
        if action.track in effect.used:
            reason = f"This card has already advanced {action.track}. Choose another tracker."
            return Refusal(effect.rule, reason)
        return tracks.cannot_advance(state, action.track)

    def resolve(self, state: Position, effect: CardAdvance, action: Advance) -> None:
        if effect.trackers > 1:
            used = (*effect.used, action.track)
            state.pool.append(replace(effect, trackers=effect.trackers - 1, used=used))
        tracks.advance(state, action.track, effect.rule, effect.steps)


def _behind(state: Position, effect: CatchUp) -> dict[str, int]:
    """The step that each tracker has still to climb to."""
    player = state.player
    charter, top = player.corporation.charter, player.corporation.top
    goals = {t: min(charter.level_with(t, effect.step), top[t]) for t in TRACKS}
    return {t: s for t, s in goals.items() if player.tracks[t] < s and t not in effect.used}


def _climb(state: Position, effect: CatchUp, tracker: str) -> None:
    goal = _behind(state, effect)[tracker]
    steps = goal - state.player.tracks[tracker]
    tracks.advance(state, tracker, effect.rule, steps, "no-synergy", until=goal)


@resolves(CatchUp)
class CatchUpResolver(Resolver[CatchUp]):
    def candidates(self, state: Position, effect: CatchUp) -> Sequence[Action]:
        return [Advance(track, effect.card) for track in TRACKS]

    def refusal(self, state: Position, effect: CatchUp, action: Advance) -> Refusal | None:
        if action.track in _behind(state, effect):
            return None
        return Refusal(
            effect.rule, f"The {action.track} tracker has no more to gain from this card."
        )

    def resolve(self, state: Position, effect: CatchUp, action: Advance) -> None:
        rest = replace(effect, used=(*effect.used, action.track))
        _climb(state, effect, action.track)
        if _behind(state, rest):
            state.pool.append(rest)


@resolves(JumpRover)
class JumpRoverResolver(Resolver[JumpRover]):
    def choices(self, state: Position, effect: JumpRover) -> Sequence[Action]:
        targets = grid.squares_of(rovers.enterable(state))
        return [Jump(s, t) for s in grid.squares_of(state.player.planet.rovers) for t in targets]

    def possible(self, state: Position, effect: JumpRover) -> bool:
        return bool(state.player.planet.rovers and rovers.enterable(state))

    def refusal(self, state: Position, effect: JumpRover, action: Jump) -> Refusal | None:
        return rovers.jump_refusal(state, action)

    def resolve(self, state: Position, effect: JumpRover, action: Jump) -> None:
        state.tell(effect.rule, f"{state.name}'s rover jumps to {action.target}.", about=state.seat)
        rovers.arrive(state, action.target, grid.bit(action.origin))


@resolves(ClearLine)
class ClearLineResolver(Resolver[ClearLine]):
    def candidates(self, state: Position, effect: ClearLine) -> Sequence[Action]:
        return [Clear(line.label.lower()) for line in state.player.planet.board.lines]

    def refusal(self, state: Position, effect: ClearLine, action: Clear) -> Refusal | None:
        if not state.player.planet.count_meteorites():
            return Refusal(effect.rule, "There is no meteorite on your planet.")
        if all(line.label.lower() != action.line for line in state.player.planet.board.lines):
            return Refusal(effect.rule, "Name a row by its number, or a column by its letter.")
        return None

    def resolve(self, state: Position, effect: ClearLine, action: Clear) -> None:
        planet = state.player.planet
        line = next(line for line in planet.board.lines if line.label.lower() == action.line)
        rest = ~line.squares
        cleared = replace(planet, meteorites=planet.meteorites & rest, loaded=planet.loaded & rest)
        hit = count(planet.count_meteorites() - cleared.count_meteorites(), "meteorite")
        state.tell(effect.rule, f"destroys {hit} in {line}.", state.seat)
        state.player.planet = cleared
