"""What a review looks into in Meepleship from Mars."""

from pbgames.core.judging.subjects import Subject, Subjects
from pbgames.meepleship.components.box import Box
from pbgames.meepleship.position.actions import Draw


class MeepleshipSubjects(Subjects):
    routine = ("end", "keep", "move", "activate", "board")
    occasional = ("solo.*", "invasion.clock", "turn.whole")
    carriers = (Draw,)
    hero = "the hero"

    def component(self, game: Box, action: Draw) -> Subject:
        return Subject("search card", game.card_names[action.card])
