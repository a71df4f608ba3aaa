"""What the corporations do in play, one to a module."""

from pbgames.planet_unknown.rules.corporations import (  # noqa: F401 (they register their rules)
    cosmos,
    flux,
    horizon,
    jump_drive,
    makeshift,
    oasis,
    republic,
    wormhole,
)
