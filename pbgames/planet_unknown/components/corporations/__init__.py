"""The corporations' own rules and techs, one corporation to a module.

A pack names them by their tags, in a corporation's `charter` and `techs`, and may mix them.
"""

from pbgames.planet_unknown.components.corporations import (  # noqa: F401 (importing them defines their abilities)
    cosmos,
    flux,
    horizon,
    jump_drive,
    makeshift,
    oasis,
    republic,
    universal_coalition,
    wormhole,
)
