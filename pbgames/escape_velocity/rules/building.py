"""The Build card: name a card and its site, then pay for it piece by piece."""

from collections.abc import Iterable

from msgspec.structs import replace

from pbgames.authoring import COUNT, REFUSAL, Action, Move, Refusal, Task, count, hook, series
from pbgames.escape_velocity.components.places import BODY_OF, PLANETS, THE, a
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Built, Project, new_task, plus, unstocked
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules.abilities import gives_locally, remembered, unused
from pbgames.escape_velocity.rules.claims import needs_claim

LEAST_CARDS = 1


def _matches(state: Position, seat: int, design: str) -> int:
    designs = state.game.pack.equipment
    symbol = designs[design].symbol
    return [designs[key].symbol for key, _ in state.players[seat].equipment].count(symbol)


@hook("build.development", COUNT)
def development(state: Position, seat: int, design: str) -> int:
    """The cards that a design costs, before once-a-turn equipment and rivals' symbols."""
    level = state.game.pack.equipment[design].level
    return max(level - _matches(state, seat, design), LEAST_CARDS)


@hook("build.site", REFUSAL)
def site_refusal(state: Position, seat: int, design: str, location: str) -> Refusal | None:
    """Why a design may not stand at a location."""
    if state.game.pack.equipment[design].orbital and location not in PLANETS:
        return Refusal("build.site", f"An orbital must circle a planet, not {THE[location]}.")
    return needs_claim(state, seat, location, "build")


@remembered
def quote(state: Position, seat: int, design: str, site: str) -> tuple[int, tuple[str, ...]]:
    """The development cost, and the once-a-turn equipment that brings it down to that."""
    cost, used = development(state, seat, design), []
    if cost > LEAST_CARDS:
        for name, cards in unused(state, seat, "development_discount", site):
            if cost > LEAST_CARDS:
                cost = max(cost - cards, LEAST_CARDS)
                used.append(name)
    return cost, tuple(used)


def licensors(state: Position, seat: int, design: str) -> list[int]:
    return [s for s in state.order if s != seat and _matches(state, s, design)]


def cubes_at(state: Position, seat: int, design: str, site: str) -> tuple[str, ...]:
    player = state.players[seat]
    orbital = state.game.pack.equipment[design].orbital
    return player.orbits.get(BODY_OF[site], ()) if orbital else player.warehouses.get(site, ())


def _least_cards(state: Position, seat: int, design: str, cost: int) -> int:
    """The development cost after every licence that the player can afford."""
    if cost <= LEAST_CARDS:
        return cost
    rivals, fee = len(licensors(state, seat, design)), state.game.pack.money.licence
    return max(cost - min(rivals, state.players[seat].cash // fee if fee else rivals), LEAST_CARDS)


def actions(state: Position, seat: int) -> list[Action]:
    """The same as `build_refusal`, working out once what is the same for every site."""
    game, player = state.game, state.players[seat]
    found: list[Action] = []
    spare = len(player.hand) - 1
    if spare < LEAST_CARDS and not game.overrides:
        return [do.DONE]
    sites = game.locations if site_refusal.overridden(state) else game.sites(player.claim)
    varies = gives_locally(state, seat, "development_discount")
    for design in dict.fromkeys(player.hand):
        cubes, least = game.pack.equipment[design].cubes, None
        if cubes and not player.warehouses and not player.orbits:
            continue
        for site in sites:
            if cubes and len(cubes_at(state, seat, design, site)) < cubes:
                continue
            if least is None or varies:
                least = quote(state, seat, design, site)[0]
                if least > spare:  # Licences may yet bring it within reach.
                    least = _least_cards(state, seat, design, least)
            if least > spare and not varies:
                break
            if least <= spare and not site_refusal(state, seat, design, site):
                found.append(do.Build(design, site))
    return [*found, do.DONE]


def build_refusal(state: Position, seat: int, action: do.Build) -> Refusal | None:
    design, site, hand = action.design, action.location, state.players[seat].hand
    entry = state.game.pack.equipment[design]
    if design not in hand:
        return Refusal("build.place", f"You have no {entry.name} in your hand.")
    if refusal := site_refusal(state, seat, design, site):
        return refusal
    if (held := len(cubes_at(state, seat, design, site))) < entry.cubes:
        store = "in orbit round" if entry.orbital else "in your warehouse on"
        needs = f"{entry.name} needs {count(entry.cubes, 'cube')} {store} {THE[site]}"
        rule = "build.orbital" if entry.orbital else "build.materials"
        return Refusal(rule, f"{needs}, and you have {held}.")
    least = _least_cards(state, seat, design, quote(state, seat, design, site)[0])
    if least >= len(hand):
        cost = f"{entry.name} costs at least {count(least, 'other card')}"
        return Refusal("build.development", f"{cost}, and you have {len(hand) - 1}.")
    return None


def build(state: Position, seat: int, action: do.Build) -> None:
    design, site = action.design, action.location
    cost, used = quote(state, seat, design, site)
    state.players[seat].give_up(design)
    state.turn.used += used
    state.turn.project = Project(design, site, cost)
    helped = f", helped by {series(used)}" if used else ""
    name = state.game.name_of(design)
    state.tell("build.development", f"develops {name} for {count(cost, 'card')}{helped}.", seat)
    state.push(new_task("pay", seat))
    _settle(state, seat)


def owed(state: Position) -> tuple[Project, int, int]:
    """The card being built, and the cards and cubes still to be paid for it."""
    project = state.turn.project
    assert project
    cubes = state.game.pack.equipment[project.design].cubes
    return project, project.cost - project.cards, cubes - project.cubes


def can_finish(state: Position, seat: int) -> bool:
    """Whether the player holds enough to pay the rest."""
    (project, cards, cubes), player = owed(state), state.players[seat]
    unpaid = [s for s in licensors(state, seat, project.design) if s not in project.licensors]
    fee = state.game.pack.money.licence
    affordable = player.cash // fee if fee else len(unpaid)
    licences = min(len(unpaid), affordable, max(project.cost - LEAST_CARDS, 0))
    enough_cubes = cubes <= len(cubes_at(state, seat, project.design, project.site))
    return enough_cubes and cards <= len(player.hand) + licences


def prompt(state: Position, task: Task) -> str:
    project, cards, cubes = owed(state)
    parts = [count(n, noun) for n, noun in ((cards, "card"), (cubes, "cube")) if n]
    return f"Pay {series(parts)} for {state.game.name_of(project.design)}."


def _discards(state: Position, seat: int) -> Iterable[Action]:
    return map(do.Discard, dict.fromkeys(state.players[seat].hand))


def _licences(state: Position, seat: int) -> Iterable[Action]:
    return [do.License(rival + 1) for rival in licensors(state, seat, owed(state)[0].design)]


def _supplies(state: Position, seat: int) -> Iterable[Action]:
    project = owed(state)[0]
    return map(do.Supply, dict.fromkeys(cubes_at(state, seat, project.design, project.site)))


def discard_refusal(state: Position, seat: int, action: do.Discard) -> Refusal | None:
    if not owed(state)[1]:
        return Refusal("build.development", "The development cost is paid.")
    if action.design not in state.players[seat].hand:
        name = state.game.name_of(action.design)
        return Refusal("build.development", f"You have no {name} in your hand.")
    return None


def discard(state: Position, seat: int, action: do.Discard) -> None:
    project = owed(state)[0]
    state.players[seat].give_up(action.design)
    state.discards += (action.design,)
    state.turn.project = replace(project, cards=project.cards + 1)
    state.tell("build.development", f"pays with {state.game.name_of(action.design)}.", seat)
    _settle(state, seat)


def license_refusal(state: Position, seat: int, action: do.License) -> Refusal | None:
    (project, cards, _), rival = owed(state), action.player - 1
    if rival not in licensors(state, seat, project.design):
        reason = f"{state.names[rival]} is not a rival with that symbol in play."
        return Refusal("build.licence", reason)
    if rival in project.licensors:
        reason = f"You have already paid {state.names[rival]} for this card."
        return Refusal("build.licence", reason)
    if not cards or project.cost <= LEAST_CARDS:
        return Refusal("build.licence", "The development cost can go no lower.")
    return state.unaffordable(seat, state.game.pack.money.licence, "build.licence", "A licence")


def pay_rival(state: Position, seat: int, action: do.License) -> None:
    project, rival, fee = owed(state)[0], action.player - 1, state.game.pack.money.licence
    state.players[seat].cash -= fee
    state.players[rival].cash += fee
    paid = (*project.licensors, rival)
    state.turn.project = replace(project, cost=project.cost - 1, licensors=paid)
    state.tell("build.licence", f"pays {state.names[rival]} ${fee} to save a card.", seat)
    _settle(state, seat)


def supply_refusal(state: Position, seat: int, action: do.Supply) -> Refusal | None:
    project, _, cubes = owed(state)
    if not cubes:
        return Refusal("build.materials", "This card needs no more cubes.")
    if action.cube not in cubes_at(state, seat, project.design, project.site):
        return Refusal("build.materials", f"You have no {action.cube.title()} cube at the site.")
    return None


def supply(state: Position, seat: int, action: do.Supply) -> None:
    player, project = state.players[seat], owed(state)[0]
    if orbital := state.game.pack.equipment[project.design].orbital:
        player.orbits = unstocked(player.orbits, BODY_OF[project.site], action.cube)
    else:
        player.warehouses = unstocked(player.warehouses, project.site, action.cube)
    state.bag[action.cube] += 1
    state.turn.project = replace(project, cubes=project.cubes + 1)
    rule = "build.orbital" if orbital else "build.materials"
    state.tell(rule, f"pays with {a(action.cube, 'cube')}.", seat)
    _settle(state, seat)


def _settle(state: Position, seat: int) -> None:
    (project, cards, cubes), player = owed(state), state.players[seat]
    if not cards and not cubes:
        entry = state.game.pack.equipment[project.design]
        player.equipment = plus(player.equipment, Built(project.design, project.site))
        state.turn.project = None
        state.pop()
        where = f"{'in orbit round' if entry.orbital else 'on'} {THE[project.site]}"
        state.tell("build.place", f"puts {entry.name} in service {where}.", seat)
        state._invoke("equipment", project.design, seat)


def abandon(state: Position, seat: int) -> None:
    """What has been paid is lost."""
    design, player = owed(state)[0].design, state.players[seat]
    player.hand = plus(player.hand, design)
    state.turn.project = None
    text = f"can no longer pay for {state.game.name_of(design)}, and takes it back."
    state.tell("build.place", text, seat)


PAYMENTS: dict[type[Action], Move] = {
    do.Discard: Move(discard, discard_refusal, _discards),
    do.License: Move(pay_rival, license_refusal, _licences),
    do.Supply: Move(supply, supply_refusal, _supplies),
}
