"""Moving a tracker up or down, and claiming the space that it reaches."""

import functools
from collections.abc import Sequence
from typing import Any

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import count, series
from pbgames.planet_unknown.components.spaces import Space, Spot
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position.actions import Boost, Regress
from pbgames.planet_unknown.position.effects import (
    ChooseCard,
    Claims,
    DeployRover,
    Fall,
    PatchOr,
    PlacePatch,
    Steer,
    Synergy,
)
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import triggers
from pbgames.planet_unknown.rules.abilities import adjust, credit
from pbgames.planet_unknown.rules.resolvers import QuestionResolver, Resolver, resolves
from pbgames.planet_unknown.rules.rovers import gain_movement

_BOOSTS = tuple(Boost(track) for track in TRACKS)
_HOW = {"energy.area": "uses energy to advance", "track.synergy": "boosts"}
NO_END = 99


def advance(
    state: Position,
    tracker: str,
    rule: str,
    steps: int = 1,
    claims: Claims = "all",
    until: int = NO_END,
) -> None:
    """Advance a step at a time, but not past `until`. `rule` is what gave the steps."""
    player = state.players[state.seat]
    corporation, above = player.corporation, player.tracks[tracker] + 1
    if steps == 1 and corporation.ordinary and above <= corporation.top[tracker] <= until:
        # Most advances, and quicker than asking the charter.
        _step(state, player, tracker, corporation.spots[tracker][above], rule, claims)
        return
    while steps > 0 and player.tracks[tracker] < until:
        ahead = corporation.charter.ahead(player, tracker)
        if not ahead:
            _stay(state, tracker, claims)
        elif len(ahead) == 1 and ahead[0].step > player.tracks[tracker]:
            _step(state, player, tracker, ahead[0], rule, claims)
        else:
            state.pool.append(Steer(tracker, rule, steps, claims, until))
            return
        steps -= 1


def _step(
    state: Position, player: Player, tracker: str, spot: Spot, rule: str, claims: Claims
) -> None:
    corporation = player.corporation
    charter = corporation.charter
    if charter.collides and (enabler := charter.enabler(player, tracker, spot)):
        credit(state, enabler)
    state.tell(rule, _step_text(rule, tracker, spot), state.seat)
    if corporation.by_tech_step and tracker != "tech":  # Then no tech can change.
        charter.put(player, tracker, spot)
    else:
        _put(state, player, tracker, spot)
    if claims != "nothing" and spot in corporation.with_benefits:
        claim(state, spot, claims == "all")


@functools.cache
def _step_text(rule: str, tracker: str, spot: Spot) -> str:
    aside = "" if spot.track == tracker else f" of the {spot.track} track"
    return f"{_HOW.get(rule, 'advances')} {tracker} to step {spot.step}{aside}."


def _put(state: Position, player: Player, tracker: str, spot: Spot) -> None:
    charter = player.corporation.charter
    before = charter.unlocked(player)
    charter.put(player, tracker, spot)
    update_techs(state, before)


def update_techs(state: Position, before: tuple[int, ...]) -> None:
    """Start the levels that have been unlocked since they were as `before`, and stop those lost."""
    player = state.players[state.seat]
    corporation = player.corporation
    if (after := corporation.charter.unlocked(player)) != before:
        for level in sorted({*before} ^ {*after}):
            tech = corporation.techs[level - 1]
            title = state.game.rules[tech.rule].title
            if level in after:
                state.tell("tech.unlock", f"unlocks the tech {title}.", state.seat)
                state._invoke("tech", tech.tag, state.seat)
                triggers.start_tech(corporation.charter, state, tech)
            else:
                state.tell("tech.unlock", f"loses the tech {title}.", state.seat)
                triggers.lost(tech, state)


def _stay(state: Position, tracker: str, claims: Claims) -> None:
    player, whose = state.player, f"{state.name}'s {tracker} tracker"
    if (payout := _payout(player, tracker)) and claims != "nothing":
        state.tell("rover.top", f"{whose} is at the top, and pays out again.", about=state.seat)
        gain_movement(state, payout)
    else:
        rule, how = _hindrance(player, tracker)
        state.tell(rule, f"{whose} is {how}: the step is lost.", about=state.seat)


def _payout(player: Player, tracker: str) -> int:
    """The movement that a tracker at the top of its track gives for each further advance."""
    corporation = player.corporation
    spot = corporation.charter.spot(player, tracker)
    return corporation.space(spot).movement if spot.step == corporation.top[spot.track] else 0


def _hindrance(player: Player, tracker: str) -> tuple[str, str]:
    corporation = player.corporation
    spot = corporation.charter.spot(player, tracker)
    at_top = spot.step == corporation.top[spot.track]
    return ("track.top", "at the top") if at_top else (corporation.charter.rule, "blocked")


def _can_advance(player: Player, tracker: str) -> object:
    corporation = player.corporation
    if corporation.ordinary and player.tracks[tracker] < corporation.top[tracker]:
        return True
    return corporation.charter.ahead(player, tracker) or _payout(player, tracker)


def cannot_advance(state: Position, tracker: str) -> Refusal | None:
    """Why a free choice of tracker cannot fall on this one."""
    player = state.player
    if _can_advance(player, tracker):
        return None
    rule, how = _hindrance(player, tracker)
    return Refusal(rule, f"The {tracker} tracker is {how}. Choose one that can move.")


def claim(state: Position, spot: Spot, synergy: bool = True) -> None:
    """Take a space's benefits. Medals and tech levels follow from where trackers stand."""
    player = state.players[state.seat]
    if spot not in player.corporation.with_benefits:
        return
    track, step = spot
    space = player.corporation.tracks[track][step]
    abilities = state.abilities() if space.civ or state.answered.claimed else ()
    if state.answered.benefits:
        space = _adjusted_space(state, track, space)
    if space.civ:
        state.tell("civ.milestone", f"earns a civ card of rank {space.civ}.", state.seat)
        borrow = any(ability.borrows_civ_card for ability in abilities)
        state.defer(ChooseCard(space.civ, "due" if borrow else "no"))  # type: ignore[arg-type]
    if space.patch_or and (synergy or space.patch_or != "syn"):
        state.pool.append(PatchOr(space.patch, space.patch_or))
    elif space.patch:
        gain_patches(state, space.patch)
    if space.rover:
        state.pool.append(DeployRover())
    if space.movement:
        gain_movement(state, space.movement)
    if space.synergy and synergy:
        gain_boosts(state, space.synergy)
    if state.answered.claimed:
        triggers.claimed.fire(abilities, state, space)


def _adjusted_space(state: Position, track: str, space: Space) -> Space:
    return adjust(state, space, lambda ability, s: ability.benefits(state.player, track, s))


def gain_patches(state: Position, patches: int = 1) -> None:
    for _ in range(patches):
        state.pool.append(PlacePatch())
        state.tell("patch.gain", "gains a biomass patch.", state.seat)


def gain_boosts(state: Position, boosts: int = 1) -> None:
    if state.answered.boosts:
        boosts = adjust(state, boosts, lambda ability, n: ability.boosts(n))
    for _ in range(boosts):
        state.pool.append(Synergy())
        state.tell("track.synergy", "gains a synergy boost.", state.seat)


@resolves(Synergy)
class SynergyResolver(Resolver[Synergy]):
    def possible(self, state: Position, effect: Synergy) -> bool:
        player = state.players[state.seat]
        for tracker in TRACKS:  # noqa: SIM110 (a generator is slower)
            if _can_advance(player, tracker):
                return True
        return False

    def choices(self, state: Position, effect: Synergy) -> Sequence[Action]:
        player = state.player
        return [boost for boost in _BOOSTS if _can_advance(player, boost.track)]

    def refusal(self, state: Position, effect: Synergy, action: Boost) -> Refusal | None:
        return cannot_advance(state, action.track)

    def resolve(self, state: Position, effect: Synergy, action: Boost) -> None:
        advance(state, action.track, effect.rule, effect.steps)


@resolves(Steer)
class SteerResolver(QuestionResolver[Steer]):
    def options(self, state: Position, effect: Steer) -> dict[str, str]:
        player = state.player
        ahead = player.corporation.charter.ahead(player, effect.tracker)
        options = {str(s): f"Move the tracker to {s.title}" for s in ahead}
        if all(spot.step <= player.tracks[effect.tracker] for spot in ahead):
            options["stay"] = "Leave the tracker where it is"
        return options

    def refusal(self, state: Position, effect: Steer, action: Any) -> Refusal | None:
        refusal = super().refusal(state, effect, action)
        return refusal and Refusal(state.player.corporation.charter.rule, refusal.reason)

    def answer(self, state: Position, effect: Steer, option: str) -> None:
        if spot := Spot.read(option):
            _step(state, state.player, effect.tracker, spot, effect.cause, effect.claims)
        else:
            _stay(state, effect.tracker, effect.claims)
        advance(state, effect.tracker, effect.cause, effect.steps - 1, effect.claims, effect.until)


@resolves(PatchOr)
class PatchOrResolver(QuestionResolver[PatchOr]):
    def options(self, state: Position, effect: PatchOr) -> dict[str, str]:
        other = (
            {effect.other: f"Advance {effect.other}"}
            if effect.other in TRACKS
            else {"boost": "Take a boost"}
        )
        return {"patch": "Take a patch", **other} if effect.patches else other

    def answer(self, state: Position, effect: PatchOr, option: str) -> None:
        if option == "patch":
            gain_patches(state, effect.patches)
        elif option == "boost":
            gain_boosts(state)
        else:
            advance(state, option, effect.rule)


def regress(state: Position, tracker: str, steps: int) -> None:
    """Go down by so many steps, or as far as there is room."""
    if way := _way_down(state, steps, tracker):
        state.tell("track.regress", f"regresses {tracker} to step {way[-1].step}.", state.seat)
        _put(state, state.player, tracker, way[-1])


def _way_down(state: Position, steps: int, tracker: str) -> list[Spot]:
    player, way = state.player.copy(), list[Spot]()
    charter = player.corporation.charter
    while len(way) < steps and (spot := charter.behind(player, tracker)):
        charter.put(player, tracker, spot)
        way.append(spot)
    return way


@resolves(Fall)
class FallResolver(Resolver[Fall]):
    def candidates(self, state: Position, effect: Fall) -> Sequence[Action]:
        return [Regress(tracker) for tracker in effect.trackers]

    def refusal(self, state: Position, effect: Fall, action: Regress) -> Refusal | None:
        if action.track not in effect.trackers:
            return Refusal(
                effect.rule, f"It must be {series(effect.trackers, 'or')} that goes down."
            )
        room = {each: len(_way_down(state, effect.steps, each)) for each in effect.trackers}
        if room[action.track] == max(*room.values(), 1):
            return None
        fall = count(room[action.track], "step")
        return Refusal(
            "track.regress", f"That tracker can go down {fall}. Choose one with more room."
        )

    def resolve(self, state: Position, effect: Fall, action: Regress) -> None:
        regress(state, action.track, effect.steps)
