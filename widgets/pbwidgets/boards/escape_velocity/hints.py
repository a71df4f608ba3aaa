"""How to make the decision that is due. A hint speaks only of what is possible now."""

from pbgames import Action
from pbgames.core.words import series
from pbgames.escape_velocity.components.orbits import assists
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.rules import movement
from pbwidgets.boards.base import hint_of, name_of
from pbwidgets.boards.escape_velocity import pages
from pbwidgets.boards.escape_velocity.pointing import Pointer

# In order of importance: those that do not fit are left out.
_HINTS: dict[type[Action], str] = {
    do.Choose: "Click two action cards, under the table of locations.",
    do.Subsidize: "Click a lit price or waiting colonist to put the subsidy there.",
    do.Recruit: "To recruit, click a colonist under “To come”.",
    do.Survey: "Click a location's name to survey it.",
    do.Mine: "Click a lit cube in a survey box to take it.",
    do.Take: "Click a face-up card to take it.",
    do.Build: "Click a lit card in your hand, then a location's name.",
    do.Discard: "Click a card in your hand to pay with it.",
    do.Supply: "Click a lit cube at the site to pay with it.",
    do.License: "A rival's licence saves one card.",
    do.Fly: "Click a lit space to fly the ringed shuttle there. "
    "+1 and +2 show where each body will be.",
    do.Bid: "Press Make a bid, or Pass. Nobody sees a bid until all are in.",
    do.Issue: "Press a button. Your rivals then bid for each share that you offer.",
    do.Accept: "Accept or decline the whole deal, with the buttons above.",
}
_FREE: dict[type[Action], str] = {
    do.Deliver: "Click a lit ticket to deliver.",
    do.Sell: "Click a lit selling price to sell.",
    do.Claim: "To claim an asteroid, click its name.",
    do.Load: "To load a cube, click it and then a shuttle.",
    do.Unload: "To unload a cube, click it and then a warehouse.",
    do.Drop: "To send a cube down, click it and then a warehouse.",
    do.Buy: "Click a lit buying price to buy.",
}
_OPTIONS = {do.Draw: "the deck", do.Salvage: "the top discard", do.Refit: "a lit drive"}


def hint(pointer: Pointer, shown: int, page: str) -> str:
    if not pointer.doing:
        return ""
    if shown != pointer.seat:
        deal = " Deal makes them an offer." if pointer.has_turn else ""
        return f"These are {pointer.state.names[shown]}'s pieces.{deal} Click your tab to go back."
    kinds = set(map(type, pointer.legal))
    on_a_page = kinds & {do.Choose, do.Subsidize, do.Take, do.Build, do.Discard, *_OPTIONS}
    if on_a_page and page != (due := pages.due(pointer.state)):
        return f"Click “{pages.TITLES[due]}”, under the table of locations, to go on."
    if pointer.doing == "move" and do.Fly in kinds and not _may_fly(pointer):
        return f"Shuttle {pointer.shuttle} cannot fly now. Click a lit shuttle, under the map."
    return hint_of(_with_a_piece(pointer) or _empty_handed(pointer, kinds))


def _empty_handed(pointer: Pointer, kinds: set[type[Action]]) -> list[str]:
    parts = [text for kind, text in _HINTS.items() if kind in kinds]
    if any(_is_assisted(pointer, action) for action in pointer.legal):
        parts.append("A spark marks a gravity assist.")
    if options := [text for kind, text in _OPTIONS.items() if kind in kinds]:
        parts.append(f"Click {series(options, 'or')}.")
    launches = [action for action in pointer.legal if isinstance(action, do.Launch)]
    if any(launch.colonist for launch in launches):
        parts.append("Click a waiting colonist to put them aboard.")
    if any(not launch.colonist for launch in launches):
        parts.append("Click a loaded shuttle to launch it.")
    if not parts:
        parts.append(f"Press {name_of(pointer.state, do.DONE)} when you are ready.")
    # Until then, a click on a price places the subsidy, and one on a name makes the survey.
    unsaid = {do.Sell, do.Deliver} if pointer.subsidizing else set[type[Action]]()
    if do.Survey in kinds:
        unsaid.add(do.Claim)
    parts += [text for kind, text in _FREE.items() if kind in kinds - unsaid]
    if pointer.doing == "launch" and do.Rebuild in kinds:
        parts.append("To start elsewhere, click an empty shuttle, then a location.")
    if do.SellStock in kinds:
        parts.append("Shares are sold under the map.")
    if pointer.has_turn and len(pointer.state.players) > 2:
        parts.append("To deal, click a rival's tab first.")
    return parts


def _may_fly(pointer: Pointer) -> bool:
    return any(isinstance(a, do.Fly) and a.shuttle == pointer.shuttle for a in pointer.legal)


def _is_assisted(pointer: Pointer, action: Action) -> bool:
    if not isinstance(action, do.Fly) or action.shuttle != pointer.shuttle:
        return False
    path = movement.course(pointer.state, pointer.seat, action)[0]
    return bool(assists(path, pointer.state.sky))


def _with_a_piece(pointer: Pointer) -> list[str]:
    picked = pointer.picked
    if not picked.kind or pointer.doing == "move":
        return []
    if picked.kind == "action":
        return ["Click a second action card, or this one to put it back."]
    kinds = {type(action) for action in pointer.legal if pointer.handle(action) == picked}
    parts = []
    if any(launch in pointer.legal for launch in pointer.launches):
        parts.append("Press Launch when all is aboard.")
    if picked.kind == "shuttle":
        if any(isinstance(a, do.Load) and a.shuttle == picked.number for a in pointer.legal):
            parts.append("Click a lit cube to load it.")
        launches = (a for a in pointer.legal if isinstance(a, do.Launch) and a.colonist)
        if not picked.thing and any(launch.shuttle == picked.number for launch in launches):
            parts.append("Click a waiting colonist to put them aboard.")
    ways: dict[type[Action], str] = {
        do.Build: "Click a lit location's name to build it there.",
        do.Deliver: "Click the lit ticket to deliver.",
        do.Sell: "Click the lit price to sell it.",
        do.Load: "Click a lit shuttle to load it.",
        do.Unload: "Click a lit box to unload it there.",
        do.Drop: "Click a lit warehouse to send it down.",
        do.Land: "Click the location below it to land.",
        do.Rebuild: "Click a lit location to rebuild the shuttle there.",
    }
    parts += [text for kind, text in ways.items() if kind in kinds]
    return [
        *parts,
        f"Click the {'shuttle' if picked.kind == 'shuttle' else 'piece'} again to put it back.",
    ]
