"""The components as pictures to choose from, and the checklist of stand-ins, both as HTML."""

import itertools
import json
from collections.abc import Collection, Sequence
from html import escape

from pbgames.core.data.spelling import fold
from pbgames.core.words import count
from pbwidgets import markup
from pbwidgets.boards.artists import Artist, Part
from pbwidgets.drawing.scene import STAGE, Box, Scene
from pbwidgets.drawing.svg import svg

_FIRST_FEW = 6  # Of each kind, while all kinds are listed.
_MOST = 130
_THEIRS = {"book": "from the book", "public": "from a public source"}


def pick_of(part: Part) -> str:
    return f"{part.kind}/{part.key}"


def drawn(
    artist: Artist, part: Part, is_sound: bool = True, *, to_edit: bool = False
) -> tuple[Scene, Box]:
    """Its picture and where that lies. If a half-edited pack gives none, a plain card will do."""
    scene = Scene(artist.layers)
    try:
        if not to_edit:
            return scene, artist.draw(scene, part)
        artist.draw_to_edit(scene, part)
        return scene, STAGE
    except Exception:
        if is_sound:
            raise
    scene = Scene(artist.layers)
    return scene, artist.draw_plainly(scene, part)


def thumbnail(artist: Artist, part: Part, is_sound: bool) -> str:
    scene, view = drawn(artist, part, is_sound)
    return svg(scene, artist.shapes, view.inset(-view.width / 50), "100%")


def search(artist: Artist, parts: Sequence[Part], text: str) -> list[Part]:
    """Those with every word in their name, or failing that anywhere in their entry."""
    words = fold(text).split()

    def has(*texts: str) -> bool:
        return all(word in fold(" ".join(texts)) for word in words)

    def entry(part: Part) -> str:
        return json.dumps(artist.entry(part), ensure_ascii=False)

    found = [part for part in parts if has(part.kind, part.key, part.title, entry(part))]
    kinds = list(dict.fromkeys(part.kind for part in found))
    return sorted(found, key=lambda part: (kinds.index(part.kind), not has(part.key, part.title)))


def basis_tag(basis: str) -> str:
    return markup.basis_mark(basis) or f' <span class="pb-source">{_THEIRS[basis]}</span>'


def gallery(
    artist: Artist, parts: Sequence[Part], changed: Collection[tuple[str, ...]], is_sound: bool
) -> str:
    kinds = {kind: list(own) for kind, own in itertools.groupby(parts, lambda part: part.kind)}
    most = _MOST if len(kinds) == 1 or len(parts) <= 40 else _FIRST_FEW

    def tile(part: Part) -> str:
        mark = '<b class="pb-changed">changed</b>' * (part.places[0] in changed)
        picture, tag = thumbnail(artist, part, is_sound), basis_tag(artist.basis(part))
        return (
            f'<button data-pick="{escape(pick_of(part))}"><span aria-hidden="true">{picture}</span>'
            f"<b>{escape(part.title)}</b><span>{tag} {mark}</span></button>"
        )

    def shelf(kind: str, own: list[Part]) -> str:
        more = f' <button data-pick="{escape(kind)}">Show all</button>' * (len(own) > most)
        tiles = "".join(map(tile, own[:most]))
        return f"<h4>{escape(kind)} <small>{len(own)}</small>{more}</h4><div>{tiles}</div>"

    return "".join(itertools.starmap(shelf, kinds.items())) or "<p>No component fits that.</p>"


def checklist(artist: Artist, parts: Sequence[Part], once_ours: Collection[str]) -> str:
    """`once_ours` has the parts that are stand-ins in the game as it comes."""
    listed = [part for part in parts if pick_of(part) in once_ours]
    left = [part for part in listed if artist.basis(part) == "stand-in"]
    if not listed:
        return "<p>This game has no stand-ins to replace.</p>"

    def item(part: Part) -> str:
        box = "☐" if part in left else "☑"
        about = "to do" if part in left else "done"
        return (
            f'<button data-pick="{escape(pick_of(part))}" class="pb-{about.replace(" ", "-")}">'
            f'<span role="img" aria-label="{about}">{box}</span> {escape(part.title)}</button>'
        )

    def group(kind: str, own: list[Part]) -> str:
        done = sum(part not in left for part in own)
        heading = f"<h4>{escape(kind)} <small>{done} of {len(own)} replaced</small></h4>"
        return f"{heading}<div>{''.join(map(item, own))}</div>"

    groups = (group(k, list(own)) for k, own in itertools.groupby(listed, lambda part: part.kind))
    remain = f"{count(len(left), 'stand-in')} of {len(listed)} to go." if left else "All done."
    return f"<p><b>{remain}</b></p>{''.join(groups)}"
