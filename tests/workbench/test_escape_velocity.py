from collections import Counter

import pbgames
from pbgames import Mod
from pbwidgets import Components
from pbwidgets.drawing.card_faces import CARD_WIDTH
from pbwidgets.workbench import gallery
from tests.widgets.driving import html
from tests.workbench.driving import artist_of, bench_for, click, field, point

ID = "escape-velocity"
GAME = pbgames.load(ID)


def words_on(game, pick):
    artist = Components(game)._artist  # Its pack has the mods in it.
    part = next(part for part in artist.parts() if gallery.pick_of(part) == pick)
    scene, _ = gallery.drawn(artist, part)
    return " ".join(label.text for layer in scene.layers.values() for label in layer.labels)


def test_bodies_spaces_and_rings_are_changed_by_pointing():
    bench, first = bench_for(GAME, "The solar system/orbits"), GAME.pack.orbits
    field(bench, "Body").value = "mars"
    point(bench, "ring 0")
    assert "rings of their own" in html(bench)
    point(bench, "space 11:3")
    click(bench, "Add a space")
    point(bench, "ring 11")
    click(bench, "Add a ring")
    point(bench, "ring 4")
    orbits = bench.game.pack.orbits
    assert (orbits.earth, orbits.mars, orbits.belt) == (first.earth, 12, first.belt + 1)
    assert orbits.rings[12] == first.rings[11] + 1
    click(bench, "Remove a ring")
    point(bench, "ring 4")
    assert "First move Earth" in html(bench)
    point(bench, "ring 5")
    click(bench, "Remove a space")
    point(bench, "ring 11", "ring 0")
    assert "from 2 to 60 spaces" in html(bench)
    assert bench.game.pack.orbits.rings == first.rings and not bench.errors


def test_there_are_as_many_cards_and_tokens_to_print_as_the_game_has():
    game = pbgames.load(ID, players=5, juno=True)
    artist, cards, others = artist_of(game), Counter(), Counter()
    for part in artist.parts():
        for piece in artist.pieces(part):
            (cards if piece.width == CARD_WIDTH else others)[part.kind] += piece.copies
    assert cards == {
        "Equipment": len(game.full_deck),
        "Companies": len(game.pack.companies),
        "Destinations": len(game.planet_cards),
        "Action cards": 5 * len(game.action_cards),
    }
    assert others == {"The solar system": 1 + len(game.first_sky), "Destinations": 6, "Drives": 1}


def test_a_component_says_all_that_its_entry_does():
    assert GAME.text_of("skyhook") in words_on(GAME, "Equipment/skyhook")
    assert "Booster on Earth. Start with $14" in words_on(GAME, "Companies/spacey")
    mars = GAME.pack.destinations["mars"]
    for ladder in (mars.market, mars.tickets):
        assert " ".join(f"${value}" for value in ladder) in words_on(GAME, "Destinations/mars")


def test_a_mods_action_card_has_its_text_and_its_place_in_the_round():
    mod = Mod("lobby")

    @mod.component("action card", "lobby", before="build").effect
    def grant(state, seat):
        """Take $4."""
        state.gain(seat, 4)

    words = words_on(pbgames.load(ID, mods=[mod]), "Action cards/lobby")
    assert "Take $4." in words and "Before Build" in words
