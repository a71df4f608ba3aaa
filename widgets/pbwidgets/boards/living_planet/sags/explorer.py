"""The SAGS explorer: draft a planet or pick one freely, then play it here or at a real table."""

import contextlib
import functools
from collections.abc import Collection, Hashable
from pathlib import Path
from random import Random
from typing import Any

import ipywidgets as w

from pbgames import Error, IllegalAction, Match, Refusal
from pbgames.core.arguments import whole
from pbgames.core.words import count, series
from pbgames.living_planet import Blueprint
from pbgames.living_planet.game import LivingPlanet
from pbgames.living_planet.options import SAGS
from pbgames.living_planet.position.state import Position
from pbwidgets.boards.living_planet.sags import picture, words
from pbwidgets.boards.living_planet.sags.editor import Boxes
from pbwidgets.boards.living_planet.sags.look import Look
from pbwidgets.boards.living_planet.sags.sheet import setup_sheet
from pbwidgets.boards.pointing import Target
from pbwidgets.desk import Desk, free_name, row, sized
from pbwidgets.drawing.canvas import Canvas
from pbwidgets.keeping.keeper import Keeper
from pbwidgets.keeping.shelf import Kept
from pbwidgets.keeping.work import Work
from pbwidgets.table import reports
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.host import HUMAN
from pbwidgets.table.parts import button, set_visible, styled
from pbwidgets.table.table import Table

FREE, TABLE, SHEET = "Charts", "Table", "Set-up sheet"
_LAYERS = ("stars", "small", "large", "frames", "tray", "panel")


class SagsCharts(Desk):
    """The four charts, to mark freely or to draft on. `table` is the draft or the game, if any.

    `seed` makes the planets generated and the dice repeatable. All have the blueprint's mods.
    """

    def __init__(self, blueprint: Blueprint | None = None, *, seed: int | None = None) -> None:
        if not isinstance(blueprint, Blueprint | None):
            raise Error(f"Expected a Blueprint, such as Blueprint(players=3), not {blueprint!r}.")
        seed = None if seed is None else whole("The seed", seed)
        super().__init__("SAGS", [FREE, TABLE, SHEET], "sags")
        self._made = blueprint or Blueprint()
        self._seed = functools.partial(Random(seed).randrange, 1_000_000)
        self._earlier: list[Blueprint] = []
        self._drafted = ""  # The code last taken over from the table.
        self._game = words.game_of(self._made)
        self._keeper = self._keeper_of(self._work)
        self._unread = False  # The box for a code holds something that could not be loaded.
        self._drafting = self._real_dice = False
        self._focus, guard = 1, self._guard
        self._canvas = Canvas(_LAYERS, picture.SHAPES, guard(self._click), _no_key, LOCK)
        counts = [(count(n, "player"), n) for n in range(1, 5)]
        self._players, self._boxes = (
            sized(w.Dropdown(options=counts, tooltip="Players"), 92),
            Boxes(()),
        )
        self._law = w.Checkbox(description="Law Enforcement", indent=False)
        for widget in (self._players, self._law, *self._boxes.widgets):
            widget.observe(guard(self._regroup), "value")
        self._heat = w.ToggleButton(description="Chances", icon="percent", tooltip="Chances")
        self._heat.observe(guard(lambda _: None), "value")
        bots = [("with bots", "heuristic"), ("novices", "novice"), ("experts", "expert")]
        self._rivals = sized(w.Dropdown(options=[*bots, ("people", HUMAN)], tooltip="Rivals"), 92)
        self._real = w.Checkbox(description="Real dice", indent=False)
        self._code = styled(w.Text(placeholder="paste a code, or a file's name"), "pb-grow")
        self._code.continuous_update = False
        self._code.observe(guard(lambda _: self._load()), "value")
        self._undo = button("Undo", guard(self._step_back), "undo")
        play = button("Play this planet", guard(self._play), "rocket")
        play.button_style = "primary"
        drafting = self._rivals, self._real, button("Draft", guard(self._draft), "random")
        group = row(
            self._players, *self._boxes.widgets, self._law, styled(w.Box(), "pb-grow"), *drafting
        )
        tools = row(
            button("Generate", guard(self._generate), "magic"),
            button("Clear", guard(lambda: self._mark(())), "eraser"),
            self._undo,
            self._heat,
            self._code,
            styled(button("", guard(self._load), "folder-open", "Load"), "pb-icon"),
            styled(button("", guard(self._save), "save", "Save"), "pb-icon"),
            play,
        )
        self._name = sized(w.Text(continuous_update=False), 150)
        self._places = [sized(w.Text(continuous_update=False), 150) for _ in self._slots()]
        for widget in (self._name, *self._places):
            widget.observe(guard(self._rename), "value")
        self._paper = w.HTML()
        keep = button("Save for printing", guard(self._print), "print")
        self._frame = styled(w.Box([self._canvas.view]), "pb-frame")
        self._aside = w.VBox([self._message])
        self._pages = [
            (FREE, w.VBox([group, tools])),
            (SHEET, row("Planet", self._name, *self._places, keep)),
            ("", styled(w.HBox([self._frame, self._aside]), "pb-play")),
            (SHEET, self._paper),
            (TABLE, self._seated),
        ]
        pages = [widget for _, widget in self._pages]
        self.children = [*self._top, *pages[:2], self._question.widget, *pages[2:], self._trouble]
        self._begin()

    @property
    def blueprint(self) -> Blueprint:
        """The planet on the charts. A draft's markers carry over whenever they have changed."""
        state = self.table.match.state if self.table else None
        drafted = isinstance(state, Position) and state.game.options.scenario == SAGS
        if drafted and (made := getattr(state, "blueprint", None)) and made.code != self._drafted:
            if self._drafted:  # The same draft goes on, so the names typed for it stay.
                named = {p: own for p, own in self._made.locations.items() if p in made.conditions}
                made = made.changed(name=self._made.name, locations=named)
            self._drafted = made.code
            self._set(made)
        return self._made

    def __repr__(self) -> str:
        return f"<SagsCharts: {self.blueprint.code}>"

    def _slots(self) -> range:
        return range(self._made._pack.charts[4].markers)

    def _set(self, made: Blueprint) -> None:
        self._unread = False
        if made != self._made:
            self._earlier.append(self._made)
            self._made = made
            self._keeper.touch()

    def _step_back(self) -> None:
        self._unread = False
        if self._earlier:
            self._made = self._earlier.pop()

    def _work(self) -> Work:
        made = self._made
        about = f"{made.name}, {count(len(made.conditions), 'marker')} on the charts"
        about += f", for {count(made.players, 'player')}"
        if made.conditions:
            about += f": {', '.join(made.titles()[:3])}"
        return Work("planet", about, made.save, made, finished=not made.conditions)

    def _keepers(self) -> list[Keeper]:
        return [self._keeper, *super()._keepers()]

    def _resume(self, kept: Kept) -> None:
        if kept.label.kind != "planet":
            self._resume_game(kept, self._game, self._go_to_the_table)
            return
        made = Blueprint.open(kept.path, pack=self._made._contents)
        self._keeper.flush()
        self._keeper = self._keeper_of(self._work)
        self._keeper.touch(kept)
        self._set(made)
        if self.table and (drafted := getattr(self.table.match.state, "blueprint", None)):
            self._drafted = drafted.code  # Or the draft would at once take the charts back.
        self._tabs.value = FREE
        self._renew_offer()

    def _click(self, target: Hashable) -> None:
        assert isinstance(target, Target)
        picks, name = self._made.conditions, target.which
        if target.kind == "chart":
            self._focus = int(name)
        elif name in picks:
            self._mark(tuple(pick for pick in picks if pick != name))
        elif refused := self._made._charts.closed(picks, name):
            title = self._made._pack.conditions[name].title
            raise IllegalAction(refused.rule, f"{title}: {refused.reason}")
        else:
            self._mark((*picks, name))

    def _mark(self, picks: tuple[str, ...], **group: Any) -> None:
        """Keep each marker that the book still allows, and say which had to go."""
        blank = self._made.changed(conditions=(), chooser=None, **group)
        kept, lost = list[str](), list[str]()
        for pick in picks:
            if refused := blank._charts.closed(kept, pick):
                lost.append(f"{blank._pack.conditions[pick].title} came off: {refused.reason}")
            else:
                kept.append(pick)
        chooser = self._made.chooser if (self._made.chooser or 0) < blank.players else None
        self._set(self._made.changed(conditions=kept, chooser=chooser, **group))
        if lost:
            self._say(" ".join(lost))

    def _group(self) -> dict[str, Any]:
        return {
            "players": self._players.value,
            "expansions": self._boxes.value,
            "law_enforcement": self._law.value,
        }

    def _regroup(self, _: object) -> None:
        self._mark(self._made.conditions, **self._group())

    def _generate(self) -> None:
        self._set(Blueprint.generate(**self._group(), seed=self._seed(), pack=self._made._contents))

    def _load(self) -> None:
        text, pack = self._code.value.strip(), self._made._contents
        self._unread = bool(text)
        if not text:
            return
        if text.lower().endswith(".json") or (len(text) < 200 and Path(text).is_file()):
            self._set(Blueprint.open(text, pack=pack))
            self._say(f"Loaded {text}.")
            return
        made, owned = Blueprint.from_code(text, pack=pack), self._made.expansions
        made = _with_no_more_than(made, owned)
        self._set(self._made if made.code == self._made.code else made)
        added = series(name.title() for name in self._made.expansions if name not in owned)
        self._say(f"Loaded {made.code}." + (f" It needs {added}, now ticked." if added else ""))

    def _chosen(self) -> Blueprint:
        """The planet to play or save. A code that could not be read must not be passed over."""
        if self._unread:
            self._load()
        return self._made

    def _save(self) -> None:
        self._chosen().save(name := free_name(self._made.name, ".json"))
        self._say(f"Saved {name} beside this notebook. Type that name here to load it again.")

    def _rename(self, _: object) -> None:
        made = self._made
        marked = [pick for pick in made.conditions if made._pack.conditions[pick].chart == 4]
        names = zip(marked, (box.value.strip() for box in self._places), strict=False)
        locations = {pick: own for pick, own in names if own}
        self._set(made.changed(name=self._name.value.strip() or made.name, locations=locations))

    def _print(self) -> None:
        setup_sheet(self._made).save(name := free_name(self._made.name, ".html"))
        self._say(f"Saved {name} beside this notebook. Open it in a browser to print it.")

    def _draft(self) -> None:
        game = words.game_of(self._made, scenario=SAGS, **self._group())
        self._start(game, manual=self._real.value)

    def _play(self) -> None:
        made = self._chosen()
        self._start(words.game_of(made, scenario=made), manual=False)

    def _start(self, game: LivingPlanet, manual: bool) -> None:
        match = game.new_match(self._seed(), chance="manual" if manual else "auto")
        seats = [HUMAN] + [self._rivals.value] * (game.options.players - 1)
        self._seat(match, seats, self._go_to_the_table)

    def _go_to_the_table(self) -> None:
        assert self.table
        match = self.table.match
        self._drafting = _is_drafting(match)
        self._real_dice = self._drafting and match.chance == "manual"
        # A resumed draft goes on with the names that the charts hold for it.
        begun = getattr(match.state, "blueprint", None)
        same = begun and begun.conditions and begun.conditions == self._made.conditions
        self._drafted = self._made.code if same else ""
        self._tabs.value = TABLE

    def _game_work(self, match: Match) -> Work:
        work, made = super()._game_work(match), getattr(match.state, "blueprint", None)
        if made and _is_drafting(match):
            markers = count(len(made.conditions), "marker")
            return work._replace(about=f"a draft with {markers} placed, {' v '.join(match.names)}")
        return work

    def _table_changed(self, table: Table) -> None:
        """Real dice are for the draft alone."""
        drafting = _is_drafting(table.match)
        if self._real_dice and drafting != self._drafting:
            table.match.chance = "manual" if drafting else "auto"
            if not drafting and table.match.node.onward is None:
                table._host.start()
        self._drafting = drafting

    def _refuse(self, error: IllegalAction) -> None:
        self._notice = reports.refusal(self._game, Refusal(error.rule, error.reason))

    def _draw(self) -> None:
        page = self._tabs.value
        made = self._made if page == TABLE else self.blueprint
        for name, widget in self._pages:
            set_visible(widget, name == page if name else page != TABLE or not self.table)
        set_visible(self._frame, page == FREE)
        # Beside the charts, the notice takes none of their height.
        (self._aside.add_class if page == FREE else self._aside.remove_class)("pb-side")
        self._players.value, self._law.value = made.players, made.law_enforcement
        self._boxes.value, self._undo.disabled = made.expansions, not self._earlier
        if page == FREE:
            if not self._unread:
                self._code.value = made.code if made.conditions else ""
            look = Look(made, made._charts, self._game.rules, self._focus, self._heat.value)
            self._canvas.show(picture.draw(_LAYERS, look))
        elif page == SHEET:
            marked = [pick for pick in made.conditions if made._pack.conditions[pick].chart == 4]
            self._name.value, self._paper.value = made.name, setup_sheet(made).html
            for slot, box in enumerate(self._places):
                set_visible(box, slot < len(marked))
                box.placeholder = f"Special Location {slot + 1}"
                box.value = made.locations.get(marked[slot], "") if slot < len(marked) else ""
        self._keeper.soon()

    def _hint(self) -> str:
        if self._tabs.value == TABLE:
            return self._no_game("Under Charts, press Draft or Play this planet.")
        if self._tabs.value == SHEET:
            return "For the real box. Pick the Special Locations from your hexagons, and name them."
        if notes := self._made.conflicts():
            return f"Allowed, but note: {' '.join(notes)}"
        return (
            "Point at a section for its rule; click to mark it, or to take its marker off. "
            "Draft rolls the dice in turn, as the book does."
        )


def _is_drafting(match: Match) -> bool:
    return getattr(match.state, "draft", None) is not None


def _with_no_more_than(made: Blueprint, owned: Collection[str]) -> Blueprint:
    """A code does not say which expansions a group owns. Add to them only what it needs."""
    for name in made.expansions:
        if name not in owned:
            with contextlib.suppress(Error):
                made = made.changed(expansions=[n for n in made.expansions if n != name])
    return made


def _no_key(key: str) -> None:
    pass
