"""Escape Velocity: the game that `pbgames.load` returns."""

from collections.abc import Iterable

import msgspec

from pbgames.authoring import Action, count, series
from pbgames.core.data.spelling import SmallLetters
from pbgames.core.play.actions import Readers
from pbgames.escape_velocity.bot.heuristic import heuristic_bot
from pbgames.escape_velocity.bot.strategy import STRATEGY
from pbgames.escape_velocity.components.box import Box
from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.components.pack import DriveEntry, EscapeVelocityPack
from pbgames.escape_velocity.components.places import DESTINATIONS
from pbgames.escape_velocity.options import EscapeVelocityOptions
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position import checks
from pbgames.escape_velocity.position.secrets import SECRETS
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import (
    abilities,
    auctions,
    building,
    kinds,
    launching,
    mining,
    movement,
    naming,
    production,
    scoring,
    setup,
    shuttles,
    steps,
    trade,
    verbs,
)
from pbgames.escape_velocity.rules.subjects import EscapeVelocitySubjects


class EscapeVelocity(Box):
    id = "escape-velocity"
    title = "Escape Velocity"
    package = "pbgames.escape_velocity"
    position = Position
    _verbs = verbs.Verbs
    _component_kinds = {"action card": kinds.ActionCard(), "equipment": kinds.Equipment()}  # noqa: RUF012
    steps = steps.STEPS
    options_type = EscapeVelocityOptions
    pack_type = EscapeVelocityPack
    action_kinds = do.KINDS
    hooked = (
        abilities.standing,
        mining.mine_cost,
        building.development,
        building.site_refusal,
        launching.ticket,
        launching.fuel,
        launching.cargo_refusal,
        shuttles.price,
        trade.sale_price,
        trade.delivery_fee,
        movement.drive_steps,
        production.income,
        scoring.ending,
        scoring.stock_worth,
        scoring.mortgages,
    )
    secrets = SECRETS
    _speller = SmallLetters()
    bots = {"heuristic": heuristic_bot}  # noqa: RUF012 (a ClassVar of Game)
    _strategy = STRATEGY
    _subjects = EscapeVelocitySubjects()

    def begin(self, state: Position) -> None:
        setup.begin(state)

    def breakdown(self, state: Position) -> Iterable[dict[str, int]]:
        return [scoring.worth(state, seat) for seat in state.seats]

    def ends_at_once(self, state: Position) -> bool:
        return scoring.is_cut_short(state)

    def finish(self, state: Position) -> None:
        scoring.finish(state)

    def check(self, state: Position) -> None:
        checks.check(state)
        steps.check(state)

    def _move_name(self, position: Position, action: Action) -> str:
        return naming.move_name(position, action) or super()._move_name(position, action)

    def _readers(self) -> Readers:
        return {Space: Space.read, do.Terms: do.Terms.read}

    def _place_in_the_round(self, card: str) -> str:
        entry = self.pack.action_cards[card]
        when = f"before {self.action_cards[entry.before]}" if entry.before else "after them"
        return f" Not in the book: {entry.name} is one more such card, played {when}."

    def _figures(self) -> dict[str, object]:
        pack = self.pack
        drives = [pack.drives[key] for key in self.drives]
        towed = f"pays {pack.track.tow} of its steps for any step that starts or ends"
        gaps = sorted({drive.earth_gap for drive in drives if drive.earth_gap}) or [0]
        evs = series(f"{name.title()} {pack.destinations[name].ev}" for name in DESTINATIONS)
        printed = all(entry.basis in ("book", "public") for entry in pack.destinations.values())
        return {
            **super()._figures(),
            **msgspec.structs.asdict(pack.money),
            **msgspec.structs.asdict(pack.counts),
            "colonies_to_end": self.colonies_to_end,
            "new_cards": "".join(map(self._place_in_the_round, pack.action_cards)),
            "most_issued": auctions.MOST_ISSUED,
            "track": ", ".join(drive.name for drive in drives),
            "first_drive": pack.drives[pack.track.start].name,
            "moves": series(f"{drive.name} {drive.move}" for drive in drives),
            "evs": f"{'The' if printed else 'Our stand-in: the'} EVs are {evs}.",
            "sails": _any_of(drive for drive in drives if drive.slow_beyond_mars),
            "fusions": _any_of(drive for drive in drives if drive.earth_gap),
            "earth_gap": series([*gaps[:-1], count(gaps[-1], "space")], "or"),
            "least_bid": max(pack.money.stock_sale, 1),
            "near_earth": towed if self.options.fusion_tow else "may not start or end any step",
        }


def _any_of(drives: Iterable[DriveEntry]) -> str:
    """The subject of a rule that limits some drives."""
    names = series((drive.name for drive in drives), "or")
    nobody = "A drive with this limit (the track has none)"
    return f"A shuttle with the {names}" if names else nobody
