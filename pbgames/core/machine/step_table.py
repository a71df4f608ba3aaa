"""A game's steps, by the name that its tasks use."""

from collections.abc import Mapping
from typing import Any

from pbgames.core.machine import moments
from pbgames.core.machine.steps import Step


class Steps(dict[str, Step[Any]]):
    """Saved positions hold these names, so a name never changes. The moments are always there."""

    def __init__(self, *chapters: Mapping[str, Step[Any]]) -> None:
        super().__init__(moments.STEPS)
        for chapter in chapters:
            self.update(chapter)
