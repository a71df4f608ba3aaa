"""Jump Drive: lifepods unlock the techs, and the tech track only loses medals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pbgames.core.errors import Error
from pbgames.core.words import count
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability, Power, Small
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.spaces import Spot
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position.effects import Question
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.rules import tracks
from pbgames.planet_unknown.rules.objectives import DrawObjective, PickObjective
from pbgames.planet_unknown.rules.patches import PlacePatch
from pbgames.planet_unknown.rules.resources import Energy, Resource

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position


LETTERS = "abcdefghi"


class JumpDrive(Charter, frozen=True, tag="jump-drive"):
    rule = "corporation.jump-drive"
    scores = True
    plain = False
    techs_from_track = False

    def unlocked(self, player: Player) -> tuple[int, ...]:
        return tuple([LETTERS.index(letter) + 1 for letter in str(player.memo.get("techs", ""))])

    def tracker_medals(self, player: Player, tracker: str) -> int:
        if tracker != "tech":
            return super().tracker_medals(player, tracker)
        reached = player.corporation.tracks[tracker][: player.tracks[tracker] + 1]
        return next((space.medals for space in reversed(reached) if space.medals), 0)

    def scoring_lifepods(self, player: Player) -> int:
        return player.lifepods - len(self.unlocked(player))

    def lifepod_collected(self, state: Position) -> None:
        state.pool.append(AssignLifepod())

    def check(self, player: Player) -> None:
        letters, allowed = (
            str(player.memo.get("techs", "")),
            LETTERS[: len(player.corporation.techs)],
        )
        if len(set(letters) & set(allowed)) != len(letters):
            raise Error(f"Each unlocked tech, of {', '.join(allowed.upper())}, is listed once.")
        if len(letters) > player.lifepods:
            raise Error(
                "Each unlocked tech holds a collected lifepod, so that takes "
                f"{count(len(letters), 'lifepod')} collected, not {player.lifepods}."
            )


class AssignLifepod(Question, frozen=True, tag="assign-lifepod"):
    rule = "corporation.jump-drive"

    def label(self, state: Position) -> str:
        return "unlock a tech with the lifepod, or keep it to score"

    def options(self, state: Position) -> dict[str, str]:
        player = state.player
        techs = {
            letter: f"Unlock {state.game.rules[tech.rule].title}"
            for letter, tech in zip(LETTERS, player.corporation.techs, strict=False)
            if letter not in str(player.memo.get("techs", ""))
        }
        return {"score": "Keep it to score", **techs}

    def answer(self, state: Position, option: str) -> None:
        player = state.player
        where = "in the scoring area" if option == "score" else f"on tech {option.upper()}"
        state.tell(self.rule, f"{state.name} puts a lifepod {where}.")
        if option != "score":
            before = player.corporation.charter.unlocked(player)
            player.remember("techs", "".join(sorted(f"{player.memo.get('techs', '')}{option}")))
            tracks.update_techs(state, before)


class Conversion(Power, frozen=True, tag="conversion"):
    rule = "tech.conversion"
    once = "round"

    def ready(self, state: Position) -> bool:
        return PlacePatch() in state.pool

    def work(self, state: Position) -> None:
        state.pool.remove(PlacePatch())
        tracks.gain_boosts(state)


class TerrainJump(Power, frozen=True, tag="terrain-jump"):
    rule = "tech.terrain-jump"
    once = "round"

    def ready(self, state: Position) -> bool:
        return False  # It is used by teleporting.

    def teleports(self, state: Position, origin: int) -> int:
        planet = state.player.planet
        if self.spent(state):
            return 0
        return next((squares for squares in planet.terrain if squares & origin), 0)

    def teleported(self, state: Position) -> None:
        self.spend(state)


class DoubleBoost(Power, frozen=True, tag="double-boost"):
    rule = "tech.double-boost"
    once = "round"
    steps: Small = 2

    def ready(self, state: Position) -> bool:
        return tracks.Synergy() in state.pool

    def work(self, state: Position) -> None:
        state.pool[state.pool.index(tracks.Synergy())] = tracks.Synergy(self.steps)


class TechEnergy(Energy, frozen=True, tag="tech-energy"):
    """The last tile's tech squares act as energy, and join the energy areas beside them."""

    def offered(self, state: Position) -> list[str]:
        planet = state.player.planet.counted()
        own = planet.tiles[-1].mask & planet.squares_with("tech") if planet.tiles else 0
        area = grid.area_of(own, own | planet.squares_with("energy"))
        border = grid.neighbours(area) & ~area
        offered = [track for track in TRACKS if planet.squares_with(track) & border]
        for ability in state.abilities():
            offered = ability.energy_tracks(offered)
        return offered


class TechAsEnergy(Ability, frozen=True, tag="tech-as-energy"):
    rule = "tech.tech-as-energy"
    optional = True

    def uses(self, state: Position) -> Sequence[str]:
        return [""] * (Resource("tech") in state.pool and bool(state.player.planet.tiles))

    def use(self, state: Position, on: str) -> None:
        square = state.player.planet.tiles[-1].square
        state.pool[state.pool.index(Resource("tech"))] = TechEnergy(square)


class Echo(Power, frozen=True, tag="echo"):
    rule = "tech.echo"
    once = "game"

    def work(self, state: Position) -> None:
        state.pool.append(EchoStep())


class EchoStep(Question, frozen=True, tag="echo-step"):
    rule = "tech.echo"

    def label(self, state: Position) -> str:
        return "pick the tracker whose step pays on every track"

    def options(self, state: Position) -> dict[str, str]:
        return {t: f"Claim step {step} of every track" for t, step in state.player.tracks.items()}

    def answer(self, state: Position, option: str) -> None:
        player, step = state.player, state.player.tracks[option]
        state.tell(self.rule, f"{state.name} claims step {step} of every track.")
        for track in TRACKS:
            if step <= player.corporation.top[track]:
                tracks.claim(state, Spot(track, step))


class NewObjective(Power, frozen=True, tag="new-objective"):
    rule = "tech.new-objective"
    once = "game"
    cards: Small = 3

    def work(self, state: Position) -> None:
        for _ in range(self.cards):
            state.defer(DrawObjective(self.rule, "hand"))
        state.defer(PickObjective(self.rule, "hand", "shared", "gone"))
