"""What every mod in the gallery must do. What each one does is tested by game."""

import re

import pytest

from pbgames.conformance import check
from tests.conformance.checks import checks_kit
from tests.mods import gallery

MOST_LINES = 16
LONGER = {"ruins": 17}  # It has three rules and a marker.


@pytest.mark.parametrize("mod_id", gallery.cells())
def test_it_is_short_and_uses_no_private_name(mod_id):
    source = gallery.cells()[mod_id][1]
    lines = [line for line in source.splitlines() if line.strip()]
    assert len(lines) <= LONGER.get(mod_id, MOST_LINES)
    assert not re.search(r"\._[a-z]|^(from|import) ", source, re.MULTILINE)


@pytest.mark.parametrize("mod_id", gallery.cells())
def test_it_conforms_with_every_component_counted(mod_id):
    game = gallery.variant(mod_id, max_rounds=8)
    check(game, games=1, kit=checks_kit(game.id))
