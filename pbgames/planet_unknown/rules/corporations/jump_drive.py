"""What the charter and techs of Jump Drive do in play."""

from collections.abc import Sequence

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.corporations.jump_drive import (
    LETTERS,
    Conversion,
    DoubleBoost,
    Echo,
    JumpDrive,
    NewObjective,
    TechAsEnergy,
    TerrainJump,
)
from pbgames.planet_unknown.components.spaces import Spot
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position.effects import (
    AssignLifepod,
    DrawObjective,
    EchoStep,
    Energy,
    PickObjective,
    PlacePatch,
    Resource,
    Synergy,
    TechEnergy,
)
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import tracks, triggers
from pbgames.planet_unknown.rules.abilities import spend, spent
from pbgames.planet_unknown.rules.resolvers import QuestionResolver, resolves
from pbgames.planet_unknown.rules.resources import EnergyResolver


@triggers.lifepod_collected.of(JumpDrive)
def _(charter: JumpDrive, state: Position) -> None:
    state.pool.append(AssignLifepod())


@resolves(AssignLifepod)
class AssignLifepodResolver(QuestionResolver[AssignLifepod]):
    def options(self, state: Position, effect: AssignLifepod) -> dict[str, str]:
        player = state.player
        techs = {
            letter: f"Unlock {state.game.rules[tech.rule].title}"
            for letter, tech in zip(LETTERS, player.corporation.techs, strict=False)
            if letter not in str(player.memo.get("techs", ""))
        }
        return {"score": "Keep the lifepod to score", **techs}

    def answer(self, state: Position, effect: AssignLifepod, option: str) -> None:
        player = state.player
        where = "in the scoring area" if option == "score" else f"on tech {option.upper()}"
        state.tell(effect.rule, f"puts a lifepod {where}.", state.seat)
        if option != "score":
            before = player.corporation.charter.unlocked(player)
            player.remember("techs", "".join(sorted(f"{player.memo.get('techs', '')}{option}")))
            tracks.update_techs(state, before)


@triggers.ready.of(Conversion)
def _(tech: Conversion, state: Position) -> bool:
    return PlacePatch() in state.pool


@triggers.work.of(Conversion)
def _(tech: Conversion, state: Position) -> None:
    state.pool.remove(PlacePatch())
    tracks.gain_boosts(state)


@triggers.ready.of(TerrainJump)
def _(tech: TerrainJump, state: Position) -> bool:
    return False  # It is used by teleporting.


@triggers.teleports.of(TerrainJump)
def _(tech: TerrainJump, state: Position, origin: int) -> int:
    planet = state.player.planet
    if spent(tech, state):
        return 0
    return next((squares for squares in planet.terrain if squares & origin), 0)


@triggers.teleported.of(TerrainJump)
def _(tech: TerrainJump, state: Position) -> None:
    spend(tech, state)


@triggers.ready.of(DoubleBoost)
def _(tech: DoubleBoost, state: Position) -> bool:
    return Synergy() in state.pool


@triggers.work.of(DoubleBoost)
def _(tech: DoubleBoost, state: Position) -> None:
    state.pool[state.pool.index(Synergy())] = Synergy(tech.steps)


@resolves(TechEnergy)
class TechEnergyResolver(EnergyResolver):
    def offered(self, state: Position, effect: Energy) -> list[str]:
        planet = state.player.planet.counted()
        own = planet.tiles[-1].mask & planet.squares_with("tech") if planet.tiles else 0
        area = grid.area_of(own, own | planet.squares_with("energy"))
        border = grid.neighbours(area) & ~area
        offered = [track for track in TRACKS if planet.squares_with(track) & border]
        for ability in state.abilities():
            offered = ability.energy_tracks(offered)
        return offered


@triggers.uses.of(TechAsEnergy)
def _(tech: TechAsEnergy, state: Position) -> Sequence[str]:
    usable = Resource("tech") in state.pool and state.player.planet.tiles
    return ("",) if usable else ()


@triggers.use.of(TechAsEnergy)
def _(tech: TechAsEnergy, state: Position, on: str) -> None:
    square = state.player.planet.tiles[-1].square
    state.pool[state.pool.index(Resource("tech"))] = TechEnergy(square)


@triggers.work.of(Echo)
def _(tech: Echo, state: Position) -> None:
    state.pool.append(EchoStep())


@resolves(EchoStep)
class EchoStepResolver(QuestionResolver[EchoStep]):
    def options(self, state: Position, effect: EchoStep) -> dict[str, str]:
        steps = state.player.tracks.items()
        return {t: f"Claim step {step} of every track, level with {t}" for t, step in steps}

    def answer(self, state: Position, effect: EchoStep, option: str) -> None:
        player, step = state.player, state.player.tracks[option]
        state.tell(effect.rule, f"claims step {step} of every track.", state.seat)
        for track in TRACKS:
            if step <= player.corporation.top[track]:
                tracks.claim(state, Spot(track, step))


@triggers.work.of(NewObjective)
def _(tech: NewObjective, state: Position) -> None:
    for _ in range(tech.cards):
        state.defer(DrawObjective(tech.rule, "hand"))
    state.defer(PickObjective(tech.rule, "hand", "shared", "gone"))
