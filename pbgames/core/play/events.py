"""Events: what happened, by which rule, and who may know it."""

from collections.abc import Sequence

import msgspec


class Event(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One line of the story of a game.

    `audience` lists the seats that may see it (None: everyone). The others are told `cover`, if
    there is one, under the same rule id. A `sealed` event is secret only until an event that
    `unseals`: that is how simultaneous choices come to light. An `override` event marks where
    one answered otherwise than the standard rule.
    """

    rule: str
    text: str
    seat: int | None = None
    audience: tuple[int, ...] | None = None
    cover: str | None = None
    sealed: bool = False
    unseals: bool = False
    override: bool = False

    def __str__(self) -> str:
        return self.text


def narrate(
    events: Sequence[Event], seat: int | None, *, overlooked: bool = False
) -> list[Event | None]:
    """What `seat` is told of each event: the event, its cover, or nothing.

    A seat that is `overlooked` shares its screen, so its lasting secrets are covered too.
    """
    told: list[Event | None] = []
    unsealed = False
    for event in reversed(events):
        unsealed = unsealed or event.unseals
        if (
            event.audience is None
            or (event.sealed and unsealed)
            or (seat in event.audience and (event.sealed or not overlooked))
        ):
            told.append(event)
        else:
            told.append(Event(event.rule, event.cover, event.seat) if event.cover else None)
    return told[::-1]
