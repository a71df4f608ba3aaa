"""A form for each of the Playtest's larger questions. Each gives the work that answers it."""

import functools
from collections.abc import Callable, Collection, Sequence
from html import escape
from typing import Any, TypeAlias

import ipywidgets as w

from pbgames import Error, Game
from pbgames.bots import bot_names
from pbgames.core.data.spelling import spelt_as
from pbgames.playtest import duel, find_planets, review, running, sweep, tune
from pbgames.playtest.levers import levers_of
from pbgames.playtest.settings import setting_of, spelt
from pbgames.playtest.tuning import planets, tunings
from pbgames.playtest.tuning.targets import names_for
from pbgames.playtest.typed import target_in, values_in
from pbwidgets import markup
from pbwidgets.table.parts import button, set_visible, styled

How: TypeAlias = dict[str, Any]

_REVIEWS = (24, 100, 200, 400, 1000, 2000, 5000)


class Form:
    """`games` is its own, since each question needs a different number."""

    name, label, about = "", "", ""

    def __init__(self, run: Callable[[], None], games: Any, *fields: Any) -> None:
        self.games = w.IntText(games, description="Games") if isinstance(games, int) else games
        self.button = button(self.label, run, "search")
        self.button.button_style = "primary"
        about = styled(w.HTML(escape(self.about)), "pb-help")
        bar = styled(w.HBox([self.button, self.games, about]), "pb-bar", "pb-run")
        self.widget = styled(w.VBox([*fields, bar]), "pb-question")

    def show(self, variant: Game) -> None:
        """The controls above now describe this variant."""

    def work(self, variant: Game, how: How) -> Callable[[], Any]:
        raise NotImplementedError


class Rows:
    """Pairs of a name and some text. There is always an empty one at the end."""

    def __init__(self, label: str, name: str, text: str, changed: Callable[..., None]) -> None:
        self._label, self._hints, self._changed = label, (name, text), changed
        self._names: Sequence[str] = ()
        self.widget = w.VBox()
        self._grow()

    def show(self, names: Sequence[str], about: Callable[[str], str] = lambda name: "") -> None:
        self._names = names
        self._grow()
        for _, name, _, note in (row.children for row in self.widget.children):
            name.options, note.value = tuple(names), escape(about(name.value.strip()))

    def typed(self) -> dict[str, str]:
        pairs: dict[str, str] = {}
        for row in self.widget.children:
            name, text = (box.value.strip() for box in row.children[1:3])
            if bool(name) != bool(text):
                raise Error(f"Fill in both boxes of the line with {name or text!r}, or clear it.")
            if name in pairs:
                raise Error(f"{name} is on two lines. Clear one of them.")
            if name:
                pairs[name] = text
        return pairs

    def _grow(self) -> None:
        rows = self.widget.children
        if rows and not rows[-1].children[1].value:
            return
        label = styled(w.HTML("" if rows else self._label), "pb-label")
        name = w.Combobox(placeholder=self._hints[0], options=tuple(self._names))
        name.observe(self._changed, "value")
        boxes = [styled(name, "pb-wide"), w.Text(placeholder=self._hints[1])]
        row = w.HBox([label, *boxes, styled(w.HTML(), "pb-help")])
        self.widget.children = (*rows, styled(row, "pb-bar"))


class Levers(Rows):
    def __init__(self, changed: Callable[..., None]) -> None:
        super().__init__("Vary", "An option, or a value in the pack", "2, 3, 5 or 6..14", changed)

    def show_for(self, variant: Game) -> None:
        levers = _levers(variant)
        names = [name for name in levers if "." not in name or isinstance(levers[name], int)]
        self.show(names, functools.partial(_now, levers))

    def values(self) -> dict[str, list[Any]]:
        if not (typed := self.typed()):
            raise Error("Choose something to vary, and type its values beside it.")
        return {_lever(name, self._names): values_in(text) for name, text in typed.items()}


def _lever(typed: str, names: Collection[str]) -> str:
    """An option may be typed as its control is labelled."""
    name: str = spelt_as(typed.replace(" ", "_"), names)
    return name if name in names else typed


def _now(levers: dict[str, Any], typed: str) -> str:
    name = _lever(typed, levers)
    return f"now {spelt(levers[name])}" if name in levers else ""


_levers = functools.lru_cache(2)(levers_of)


class ReviewForm(Form):
    name, label = "Review", "Review it"
    about = "Looks for unfair seats, strong cards, dominant actions and more. It takes minutes."

    def __init__(self, run: Callable[[], None]) -> None:
        sizes = [("as many as fit", None), *((str(games), games) for games in _REVIEWS)]
        super().__init__(run, w.Dropdown(options=sizes, description="Games"))

    def work(self, variant: Game, how: How) -> Callable[[], Any]:
        unasked = ["measures", "start", *(["games"] if how["games"] is None else [])]
        how = {name: value for name, value in how.items() if name not in unasked}
        return functools.partial(review, variant, **how)


class SweepForm(Form):
    name, label = "Sweep", "Sweep them"
    about = "Plays every combination on the same luck, with so many games of each."

    def __init__(self, run: Callable[[], None], changed: Callable[..., None]) -> None:
        self.levers = Levers(changed)
        super().__init__(run, running.GAMES // 2, self.levers.widget)

    def show(self, variant: Game) -> None:
        self.levers.show_for(variant)

    def work(self, variant: Game, how: How) -> Callable[[], Any]:
        return functools.partial(sweep, variant, self.levers.values(), **how)


class TuneForm(Form):
    name, label = "Tune", "Tune it"
    about = "Searches for the smallest change that meets the targets, with so many games in all."

    def __init__(
        self, run: Callable[[], None], changed: Callable[..., None], measures: Sequence[str]
    ) -> None:
        self.levers, self._measures = Levers(changed), measures
        self.targets = Rows("Aim at", "A measure", "60% or 12..16", changed)
        super().__init__(run, tunings.GAMES, self.levers.widget, self.targets.widget)

    def show(self, variant: Game) -> None:
        self.levers.show_for(variant)
        self.targets.show([*self._measures, *_targets(variant)])

    def work(self, variant: Game, how: How) -> Callable[[], Any]:
        values = self.levers.values()
        if not (targets := {name: target_in(text) for name, text in self.targets.typed().items()}):
            raise Error("Choose a measure to aim at, and type its target beside it.")
        return functools.partial(tune, variant, values, targets, **how)


@functools.lru_cache(2)
def _targets(variant: Game) -> list[str]:
    return names_for(variant, setting_of(variant, variant.title, variant))


class DuelForm(Form):
    name, label = "Duel", "Start the duel"
    about = "It plays each seed from every seat, against the bots that are chosen above."

    def __init__(self, run: Callable[[], None], game: Game) -> None:
        names = bot_names(game)
        first = "expert" if "expert" in names else names[-1]
        self.first = w.Dropdown(options=names, value=first, description="Challenger")
        super().__init__(run, running.GAMES, styled(w.HBox([self.first]), "pb-bar"))

    def work(self, variant: Game, how: How) -> Callable[[], Any]:
        second = how.pop("bots")
        return functools.partial(duel, variant, self.first.value, second, **how)


class PlanetsForm(Form):
    name, label = "Planets", "Find a planet"
    about = "Drafts SAGS planets, and looks for one on which this group has close, fair games."

    def __init__(self, run: Callable[[], None], game: Game) -> None:
        seats = range(max(game.options.describe()["players"].choices))  # type: ignore[arg-type]
        self.group = [w.Dropdown(options=bot_names(game)) for _ in seats]
        self._seats = [w.HBox([w.HTML(markup.seat_badge(at)), self.group[at]]) for at in seats]
        group = w.HBox([styled(w.HTML("The group"), "pb-label"), *self._seats])
        super().__init__(run, planets.GAMES, styled(group, "pb-bar"))

    def show(self, variant: Game) -> None:
        for seat, box in enumerate(self._seats):
            set_visible(box, seat < variant.options.players)

    def work(self, variant: Game, how: How) -> Callable[[], Any]:
        how["bots"] = [menu.value for menu in self.group[: variant.options.players]]
        how.pop("start", None)  # A position has its planet already.
        return functools.partial(find_planets, variant, **how)


def forms_for(
    game: Game, run: Callable[[], None], changed: Callable[..., None], measures: Sequence[str]
) -> dict[str, Form]:
    forms = [ReviewForm(run), SweepForm(run, changed), TuneForm(run, changed, measures)]
    forms.append(DuelForm(run, game))
    forms += [PlanetsForm(run, game)] if game.id == "living-planet" else []
    return {form.name: form for form in forms}
