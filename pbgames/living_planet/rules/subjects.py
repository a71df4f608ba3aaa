"""What a review looks into in Living Planet."""

from collections.abc import Sequence

from pbgames.authoring import Action
from pbgames.core.judging.subjects import Subject, Subjects
from pbgames.living_planet.components.box import Box
from pbgames.living_planet.position.actions import Automate, Construct, Move
from pbgames.living_planet.position.state import Position


class LivingPlanetSubjects(Subjects):
    routine = (
        *("done", "land", "deploy", "card", "order", "place", "apply", "sell"),
        *("accept", "decline", "fire", "lose", "exhaust", "take", "double"),
        *("mark", "turn", "reroll", "play", "claim", "bid"),
    )
    # These hang on the scenario.
    occasional = (
        *("condition.*", "sags.*", "campaign.*", "maelstrom.*", "location.*", "hexagon.*"),
        *("building.*", "pipeline.*", "rescue.*", "deal.*", "sea.*", "cataclysm.*", "end.*"),
        *("score.*", "setup.*", "turn.rolled", "explore.settle", "market.locked", "free.repair"),
        *("leader.*", "fate.*", "turn.cards", "turn.reveal", "turn.neutral"),
    )
    carriers = (Construct,)

    def turn_order(self, state: Position) -> Sequence[int]:
        return () if state.phase == "setup" else list(state.clockwise())

    def component(self, game: Box, action: Construct) -> Subject:
        return Subject("building", game.pack.buildings[action.kind].name)

    def taken_over(self, state: Position, action: Action) -> Subject | None:
        if not isinstance(action, Move | Automate):
            return None
        building = state.buildings.get(action.place if isinstance(action, Move) else action.site)
        return building and Subject("building", state.game.pack.buildings[building.kind].name)
