"""Every kind of ability and effect, gathered so that packs and positions can name them by tag."""

from typing import TYPE_CHECKING, TypeVar, Union

from pbgames.planet_unknown.components import corporations  # noqa: F401
from pbgames.planet_unknown.components import event_cards as events
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.position.effects import Effect
from pbgames.planet_unknown.rules import civ_cards as card_effects  # noqa: F401

T = TypeVar("T", Ability, Effect)


def _kinds(base: type[T]) -> list[type[T]]:
    """The subclasses with a tag of their own. By default a tag is only the class's name."""
    found = []
    for kind in base.__subclasses__():
        found += [kind] * (kind.__struct_config__.tag != kind.__name__) + _kinds(kind)
    return found


TECHS = [kind for kind in _kinds(Ability) if getattr(kind, "rule", "").startswith("tech.")]

if TYPE_CHECKING:
    AnyTech = Ability
    AnyCharter = Charter
    AnyEvent = events.EventCard
    AnyEffect = Effect
else:
    AnyTech = Union[*TECHS]
    AnyCharter = Union[*_kinds(Charter)]
    AnyEvent = Union[*_kinds(events.EventCard)]
    AnyEffect = Union[*_kinds(Effect)]
