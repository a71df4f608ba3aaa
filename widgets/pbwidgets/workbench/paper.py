"""A variant on paper: its rulebook, its changes, or its components to cut out."""

from collections.abc import Iterable
from html import escape

from pbgames import Error, Game, Rule
from pbgames.core.data.files import FilePath
from pbgames.core.data.spelling import spelt_as
from pbgames.core.errors import unknown
from pbgames.core.rulebook.drafts import plain_pack
from pbgames.core.words import count
from pbgames.designs import as_game, diff
from pbgames.playtest.settings import book_of, spelt
from pbwidgets.boards.artists import Artist, Part, artist_for
from pbwidgets.printout import Printout
from pbwidgets.table.setup import label_of
from pbwidgets.workbench.cutting import SIZES, Sheets

_KINDS = ("rulebook", "changes", "components")
_PAGES_SHOWN = 3  # In a notebook, whose file would otherwise hold them all.
_OURS = {"ruling": "our ruling", "stand-in": "our stand-in", "mod": "not in the book"}
_COLUMNS = "columns: 2; column-gap: 22px; font-size: 12px; line-height: 1.35"
_SHEETS = """
.pb-paper:has(.pb-page) { max-width: none; width: fit-content; padding: 0; border: 0;
  background: none; }
.pb-page { display: block; margin-bottom: 8px; outline: 1px solid #bbb; background: #fff; }
@media print { body { margin: 0; } .pb-page { margin: 0; outline: 0; break-inside: avoid; }
  .pb-page + .pb-page { break-before: page; } }
"""


class Paper(Printout):
    """`what` is "rulebook", "changes" or "components", and `size` is "A4" or "Letter".

    The components are the new and the changed ones, and our stand-ins unless you leave those out.
    """

    def __init__(
        self, game: Game | FilePath, what: str, size: str = "A4", *, stand_ins: bool = True
    ) -> None:
        game, what, size = as_game(game), spelt_as(what, _KINDS), spelt_as(size, list(SIZES))
        if what not in _KINDS:
            raise Error(unknown("kind of printout", what, _KINDS))
        if size not in list(SIZES):
            raise Error(unknown("size of paper", size, SIZES))
        name = f"{game.title}: {game.name}" if game.name else game.title
        self._preview = ""
        if what == "components":
            body = self._components(game, name, size, stand_ins)
        else:
            parts = _rulebook(game) if what == "rulebook" else _changes(game)
            notes = f'<p style="white-space: pre-line">{escape(game.notes)}</p>' * bool(game.notes)
            body = (
                f"<style>@page {{ size: {size}; margin: 15mm; }}</style>"
                f'<div class="pb-head">{escape(name)}</div>{notes}{parts}{_foot(game)}'
            )
        super().__init__(f"{name}, {what}", body)

    def _components(self, game: Game, name: str, size: str, stand_ins: bool) -> str:
        if not game.package:
            raise Error(f"{game.title} has no components: its numbers are its options.")
        artist = artist_for(game, plain_pack(game.pack))
        sheets = Sheets(size, artist.shapes)
        for part in to_print(artist, stand_ins):
            for piece in artist.pieces(part):
                sheets.add(piece, part.title)
        if not (pages := sheets.layout()):
            return "There is nothing to print: every component is as it comes in the box."
        foot = f"{name[:48]}. Unofficial: stand-ins and changes, not the printed game."
        style = f"<style>@page {{ size: {size}; margin: 0; }}{_SHEETS}</style>"
        if len(pages) > _PAGES_SHOWN:
            about = f"{count(len(pages), 'page')}. To print them, call save, and open the file."
            first = sheets.html(pages[:1], len(pages), foot)
            self._preview = f"<style>{_SHEETS}</style><p>This is the first of {about}</p>{first}"
        return style + sheets.html(pages, len(pages), foot)

    def _repr_html_(self) -> str:
        return self._preview or self.html


def to_print(artist: Artist, stand_ins: bool) -> list[Part]:
    """Never one of the publisher's: not as it came, and not as an owner has typed it in."""
    book = book_of(artist.game)
    standard = artist_for(book, plain_pack(book.pack))
    theirs = {(part.kind, part.key): part for part in standard.parts()}

    def is_wanted(part: Part) -> bool:
        basis, former = artist.basis(part), theirs.get((part.kind, part.key))
        was = former and standard.basis(former)
        if former and _looks(standard, former) == _looks(artist, part):
            return stand_ins and basis == was == "stand-in"
        # A pack that was changed by hand may still give the old basis.
        return basis in ("stand-in", "mod", was)

    return list(filter(is_wanted, artist.parts()))


def _looks(artist: Artist, part: Part) -> list[object]:
    """A card's words may come from an option, a mod or another entry, so pictures are compared."""
    return [
        (piece.copies, [(layer.stamps, layer.labels) for layer in piece.scene.layers.values()])
        for piece in artist.pieces(part)
    ]


def _changes(game: Game) -> str:
    book = book_of(game)
    found = diff(book, game)
    parts = [
        _part(heading, (escape(line.text) for line in found if line.heading == heading))
        for heading in dict.fromkeys(line.heading for line in found)
    ]
    # A mod's rules and the overrides are among the differences already.
    own = (rule for rule in game.rules.values() if rule.basis != "mod")
    reworded = [rule for rule in own if rule != book.rules.get(rule.id)]
    if reworded:
        parts.append(_part("These rules now read", map(_rule, reworded)))
    return "".join(parts) or "<p>Nothing differs from the book.</p>"


def _rulebook(game: Game) -> str:
    options = (
        f"<b>{escape(label_of(name))}: "
        f"{escape(_setting(getattr(game.options, name)))}.</b> {escape(option.help)}"
        for name, option in game.options.describe().items()
    )
    chapters: dict[str, list[Rule]] = {}
    for rule in sorted(game.rules.values(), key=lambda rule: rule.id not in game._mod_rules):
        if (chapter := rule.id.partition(".")[0]) != "play":
            heading = chapter.replace("-", " ").capitalize() if "." in rule.id else "Rules"
            chapters.setdefault(rule.source if rule.id in game._mod_rules else heading, []).append(
                rule
            )
    parts = [
        _part("Options", options),
        *(_part(name, map(_rule, own)) for name, own in chapters.items()),
    ]
    return f'<div style="{_COLUMNS}">{"".join(parts)}</div>'


def _setting(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value in (None, (), "") else spelt(value)


def _rule(rule: Rule) -> str:
    ours = f" <i>({_OURS[rule.basis]})</i>" if rule.basis in _OURS else ""
    return f"<b>{escape(rule.title)}.</b> {escape(rule.text)}{ours}"


def _part(heading: str, lines: Iterable[str]) -> str:
    body = "".join(f'<div style="margin: 3px 0; break-inside: avoid">{x}</div>' for x in lines)
    return f'<div class="pb-part">{escape(heading)}</div>{body}'


def _foot(game: Game) -> str:
    whose = "Unofficial, from pbgames, in our own words. You need the box to play."
    return f'<small style="margin-top: 10px">{whose if game.package else "From pbgames."}</small>'
