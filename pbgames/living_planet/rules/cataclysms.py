"""The Cataclysm phase."""

from collections.abc import Iterable, Iterator, Sequence

from pbgames.authoring import Action, Automatic
from pbgames.living_planet.components.pieces import cataclysm_title, kind_of
from pbgames.living_planet.components.planet import Die
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import hits
from pbgames.living_planet.rules.action_phase import upkeep
from pbgames.living_planet.rules.decisions import Choice


def matching(state: Position, die: Die) -> list[str]:
    """The hexagons that show a cataclysm with this die."""
    return list(dict.fromkeys(hexagon for hexagon, _ in state.planet.cataclysms.get(die, ())))


def is_choice(state: Position, die: Die) -> bool:
    """Whether a player chooses which of this die's cataclysms fire."""
    by_player = die[0] in state.seats and not state.game.options.all_cataclysms
    return by_player and len(matching(state, die)) > 1


def shielded(state: Position, site: str, kind: str) -> bool:
    seat = state.control.get(site)
    if seat is None or _roofless(state, site):
        return False
    shields = state.controlled(seat, "protective")
    return any(state.buildings[shield].entry.against == kind for shield in shields)


def targets(
    state: Position, hexagon: str, kind: str, lethal: bool
) -> tuple[list[str], list[tuple[int, str]]]:
    """The unshielded buildings of a hexagon that this type hits, and the units in the open."""
    # A Lethal cataclysm spares no unit outside a building, whatever its type usually hits.
    hit = ("land", "ships") if lethal else state.game.pack.cataclysms[kind].units
    units = [
        (seat, name)
        for seat in state.seats
        for name, unit in state.units[seat].items()
        if unit.hexagon == hexagon
        and not (unit.site or unit.aboard)
        and ("ships" if kind_of(name) == "ship" else "land") in hit
    ]
    sites = exposed(state, hexagon, kind, lethal)
    return [site for site in sites if not shielded(state, site, kind)], units


def exposed(state: Position, hexagon: str, kind: str, lethal: bool) -> list[str]:
    """The buildings and printed places that this type reaches, shielded or not."""
    planet, terrains = state.planet, state.game.pack.cataclysms[kind].squares
    return [
        site
        for site in planet.tiles[hexagon].sites
        if site in state.buildings
        and (planet.sites[site].square.terrain in terrains or (lethal and _roofless(state, site)))
    ]


def _roofless(state: Position, site: str) -> bool:
    return state.buildings[site].entry.role in ("salt", "crystal")


def reach(state: Position, icons: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str, bool]]:
    """Each hexagon that these cataclysms strike, with the type and whether it is Lethal there."""
    planet, forces = state.planet, state.setup.special.cataclysms
    for hexagon, kind in icons:
        yield hexagon, kind, state.setup.force(kind) == "lethal"
        for other in planet.neighbours[hexagon] if state.game.pack.cataclysms[kind].spreads else ():
            if planet.tiles[hexagon].edges[planet.side(hexagon, planet.tiles[other].cell)] != "S":
                yield other, kind, forces.get(kind) == "lethal"


def force_rule(state: Position, kind: str) -> str:
    """The rule by which this type is Lethal or Minor."""
    force = state.setup.special.cataclysms.get(kind, "lethal")
    return state.setup.because(f"{force}-{kind}", f"cataclysm.{force}")


def begin(state: Position) -> None:
    die = state.colour, state.value
    if is_choice(state, die):
        state.push(Task("fire", state.colour))
    else:
        fire(state, state.planet.cataclysms[die])


# The types that have a rule of their own.
RULES = {kind: f"cataclysm.{kind}" for kind in ("tidal-wave", "wildfire", "flood", "eruption")}


def fire(state: Position, icons: Iterable[tuple[str, str]]) -> None:
    """Protection and Garages count as they stand now, whatever the hits then do to them."""
    garages = {by for s, by in state.control.items() if state.buildings[s].entry.role == "garage"}
    due: list[Task] = []
    for icon in icons:
        for hexagon, kind, lethal in reach(state, [icon]):
            name, where = cataclysm_title(kind), state.title(hexagon)
            text = f"{name} on {where}!" if hexagon == icon[0] else f"It spreads to {where}."
            state.tell(RULES.get(kind, "cataclysm.match"), text)
            sites, units = targets(state, hexagon, kind, lethal)
            if lethal and (sites or units):
                state.tell(force_rule(state, kind), f"The {name} is Lethal.")
            on_building, on_fallen, on_unit = hits.LETHAL if lethal else hits.NORMAL
            for site in exposed(state, hexagon, kind, lethal):
                if site in sites:
                    owner = state.owner(site)
                    seat = state.leader if owner is None else owner
                    only_fallen = site in state.occupants and site not in state.control
                    step = on_fallen if only_fallen else on_building
                    due.append(Task(step, seat, site, kind, int(seat in garages)))
                else:
                    text = f"is protected at {state.title(site)}."
                    state.tell("cataclysm.protection", text, state.control[site])
            due += [Task(on_unit, s, hexagon, unit, int(s in garages)) for s, unit in units]
    if due:
        due.sort(key=lambda hit: (hit.seat - state.leader) % len(state.seats))
        state.push(*due, Task("aftermath"))


class Fire(Choice):
    rule = "cataclysm.choice"
    kinds = (do.Fire, do.Done)

    def _unfired(self, state: Position) -> list[str]:
        return [h for h in matching(state, (state.colour, state.value)) if h not in state.fired]

    def prompt(self, state: Position, task: Task) -> str:
        if state.fired:
            return "Fire a further cataclysm, or let those chosen strike."
        return "Your die matches several cataclysms. Choose at least one to fire."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        fires = [do.Fire(hexagon) for hexagon in self._unfired(state)]
        return [*fires, do.DONE] if state.fired else fires

    def play(self, state: Position, task: Task, action: Action) -> None:
        if isinstance(action, do.Fire):
            state.fired += (action.hexagon,)
            text = f"picks the cataclysm on {state.title(action.hexagon)}."
            state.tell(self.rule, text, task.seat)
            if self._unfired(state):
                state.push(task)
                return
        fired, state.fired = state.fired, ()
        icons = state.planet.cataclysms[state.colour, state.value]
        fire(state, [icon for icon in icons if icon[0] in fired])


def _aftermath(state: Position, task: Task) -> None:
    for seat in state.clockwise():
        upkeep.scrap_without_garage(state, seat)


STEPS = {"fire": Fire(), **hits.STEPS, "aftermath": Automatic(_aftermath)}
