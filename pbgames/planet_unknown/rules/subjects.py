"""What a review looks into in Planet Unknown."""

from collections.abc import Collection, Mapping, Sequence

from pbgames.core.judging.subjects import Subject, Subjects
from pbgames.planet_unknown.components.box import Box
from pbgames.planet_unknown.position.actions import Keep, KeepObjective


class PlanetUnknownSubjects(Subjects):
    routine = (
        *("done", "station", "place", "take", "advance", "energy", "boost"),
        *("keep", "discard", "choose", "regress", "land"),
    )
    occasional = (
        *("corporation.*", "tech.*", "planet.*", "event.*", "solo.*", "end.events"),
        *("setup.private", "score.private", "round.clockwork", "placement.waiver"),
        *("track.regress", "track.either"),
    )
    carriers = (Keep, KeepObjective)

    def component(self, game: Box, action: Keep | KeepObjective) -> Subject:
        if isinstance(action, KeepObjective):
            name = game.pack.objectives[action.card].name
            return Subject("objective", f"{name} ({action.card})")
        return Subject("civ card", f"{game.pack.civ_cards[action.card].name} ({action.card})")

    def components(self, game: Box) -> Collection[Subject]:
        return [self.component(game, Keep(card)) for card in game.pack.civ_cards]

    def boards(self, game: Box) -> Mapping[str, Sequence[str]]:
        return {"corporations": list(game.pack.corporations), "planets": list(game.pack.planets)}
