"""What a review looks into in Escape Velocity."""

from collections.abc import Collection, Sequence

from pbgames.core.judging.subjects import Subject, Subjects
from pbgames.escape_velocity.components.box import Box
from pbgames.escape_velocity.position.actions import Build
from pbgames.escape_velocity.position.state import Position


class EscapeVelocitySubjects(Subjects):
    routine = (
        *("done", "choose", "accept", "decline", "discard", "supply"),
        *("fly", "deliver", "load", "unload", "drop"),
    )
    occasional = ("variant.*",)
    limits = ("cargo.warehouse", "deal.place", "move.sail")
    carriers = (Build,)

    def turn_order(self, state: Position) -> Sequence[int]:
        return () if state.phase == "setup" else state.order

    def component(self, game: Box, action: Build) -> Subject:
        return Subject("design", game.name_of(action.design))

    def components(self, game: Box) -> Collection[Subject]:
        return [Subject("design", game.name_of(design)) for design in game.pack.equipment]
