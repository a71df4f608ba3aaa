"""Moving a tracker up or down, and claiming the space that it reaches."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import count, series
from pbgames.planet_unknown.components.abilities import Small, adjust, credit
from pbgames.planet_unknown.components.spaces import Space, Spot
from pbgames.planet_unknown.components.terrain import TRACKS, TrackName
from pbgames.planet_unknown.position.actions import Boost, Regress
from pbgames.planet_unknown.position.effects import Effect, Question
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.rules.civ import ChooseCard
from pbgames.planet_unknown.rules.patches import PlacePatch
from pbgames.planet_unknown.rules.rovers import DeployRover, gain_movement

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position

Claims: TypeAlias = Literal["all", "no-synergy", "nothing"]

_BOOSTS = tuple(Boost(track) for track in TRACKS)
_HOW = {"energy.area": "uses energy to advance", "track.synergy": "boosts"}
_NO_END = 99


def advance(
    state: Position,
    tracker: str,
    rule: str,
    steps: int = 1,
    claims: Claims = "all",
    until: int = _NO_END,
) -> None:
    """Advance a step at a time, but not past `until`. `rule` is what gave the steps."""
    player = state.players[state.seat]
    for left in range(steps, 0, -1):
        if player.tracks[tracker] >= until:
            return
        ahead = player.corporation.charter.ahead(player, tracker)
        if not ahead:
            _stay(state, tracker, claims)
        elif len(ahead) == 1 and ahead[0].step > player.tracks[tracker]:
            _step(state, player, tracker, ahead[0], rule, claims)
        else:
            state.pool.append(Steer(tracker, rule, left, claims, until))
            return


def _step(
    state: Position, player: Player, tracker: str, spot: Spot, rule: str, claims: Claims
) -> None:
    corporation, (track, step) = player.corporation, spot
    if enabler := corporation.charter.enabler(player, tracker, spot):
        credit(state, enabler)
    how, aside = _HOW.get(rule, "advances"), "" if track == tracker else f" of the {track} track"
    state.tell(rule, f"{state.name} {how} {tracker} to step {step}{aside}.")
    _put(state, player, tracker, spot)
    if claims != "nothing" and corporation.tracks[track][step] != _BLANK:
        claim(state, spot, claims == "all")


def _put(state: Position, player: Player, tracker: str, spot: Spot) -> None:
    charter = player.corporation.charter
    if tracker != "tech" and player.corporation.by_tech_step:
        charter.put(player, tracker, spot)
        return
    before = charter.unlocked(player)
    charter.put(player, tracker, spot)
    update_techs(state, before)


def update_techs(state: Position, before: tuple[int, ...]) -> None:
    """Start the levels that have been unlocked since they were as `before`, and stop those lost."""
    corporation = state.player.corporation
    if (after := corporation.charter.unlocked(state.player)) != before:
        for level in sorted({*before} ^ {*after}):
            tech = corporation.techs[level - 1]
            title = state.game.rules[tech.rule].title
            if level in after:
                state.tell("tech.unlock", f"{state.name} unlocks the tech {title}.")
                corporation.charter.start_tech(state, tech)
            else:
                state.tell("tech.unlock", f"{state.name} loses the tech {title}.")
                tech.lost(state)


def _stay(state: Position, tracker: str, claims: Claims) -> None:
    player, whose = state.player, f"{state.name}'s {tracker} tracker"
    if (payout := _payout(player, tracker)) and claims != "nothing":
        state.tell("rover.top", f"{whose} is at the top, and pays out again.")
        gain_movement(state, payout)
    else:
        rule, how = _hindrance(player, tracker)
        state.tell(rule, f"{whose} is {how}: the step is lost.")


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
    return player.corporation.charter.ahead(player, tracker) or _payout(player, tracker)


def cannot_advance(state: Position, tracker: str) -> Refusal | None:
    """Why a free choice of tracker cannot fall on this one."""
    player = state.player
    if _can_advance(player, tracker):
        return None
    rule, how = _hindrance(player, tracker)
    return Refusal(rule, f"The {tracker} tracker is {how}. Choose one that can move.")


def claim(state: Position, spot: Spot, synergy: bool = True) -> None:
    """Take a space's benefits. Medals and tech levels follow from where trackers stand."""
    player = state.player
    space = player.corporation.space(spot)
    if space == _BLANK:
        return
    if abilities := state.abilities():
        space = adjust(state, space, lambda ability, s: ability.benefits(player, spot.track, s))
    if space.civ:
        state.tell("civ.milestone", f"{state.name} earns a civ card of rank {space.civ}.")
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
    for ability in abilities:
        ability.claimed(state, space)


_BLANK = Space()


def gain_patches(state: Position, patches: int = 1) -> None:
    for _ in range(patches):
        state.pool.append(PlacePatch())
        state.tell("patch.gain", f"{state.name} gains a biomass patch.")


def gain_boosts(state: Position, boosts: int = 1) -> None:
    for _ in range(adjust(state, boosts, lambda ability, n: ability.boosts(n))):
        state.pool.append(Synergy())
        state.tell("track.synergy", f"{state.name} gains a synergy boost.")


class Synergy(Effect, frozen=True, tag="synergy"):
    rule = "track.synergy"
    answers = (Boost,)
    steps: Small = 1

    def label(self, state: Position) -> str:
        return "boost a tracker" + (f" by {self.steps}" if self.steps > 1 else "")

    def candidates(self, state: Position) -> Sequence[Action]:
        return _BOOSTS

    def choices(self, state: Position) -> Sequence[Action]:
        player = state.player
        return [boost for boost in _BOOSTS if _can_advance(player, boost.track)]

    def refusal(self, state: Position, action: Boost) -> Refusal | None:
        return cannot_advance(state, action.track)

    def resolve(self, state: Position, action: Boost) -> None:
        advance(state, action.track, self.rule, self.steps)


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

    def label(self, state: Position) -> str:
        return f"choose where the {self.tracker} tracker goes"

    def options(self, state: Position) -> dict[str, str]:
        player = state.player
        ahead = player.corporation.charter.ahead(player, self.tracker)
        options = {str(s): f"Move there, for {player.corporation.space(s)}" for s in ahead}
        if all(spot.step <= player.tracks[self.tracker] for spot in ahead):
            options["stay"] = "Stay there"
        return options

    def refusal(self, state: Position, action: Any) -> Refusal | None:
        refusal = super().refusal(state, action)
        return refusal and Refusal(state.player.corporation.charter.rule, refusal.reason)

    def answer(self, state: Position, option: str) -> None:
        if spot := Spot.read(option):
            _step(state, state.player, self.tracker, spot, self.cause, self.claims)
        else:
            _stay(state, self.tracker, self.claims)
        advance(state, self.tracker, self.cause, self.steps - 1, self.claims, self.until)


class PatchOr(Question, frozen=True, tag="patch-or"):
    rule = "track.either"
    patches: Small
    other: str

    def label(self, state: Position) -> str:
        return "choose what your biomass space gives"

    def options(self, state: Position) -> dict[str, str]:
        other = (
            {self.other: f"Advance {self.other}"} if self.other in TRACKS else {"boost": "A boost"}
        )
        return {"patch": "A patch", **other} if self.patches else other

    def answer(self, state: Position, option: str) -> None:
        if option == "patch":
            gain_patches(state, self.patches)
        elif option == "boost":
            gain_boosts(state)
        else:
            advance(state, option, self.rule)


class Fall(Effect, frozen=True, tag="regress"):
    """One of some trackers must go down: one of those that can go furthest."""

    answers = (Regress,)
    cause: str
    trackers: tuple[TrackName, ...]
    steps: Small = 1

    @property
    def rule(self) -> str:
        return self.cause

    def label(self, state: Position) -> str:
        which = series(self.trackers, "or") if len(self.trackers) <= 2 else "a tracker"
        return f"regress {which} by {self.steps}"

    def candidates(self, state: Position) -> Sequence[Action]:
        return [Regress(tracker) for tracker in self.trackers]

    def refusal(self, state: Position, action: Regress) -> Refusal | None:
        if action.track not in self.trackers:
            return Refusal(self.rule, f"It must be {series(self.trackers, 'or')} that goes down.")
        room = {tracker: len(self._way_down(state, tracker)) for tracker in self.trackers}
        if room[action.track] == max(*room.values(), 1):
            return None
        fall = count(room[action.track], "step")
        return Refusal(
            "track.regress", f"That tracker can go down {fall}. Choose one with more room."
        )

    def resolve(self, state: Position, action: Regress) -> None:
        spot = self._way_down(state, action.track)[-1]
        state.tell("track.regress", f"{state.name} regresses {action.track} to step {spot.step}.")
        _put(state, state.player, action.track, spot)

    def _way_down(self, state: Position, tracker: str) -> list[Spot]:
        player, way = state.player.copy(), list[Spot]()
        charter = player.corporation.charter
        while len(way) < self.steps and (spot := charter.behind(player, tracker)):
            charter.put(player, tracker, spot)
            way.append(spot)
        return way
