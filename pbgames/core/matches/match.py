"""A match: a game being played, with every line that has been tried."""

from __future__ import annotations

import functools
import itertools
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, Self, TypeAlias

from pbgames.core.arguments import whole
from pbgames.core.data.files import FilePath
from pbgames.core.display import shown
from pbgames.core.errors import Error
from pbgames.core.matches import saves
from pbgames.core.matches.history import Difference, Node, Outcome, Step
from pbgames.core.matches.names import check_names
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import CHANCE, Chance
from pbgames.core.play.events import Event, narrate
from pbgames.core.play.state import State

if TYPE_CHECKING:
    from pbgames.core.play.game import Game

ChanceMode: TypeAlias = Literal["auto", "manual"]
# Settles a roll or draw in luck's place. It is given what luck would pick from any `Chance`.
Rig: TypeAlias = Callable[[Chance, Callable[[Chance], Action]], Action]


class Match:
    """Made by `game.new_match` or `pbgames.open_match`."""

    def __init__(self, game: Game, seed: int, chance: ChanceMode, root: Node) -> None:
        self.game = game
        self.seed = seed
        self.chance = chance
        self.root = root
        self.names = root._state.names
        self.seats: tuple[str, ...] = ()  # Who played each seat at a table: "human" or a bot.
        self._stored = 0  # How many of the steps came from a file.
        self._node = root
        self._script: tuple[Action, ...] = ()  # A lesson's outcomes, taken before the seed's.
        self._tree = root._tree

    @classmethod
    def begin(
        cls,
        game: Game,
        seed: int | None,
        names: Sequence[str] | None,
        start: State | None,
        chance: ChanceMode,
    ) -> Self:
        seed = secrets.randbelow(1_000_000) if seed is None else whole("The seed", seed)
        if start is None:
            state = game.initial_state()
        elif isinstance(start, State) and not start._blanked:
            # Through its data, so that a position from another variant takes these rules.
            state = game.state_from_dict(start.to_dict())
            state.names = start.names
        else:
            raise Error(f"start must be a full position, such as match.state, not {start!r}.")
        if names is not None:
            state.names = check_names(names, game.options.players)
        events = list(state._events)  # Whatever happened by itself as the game began.
        luck = roll_on(state, seed, Counter(), events) if chance == "auto" else ()
        return cls(game, seed, chance, Node(None, None, luck, tuple(events), state))

    @classmethod
    def restore(cls, saved: saves.Opened) -> Self:
        match = cls(saved.game, saved.seed, saved.chance, saved.root)
        match.seats, match._stored = saved.seats, len(match._tree.nodes)
        match.goto(saved.current)
        return match

    @property
    def chance(self) -> ChanceMode:
        """Whether luck plays for chance ("auto") or you do ("manual"). It may be changed."""
        return self._chance

    @chance.setter
    def chance(self, mode: ChanceMode) -> None:
        if mode not in ("auto", "manual"):
            raise Error(f"chance must be 'auto' or 'manual', not {mode!r}.")
        self._chance = mode

    @functools.cached_property
    def differences(self) -> tuple[Difference, ...]:
        """The saved steps that the present rules would play otherwise. Asking plays them all."""
        stored = self._tree.nodes[: self._stored]
        return tuple(Difference(node, why) for node in stored if (why := saves.difference(node)))

    @property
    def node(self) -> Node:
        """The step that the match stands at."""
        return self._node

    @property
    def state(self) -> State:
        """A copy of the position. Changing it does not change the match."""
        return self._node.state

    @property
    def events(self) -> list[Event]:
        """Everything that has happened along the current line, secrets included."""
        return [event for node in self._node.path() for event in node.events]

    def events_for(self, seat: int | None) -> list[Event]:
        """What `seat` has been told along the current line. None is a spectator."""
        return [event for event in narrate(self.events, self.game.check_seat(seat)) if event]

    def line(self) -> list[Node]:
        """The current line: the steps that led here, then those that redo would take."""
        nodes = self._node.path()
        while (onward := nodes[-1].onward) is not None:
            nodes.append(onward)
        return nodes

    def play(self, action: Action | str) -> list[Event]:
        """Play an action, then roll chance until a seat must act. Returns the events."""
        return self._take(self._step_from(self._node, action))

    def roll(self) -> list[Event]:
        """Let luck settle the roll or draw that is due."""
        return self.play(self._outcome_at(self._node))

    def undo(self) -> None:
        """Go back one step. Playing something else from there makes a branch."""
        if self._node.parent is None:
            raise Error("There is nothing to undo: this is the start of the match.")
        self._stand_at(self._node.parent)

    def redo(self) -> None:
        """Go forward one step, along the line last visited."""
        if self._node.onward is None:
            raise Error("There is nothing to redo: this is the end of the line.")
        self._stand_at(self._node.onward)

    def goto(self, node: Node) -> None:
        path = node.path() if isinstance(node, Node) else [None]
        if path[0] is not self.root:
            raise Error(f"{node!r} is not a step of this match.")
        for step in path[1:]:
            assert step and step.parent
            step.parent.onward = step
        self._stand_at(node)

    def save(self, path: FilePath) -> None:
        """Write every line to a JSON file, which `pbgames.open_match` reads."""
        saves.write(self, path)

    def _step_from(self, parent: Node, action: Action | str) -> Step:
        """It changes nothing, so a table can work out a step without holding its lock."""
        state = parent.state
        if not isinstance(action, Action):
            action = self.game.parse_action(action)
        draws = parent._draws + Counter(filter(None, [state.chance_key]))
        events = state.apply(action)
        luck: tuple[Outcome, ...] = ()
        if self.chance == "auto":
            luck = roll_on(state, self.seed, draws, events, self._unused_script(parent, action))
        return Step(action, luck, tuple(events), state)

    def _take(self, step: Step) -> list[Event]:
        parent = self._node
        parent.onward = parent._child_by(step) or Node(parent, *step)
        self._stand_at(parent.onward)
        return list(step.events)

    def _outcome_at(self, node: Node) -> Action:
        if node.to_act != CHANCE:
            raise Error("No roll or draw is due.")
        due = node._state._chance()
        chosen = _scripted(self._unused_script(node), due)
        return chosen or due.pick(self.seed, node._draws[due.key])

    def _unused_script(self, node: Node, *played: Action) -> list[Action]:
        script = list(self._script)
        if script:
            steps = ((n.action, *(outcome.action for outcome in n.luck)) for n in node.path())
            for action in itertools.chain(*steps, played):
                if action in script:
                    script.remove(action)
        return script

    def _stand_at(self, node: Node) -> None:
        self._node = node
        self._tree.changed()

    def _repr_html_(self) -> str | None:
        return shown(self)

    def __repr__(self) -> str:
        standing = self._node._state.standing()
        return f"<{self.game.title} match, step {self._node.depth}, {standing}>"


def roll_on(
    state: State,
    seed: int,
    draws: Counter[str],
    events: list[Event],
    script: list[Action] | None = None,
    rig: Rig | None = None,
) -> tuple[Outcome, ...]:
    """Let luck play until a seat must act, adding to `draws` and `events`."""
    luck = []
    while state.to_act == CHANCE:
        due = state._chance()
        chosen = _scripted(script, due) if script else None
        if rig:
            chosen = rig(due, functools.partial(Chance.pick, seed=seed, earlier=draws[due.key]))
        luck.append(Outcome(due.key, chosen or due.pick(seed, draws[due.key])))
        draws[due.key] += 1
        events += state.apply(luck[-1].action, trusted=True)
    return tuple(luck)


def _scripted(script: list[Action], due: Chance) -> Action | None:
    """Remove and return the first outcome in `script` that is possible."""
    return next((script.pop(i) for i, action in enumerate(script) if action in due.actions), None)
