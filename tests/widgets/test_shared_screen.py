"""A random walk over a table's own controls never finds a covered secret on screen.

Two tables show matches that differ only in a secret, and are worked alike. Unless a holder of the
secret has just asked to see it, both screens must be the same. PBGAMES_FUZZ=20 takes more walks.
"""

from pathlib import Path
from random import Random

import ipywidgets as w
import pytest

import pbgames
from pbwidgets.table.host import Host
from tests.conformance.checks import kit_of, random_action, some
from tests.seeds import seeds
from tests.widgets.driving import buttons, exported, html, press, table_for, visible

STEPS = 45
UNCOVERING = ("Peek", "I have the screen")
MOVING = (
    "Undo",
    "Back a step",
    "Forward a step",
    "Back a round",
    "Go to the start",
    "Go to the end",
)
OTHERS = (
    "Cover",
    "All boards",
    "Seats",
    "Board in words",
    "Moves (M)",
    "Scores",
    "Compare lines",
    "What is good here?",
)


def step_alike(matches, secret, action):
    """Whether the action can be played in both matches, and keeps the secret."""
    if any(match.state.why_not(action) for match in matches):
        return False
    one, other = (match._step_from(match.node, action) for match in matches)
    shown = secret.may_show((*one.events, *other.events))
    same = (one.luck, one.state.to_act) == (other.luck, other.state.to_act)
    # Playing a step again makes no new line, which shows that it is the same step.
    again = {any(step.action == action for step in match.node.children) for match in matches}
    return same and len(again) == 1 and not shown and one.state.to_act is not None


def twin_matches(game, secret, rng):
    """Two matches that part at a secret step, or else start from positions that differ."""
    state, positions = game.initial_state(), []
    while state.to_act is not None and len(positions) < 600:
        positions.append(state.copy())
        state.apply(random_action(state, rng), trusted=True)
    rng.shuffle(positions)
    by_step = rng.random() < 0.5
    for state in positions:
        other, actions = state.copy(), some(state.legal_actions(), rng)[:2]
        if by_step and len(actions) == 2 and (holders := secret.made(state)) is not None:
            matches = [game.new_match(1, start=state, chance="manual") for _ in actions]
            events = [e for m, action in zip(matches, actions, strict=True) for e in m.play(action)]
            if secret.sealed and any(event.unseals for event in events):
                continue
        elif by_step or (holders := secret.change(other, max(state.to_act, 0), rng)) is None:
            continue
        else:
            matches = [game.new_match(1, start=each, chance="manual") for each in (state, other)]
        if {match.node.to_act for match in matches} not in ({s} for s in range(len(state.names))):
            continue
        for match in matches:
            match.chance = "auto"
        return matches, holders
    return None, None


def screen(table):
    """All that can be read, by part. What is lit or offered follows what the seat may play."""
    parts = list(visible(table))
    chart = table._pages._made.get("Scores")
    return {
        "text": [part.value for part in parts if isinstance(part, w.HTML)],
        "menus": [part._options_labels for part in parts if isinstance(part, w.Dropdown)],
        "pictures": [part.html for part in parts if hasattr(part, "html")],
        "chart": chart and chart._curves.data["ys"],
        "board": dict(table._canvas.view.lists),
        "log": dict(table._log.lists),
        "buttons": list(buttons(table)),
    }


class Walk:
    def __init__(self, matches, secret, holders, rng):
        self.matches, self.secret, self.holders, self.rng = matches, secret, holders, rng
        seats = ["human"] * len(matches[0].names)
        self.tables = [table_for(m, seats, hints=True, autosave=False) for m in matches]
        self.looking = None  # The seat that has asked to see its secrets, and how it asked.

    def step(self):
        offered = {button.description or name for name, button in buttons(self.tables[0]).items()}
        labels = [label for label in (*UNCOVERING * 4, *MOVING, *OTHERS) if label in offered]
        acts = [self.move] * 4 + [self.blunder, self.hint, self.open_forms, self.edit, self.export]
        choice = self.rng.choice([*labels, *acts])
        print(getattr(choice, "__name__", choice))
        node = self.matches[0].node
        choice() if callable(choice) else self.press(choice)
        now = self.matches[0].node
        if choice in UNCOVERING:
            self.looking = node.to_act, choice
        elif choice == "Cover":
            self.looking = None
        elif now is not node and self.looking:
            keeps_screen = self.looking == (now.to_act, "I have the screen")
            if not (keeps_screen and now.state.private_decision):
                self.looking = None

    def press(self, label):
        for table in self.tables:
            press(table, label)

    @property
    def acting(self):
        return self.tables[0]._board.sight.acting

    def play(self, action):
        for table in self.tables:
            table._guard(table._play)([action])
            table.wait()

    def move(self):
        for _ in range(5 * self.acting):
            action = random_action(self.matches[0].state, self.rng)
            if step_alike(self.matches, self.secret, action):
                return self.play(action)
        return None

    def blunder(self):
        """Both refuse it by one rule: a rule that a seat is seen to break is no secret."""
        state = self.matches[0].state
        for action in some(kit_of(state.game.id).stray_actions(state, self.rng), self.rng):
            one, other = (match.state.why_not(action) for match in self.matches)
            if self.acting and one and other and one.rule == other.rule:
                self.play(action)
                self.check()

    def hint(self):
        if "Hint" in buttons(self.tables[0]):
            self.press("Hint")

    def open_forms(self):
        for control in self.tables[0]._controls.controls:
            if hasattr(control.target, "fields"):
                self.press(control.label)

    def edit(self):
        """It must ask. At a step before the secret was made there may be nothing to ask about."""
        if self.matches[0].state != self.matches[1].state:
            self.press("Edit")
            assert all("Edit anyway" in buttons(table) for table in self.tables)
            self.check()
            self.press("Cancel")

    def export(self):
        pages = []
        for table in self.tables:
            press(table, "Save / open")
            press(table, "Export web page")
            page = Path(f"{table.match.game.id}.html")
            pages.append(exported(page))
            page.unlink()
        assert pages[0] == pages[1], f"The exported page gives away the {self.secret.name}."

    def check(self):
        assert not any(table.errors for table in self.tables)
        if self.looking and self.looking[0] in self.holders:
            return
        one, other = map(screen, self.tables)
        moves = [list(match.state.legal_actions()) for match in self.matches]
        if self.acting and moves[0] != moves[1] and self.matches[0].node.to_act in self.holders:
            del one["board"], one["buttons"]
        for part in one:
            assert one[part] == other[part], f"The {part} shows the {self.secret.name}."


def take_walks(game_id):
    """Returns the names of the secrets that were walked round."""
    walked = set()
    settings = [each for each in kit_of(game_id).SETTINGS if each.get("players") != 1]
    for seed in seeds(1):
        rng = Random(seed)
        for secret in pbgames.load(game_id).secrets:
            # Few settings have some secrets, and a try at one may find no twins.
            tries = [] if secret.watched else settings * 6
            for setting in rng.sample(tries, len(tries)):
                matches, holders = twin_matches(pbgames.load(game_id, **setting), secret, rng)
                if matches:
                    walk = Walk(matches, secret, holders, rng)
                    for _ in range(STEPS):
                        walk.check()
                        walk.step()
                    walked.add(secret.name)
                    break
    return walked


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("game_id", pbgames.games())
def test_no_control_shows_a_covered_secret(game_id):
    secrets = pbgames.load(game_id).secrets
    assert take_walks(game_id) == {secret.name for secret in secrets if not secret.watched}


def test_the_walk_fails_when_nothing_is_covered(monkeypatch):
    monkeypatch.setattr(Host, "hand_over", None)
    monkeypatch.setattr(Host, "overlooked", False)
    with pytest.raises(AssertionError, match="shows the"):
        take_walks("escape-velocity")


def drawn_card():
    """Red has just drawn a card, and is still to act. Returns the match, and the log's line."""
    match = pbgames.load("escape-velocity", players=3).new_match(1)
    while "draw" not in map(str, match.state.legal_actions()):
        actions = match.state.legal_actions()
        match.play(next((a for a in actions if "research" in str(a)), actions[0]))
    return match, next(event.text for event in match.play("draw") if event.audience)


def test_an_undo_does_not_bring_back_the_last_players_peek():
    match, secret = drawn_card()
    table = table_for(match, ["human"] * 3)
    press(table, "Peek")
    assert secret in html(table)
    match.play("done")
    match.undo()
    press(table, "Seats")
    assert secret not in html(table) and "Peek" in buttons(table)


def test_the_editor_asks_at_the_first_step_too():
    table = table_for(drawn_card()[0].state, ["human"] * 3)
    press(table, "Edit")
    assert table._editor is None and "Edit anyway" in buttons(table)


@pytest.mark.parametrize(("label", "shown"), [("Deal", "You give"), ("Hint", "The bot would")])
def test_a_form_and_a_hint_wait_for_a_peek(label, shown):
    table = table_for(drawn_card()[0], ["human"] * 3, hints=True)
    press(table, label)
    assert "Press Peek first" in html(table) and shown not in html(table)
    press(table, "Peek")
    press(table, label)
    assert shown in html(table)


def test_a_refusal_that_depends_on_a_covered_card_gives_only_its_rule():
    match, _ = drawn_card()
    seat = match.node.to_act
    held, rival = match.state.players[seat].unseen[0], (seat + 1) % 3 + 1
    table = table_for(match, ["human"] * 3)

    def offer(terms):
        table._guard(table._play)([match.game.parse_action(f"offer {terms} to {rival} for $1")])
        return html(table)

    assert "would give away" not in offer("$9999")
    page = offer(f"card:{held},$9999")
    assert "would give away a secret" in page and match.game.rules["deal.offer"].title in page


def test_undo_keeps_its_button_so_that_a_second_click_uncovers_nothing():
    match = pbgames.load("planet-unknown", players=3, private_objectives=True).new_match(3)
    for _ in range(3):
        match.play(match.state.legal_actions()[0])
    table = table_for(match, ["human"] * 3)
    undo = buttons(table)["Undo"]
    for depth in (2, 1, 0, 0):
        undo.click()
        assert table._controls.widget.children[-1] is undo and undo.tooltip == "Undo"
        assert match.node.depth == depth and "Pass the screen" in html(table)
    assert undo.disabled
