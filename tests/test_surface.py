"""What a release offers keeps working.

That is its names and their arguments, the members of what users are handed, the attributes that an
override may read, the command's flags, and each game's options, rule ids and action text.

`python -m tests.test_surface` adds whatever is new to the frozen list. Nothing is taken out of it.
"""

import argparse
import dataclasses
import functools
import importlib
import inspect
import pkgutil
from pathlib import Path

import pbgames
from pbgames import commands, lessons, playtest
from pbgames.bots import play_on, play_out
from pbgames.core.mods.verbs import CommonVerbs
from pbgames.living_planet import Blueprint, Campaign
from pbwidgets import Playtest, Table
from pbwidgets.campaign import CampaignBook
from pbwidgets.sags import SagsCharts

FROZEN = Path(__file__).parent / "samples/surface.txt"
MODULES = [
    *("pbgames", "pbgames.bots", "pbgames.lessons", "pbgames.playtest"),
    *("pbgames.authoring", "pbgames.conformance"),
    *(f"pbgames.{game.replace('-', '_')}" for game in pbgames.games()),
    *("pbwidgets", "pbwidgets.boards.escape_velocity", "pbwidgets.campaign", "pbwidgets.sags"),
]
# Users are handed these, and never build them.
UNBUILT = {"Match", "Node", "State", "View", "Game", "Report", "Comparison", "Sweep", "Planet"}
UNBUILT |= {"Duel", "Finding", "Review", "Tuning"}
# These have public names for the engines' sake. The manual offers none of them.
INTERNAL = {
    "Game": "action_kinds check_seat hooked options_type pack_type package position_type "
    "position_version secrets",
    "Match": "begin restore",
    "Engine": "position_type",
    "Position": "carry_on veto",
    "Step": "may_wait",
    "Turns": "action_kinds rules",
    "Secret": "may_show",
    "State": "record standing",
    "Action": "canonical",
    "Draft": "finished kind",
    "Option": "accept",
    "Planet": "counted covered energy_tracks full_lines holding icons loaded patches rovers "
    "squares_with terrain with_patch with_tile without",
    "Tile": "face faces named outlines title",
}
# What each game's page lets an override read. `at(x)` is the first of a list's or a dict's values.
PROMISED = {
    "planet-unknown": """
        state.round state.commander state.tiles(0) player.tracks player.lifepods player.meteorites
        player.planet.terrain_at((0,0)) player.planet.is_ice((0,0)) player.planet.count_uncovered()
        player.planet.count_meteorites() placement.squares placement.tile.name placement.tile.size
        placement.tile.resources placement.tile.meteor""",
    "living-planet": """
        state.round state.leader state.dice state.value state.bank state.money(0)
        state.screens[0]["iron"] state.pool state.prices state.crashes state.pipelines state.chips
        state.control at(state.buildings).kind at(state.buildings).number at(state.units[0]).hexagon
        at(state.units[0]).site at(state.units[0]).active at(state.units[0]).aboard
        state.planet.neighbours""",
    "escape-velocity": """
        state.round state.order state.sky state.markets state.colonies state.waiting state.survey
        player.company player.cash player.stock player.drive player.claim player.equipment
        player.warehouses player.orbits at(player.shuttles).surface at(player.shuttles).space
        at(player.shuttles).cubes at(player.shuttles).colonist""",
    "meepleship": """
        state.round state.seat state.actions state.enforcers state.enforcer.area state.enforcer.tech
        state.enforcer.cards state.enforcer.set_backs state.enforcer.timers state.enforcer.probed
        state.meeples state.foes state.mars state.saucers state.invaders state.landed""",
}


@functools.cache
def offered():
    return {*exported(), *of_the_games(), *members(), *promised(), *flags()}


def exported():
    for path in MODULES:
        module = importlib.import_module(path)
        for name in module.__all__:
            yield f"{path}.{name}"
            thing = getattr(module, name)
            built = inspect.isclass(thing) and "__init__" in vars(thing) and name not in UNBUILT
            if inspect.isfunction(thing) or built:
                yield from (f"{path}.{name}({arg})" for arg in inspect.signature(thing).parameters)
            if inspect.isclass(thing) and not issubclass(thing, Exception):
                yield from members_of(thing)


def members_of(kind, instance=None):
    """Methods with their arguments, properties and fields; with an instance, its attributes too."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith(("pbgames", "pbwidgets"))]
    if kind.__module__.startswith(("pbgames.core.machine", "pbgames.core.simple")):
        ours = [kind]  # Their bases are listed too.
    names = {name for base in ours for name in vars(base)} | set(getattr(instance, "__dict__", ()))
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    for name in names - set(INTERNAL.get(kind.__name__, "").split()):
        if not name.startswith("_"):
            yield f"{kind.__name__}.{name}"
            if inspect.isroutine(method := getattr(kind, name, None)) and not isinstance(
                method, functools.cached_property
            ):
                arguments = set(inspect.signature(method).parameters) - {"self"}
                yield from (f"{kind.__name__}.{name}({argument})" for argument in arguments)


def members():
    """Of the things that users are handed, whether or not their classes are exported."""
    game = pbgames.load("meepleship", max_rounds=1)
    match, how = game.new_match(1), {"games": 1, "bots": "random", "progress": False}
    advice = lessons.rank_moves(match.state.view(0), 1, moves=1)[0]
    play_out(match)
    report, comparison = playtest.simulate(game, **how), playtest.compare(game, game, **how)
    reviewed = playtest.review(game, **how | {"games": 24, "second": "novice", "workers": 1})
    tuned = playtest.tune(
        game, {"players": [1]}, {"rounds": 1}, **how | {"games": 40, "workers": 1}
    )
    people = playtest.compare_people(
        game.variant(max_rounds=50), [{"players": 2, "rounds": 9}], **how | {"bots": "heuristic"}
    )
    things = [
        people,
        *(reviewed, reviewed.notes[0], tuned),
        *(match, match.node, match.state.view(0), pbgames.edit_pack(game), advice, report),
        *(game.options.describe()["players"], comparison, report.measures["rounds"]),
        *(comparison.differences["rounds"], playtest.sweep(game, players=[1], **how)),
        *(playtest.replay(match, game), Blueprint(), Campaign("no-such-campaign.json")),
        *(
            Table(match),
            Playtest(game),
            SagsCharts(),
            CampaignBook(Campaign("no-such-campaign.json")),
        ),
    ]
    for thing in things:
        yield from members_of(type(thing), thing)
    yield from (
        f"Game.{name}" for name in ("id", "title", "options", "pack") if getattr(game, name)
    )
    for name in ("to_act", "round", "game", "names"):
        yield from [f"State.{name}"] * hasattr(match.state, name)


def promised():
    def at(values):
        return next(iter(values.values() if isinstance(values, dict) else values))

    for game_id, expressions in PROMISED.items():
        state = pbgames.load(game_id).initial_state()
        play_on(state, "heuristic", seed=1, rounds=1)
        while game_id == "living-planet" and not state.order:
            state.apply(state.legal_actions()[0])
        names = {"state": state, "at": at, "player": at(getattr(state, "players", [None]))}
        if game_id == "planet-unknown":
            names["placement"] = a_placement()
        for expression in expressions.split():
            eval(expression, names)
            yield f"{game_id} override reads {expression}"


def a_placement():
    seen = []

    def note(standard, state, seat, placement):
        seen.append(placement)
        return standard(state, seat, placement)

    play_on(
        pbgames.load("planet-unknown", overrides={"tile.place": note}).initial_state(), rounds=1
    )
    return seen[0]


def flags():
    subcommands = argparse.ArgumentParser().add_subparsers()
    for module in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{module.name}")
        if hasattr(command, "add_to"):
            parser = command.add_to(subcommands)
            name = parser.prog.split()[-1]
            for action in parser._actions:
                yield from (f"pbgames {name} {flag}" for flag in action.option_strings)


def of_the_games():
    for game in map(pbgames.load, pbgames.games()):
        yield from (f"{game.id} option {name}" for name in game.options.describe())
        yield from (f"{game.id} rule {rule}" for rule in game.rules)
        yield from (f"{game.id} action {kind.form}" for kind in game.action_kinds)
        for rule, signature in game.hooks.items():
            yield f"{game.id} hook {rule}({', '.join(signature.parameters)})"
        yield from (f"{game.id} mod adds {kind}" for kind in game._component_kinds)
        state = game.variant(mods=[pbgames.Mod("empty")]).initial_state()
        yield from (f"{game.id} mod pays {good}" for good in state.goods)
        for name in {*vars(game._verbs), *vars(CommonVerbs)} - {"carry_on", "goods"}:
            if not name.startswith("_"):
                arguments = inspect.signature(getattr(state, name)).parameters
                yield f"{game.id} mod calls {name}({', '.join(arguments)})"


def frozen():
    return set(FROZEN.read_text("utf-8").splitlines())


def test_all_that_was_offered_still_is():
    assert frozen() - offered() == set()


def test_whatever_is_new_is_meant_to_be_kept():
    assert offered() - frozen() == set()


if __name__ == "__main__":
    FROZEN.write_text("\n".join(sorted(frozen() | offered())) + "\n", "utf-8")
