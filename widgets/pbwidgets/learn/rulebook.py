"""The rule index: search the rules in force, and see any of them on the board."""

from collections.abc import Callable
from html import escape

import ipywidgets as w

from pbgames import Error, Game, Rule
from pbgames.core.teaching import examples
from pbgames.core.words import count
from pbwidgets import markup
from pbwidgets.boards.base import Control
from pbwidgets.table.guarded import LOCK, Guarded
from pbwidgets.table.host import HUMAN
from pbwidgets.table.parts import button, styled
from pbwidgets.table.picker import Picker
from pbwidgets.table.prompt import Command
from pbwidgets.table.surface import Surface
from pbwidgets.table.timeline import Timeline

_BASES = {
    "Every rule": "",
    "From the book": "book",
    "From a public source": "public",
    "Our rulings": "ruling",
    "Our stand-ins": "stand-in",
    "Mods and overrides": "mod",
}


class Rulebook(Guarded):
    """`search` is the text to begin with."""

    def __init__(self, game: Game, search: str = "") -> None:
        super().__init__()
        if not isinstance(game, Game):
            raise Error(f"A rulebook needs a game, such as pbgames.load(...) gives, not {game!r}.")
        self._game = game
        self._example: RuleExample | None = None
        self._search = w.Text(str(search), placeholder="Search the rules")
        self._basis = w.Dropdown(options=_BASES)
        for control in (self._search, self._basis):
            control.observe(self._guard(lambda _: None), "value")
        self._count = styled(w.HTML(), "pb-help")
        self._message = w.HTML()
        self._list = styled(Picker(self._guard(self._show)), "pb-rules")
        title = styled(w.HTML(f"<b>{escape(game.title)}</b> rules in force"), "pb-title")
        bar = styled(w.HBox([title, self._count, self._search, self._basis]), "pb-bar")
        self._index = [self._shell, bar, self._message, self._list, self._trouble]
        self.children = self._index
        self._begin()

    def __repr__(self) -> str:
        return f"<Rulebook: {self._game.title}>"

    def _show(self, rule_id: str, _: float = 0) -> None:
        if (found := examples.find(self._game, rule_id)) is None:
            why = " It did not come up in random play." if rule_id in self._game._mod_rules else ""
            raise Error(f"We have no example of {rule_id}.{why}")
        if self._example is None:
            self._example = RuleExample(self._guard(self._back))
            self._example.errors = self.errors
        self._example.present(self._game.rules[rule_id], found)
        self.children = [self._shell, self._example]

    def _back(self) -> None:
        self.children = self._index

    def _draw(self) -> None:
        game = self._game
        found = search(game, self._search.value, self._basis.value)
        shown = examples.rules_shown(game)
        rows = (_row(rule, rule.id in shown) for rule in found)
        self._list.html = "".join(rows) or "<p>No rule has all those words. Try fewer.</p>"
        self._count.value = count(len(found), "rule")
        self._message.value = self._notice


def search(game: Game, text: str, basis: str = "") -> list[Rule]:
    """The rules that hold every word. Those with them in the title or id come first.

    Among equals, a designer's own lead.
    """
    words = text.casefold().split()

    def has(*parts: str) -> bool:
        return all(word in " ".join(parts).casefold() for word in words)

    rules = (r for r in game.rules.values() if not basis or basis in markup.bases_of(r))
    found = [rule for rule in rules if has(rule.id, rule.title, rule.text, rule.source)]
    return sorted(found, key=lambda rule: (not has(rule.id, rule.title), rule.basis != "mod"))


def _row(rule: Rule, has_example: bool) -> str:
    show = f'<button data-pick="{escape(rule.id)}">Show me</button>' if has_example else ""
    tagged = rule.basis not in ("book", "public")  # Ours are, in the rule's text.
    basis = "" if tagged else f' <span class="pb-source">({rule.basis})</span>'
    return f"<div><p>{markup.rule_text(rule)}{basis}</p>{show}</div>"


class RuleExample(Surface):
    """A rule's moment at an open table, where every seat is the reader's to play."""

    def __init__(self, back: Callable[[], None]) -> None:
        super().__init__(pace=0.45)
        self._rule = styled(w.HTML(), "pb-task")
        self._timeline = Timeline(lambda: self._host, self._guard, self._touched)
        bar = w.HBox([self._rule, button("Back to the rules", back, "list")])
        self.children = [
            self._shell,
            styled(bar, "pb-task-bar"),
            *self._playing,
            self._timeline.widget,
            self._trouble,
            self._pages.widget,
        ]

    def present(self, rule: Rule, example: examples.Example) -> None:
        match = example.match
        self._shown, self._refused = rule, example.refused
        self._before, self._after = match.node, match.node.onward
        self._rule.value = markup.rule_text(rule, source=False)
        with LOCK:
            self._notice = ""
            self._seat(match, [HUMAN] * len(match.names))
            self._host.open = True
            self._begin()

    def _command(self, command: Command) -> None:
        if command is not Command.NEXT:
            super()._command(command)
        elif self._refused:
            self._before.state.apply(self._refused)
        elif self._after:
            self._host.goto(self._after)

    def _asked(self) -> tuple[str, str, list[Control]]:
        asked, under, controls = super()._asked()
        node, said = self.match.node, ""
        if node is self._before:
            label = f"Try “{self._refused}”" if self._refused else "Step"
            controls = [Control(label, Command.NEXT, "step-forward", "n", primary=True)]
            said = node.note
        elif node is self._after and not self._refused:
            said = " ".join([e.text for e in node.events if e.rule == self._shown.id][:3])
        if said and not self._notice:
            under = f'<div class="pb-said">{escape(said)}</div>'
        return asked, under, controls

    def _draw(self) -> None:
        super()._draw()
        self._timeline.show()
