"""Living Planet's board, with the charts before the game, and claims and law during it."""

from collections.abc import Hashable, Mapping, Sequence
from html import escape
from typing import Any

from pbgames import CHANCE, Action, Event
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.sags.charts import COLUMN_DICE, ROW_DICE, turned
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import achievements
from pbgames.living_planet.rules.sags import law
from pbwidgets.boards.base import Control, Field, Form, Sight, move_button, name_of
from pbwidgets.boards.living_planet.board import LivingPlanetBoard
from pbwidgets.boards.living_planet.sags import picture, reading
from pbwidgets.boards.living_planet.sags.look import Look
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing.scene import Scene, Spot

_LONGEST_HINT = 150


class SagsBoard(LivingPlanetBoard):
    shapes = {**LivingPlanetBoard.shapes, **picture.SHAPES}  # noqa: RUF012 (a ClassVar of Board)

    def __init__(self) -> None:
        super().__init__()
        self._look: Look | None = None
        self._hinted: do.Mark | None = None  # Two pairs of dice may reach its section.

    @property
    def offers_luck(self) -> bool:  # type: ignore[override]
        return bool(self._look and self._look.rolling)

    def look(self, sight: Sight[Position]) -> None:
        state, old = sight.position, self._look
        if not state.draft:
            if old:
                del self.sight  # There is no earlier planet to glide from.
            self._look = None
            super().look(sight)
            return
        self.sight, now, players = sight, state.draft, len(state.seats)
        self._hinted, made = None, state.blueprint
        assert made
        step = "" if state.paused else state.task.step
        self._look = look = Look(
            made,
            state.game.charts,
            state.game.rules,
            focus=old.focus if old else 1,
            heat=bool(old and old.heat),
            fate=now.seat(players) not in now.spent,
            dice=now.dice,
            rolling=COLOURS[len(now.dice)] if step == "draft-roll" else "",
            seats=tuple(now.seat(players, marker) for marker in range(len(now.picks))),
            acting=sight.acting and bool(step and now.dice),
        )
        if not sight.acting and now.picks and state.to_act != CHANCE:
            look.focus = look.pack.conditions[now.picks[-1]].chart
        elif not look.count(look.focus, "reached"):
            look.focus = next((n for n in look.pack.charts if look.count(n, "reached")), look.focus)

    def draw(self) -> Scene:
        return picture.draw(self.layers, self._look) if self._look else super().draw()

    def click(self, target: Hashable) -> Sequence[Action]:
        if not (look := self._look) or not isinstance(target, Target):
            return super().click(target)
        if target.kind == "chart":
            look.focus = int(target.which)
        elif target.kind == "heat":
            look.heat = not look.heat
        elif target.kind == "fate":
            look.turning = not look.turning
        elif self._hinted and self._hinted.condition == target.which:
            return [self._hinted]
        else:
            name, section = target.which, look.charts.sections[target.which]
            if look.standings[name] == "fate":
                turn = section.turns(look.dice)[0]
                pair = section.pairs(turned(look.dice, *turn))[0]
                return [do.Turn(*turn), do.Mark(name, *pair)]
            pairs = section.pairs(look.dice) if look.standings[name] == "reached" else []
            return [do.Mark(name, *(pairs[0] if pairs else (ROW_DICE[0], COLUMN_DICE[0])))]
        return []

    def controls(self) -> Sequence[Control]:
        state = self.sight.position
        if not self._look:
            return [*self._claim_and_law(), *(() if state.law.bids else super().controls())]
        legal = state.legal_actions() if self.sight.acting else ()
        if do.Begin() in legal:
            return [move_button(state, do.Begin(), "rocket", primary=True)]
        controls = [move_button(state, a, "random", "r") for a in legal if a == do.Reroll()]
        if any(isinstance(action, do.Turn) for action in legal):
            label = "Keep the token" if self._look.turning else "Fate Control"
            controls.append(Control(label, Target("fate"), "star", "f"))
        label = "Hide chances" if self._look.heat else "Chances"
        return [*controls, Control(label, Target("heat"), "percent", "c")]

    def _claim_and_law(self) -> list[Control]:
        state, controls = self.sight.position, list[Control]()
        if not self.sight.acting or state.paused or self.hand.holding:
            return controls
        # Both buttons stay whatever the player holds, or they would give a secret away.
        if achievements.at_stake(state):
            ready = not self.sight.overlooked and not state.why_not(do.Claim())
            controls.append(move_button(state, do.Claim(), primary=ready))
        if law.is_open(state):
            controls.append(Control("Outbid" if state.law.bids else "Law", self._bid(), "gavel"))
        if state.law.bids:
            controls.append(move_button(state, do.DONE, "check", "e"))
        return controls

    def _bid(self) -> Form:
        now = self.sight.position.law
        most = max(now.least, self.sight.position.setup.money)
        fields = [Field("amount", "Bid in MC", range(now.least, most + 1))]
        if now.bids:
            proposals = tuple((text, number) for number, text in enumerate(now.proposals, 1))
            fields.append(Field("proposal", "for", proposals))
        fields.append(
            Field("ruling", "or for a new ruling" if now.bids else "for the ruling", None)
        )

        def build(values: dict[str, Any]) -> Action:
            ruling = " ".join(values["ruling"].split())
            if now.bids and not ruling:
                return do.Back(values["amount"], values["proposal"])
            return do.Propose(values["amount"], ruling)

        return Form("Bid", tuple(fields), build, shows_secrets=False)

    def hint(self) -> str:
        state, look = self.sight.position, self._look
        if state.paused:
            return ""
        if not look:
            if state.law.bids:
                return "The highest bidder pays the bank, and their ruling holds for this game."
            hint, goal = super().hint(), achievements.at_stake(state)
            with_goal = f"{hint} Famous Achievement: {goal}."
            return with_goal if goal and len(with_goal) <= _LONGEST_HINT else hint
        if look.rolling:
            return f"Click the {look.rolling} die's value on the edge of the chart."
        notes = " Point at the gold conflict note, at the right." * bool(look.blueprint.conflicts())
        if not look.dice:
            return f"Share it as {look.blueprint.code}.{notes}"
        if look.turning:
            return "Click a dashed section, or a new value for one die on the edge of the chart."
        if not any(standing == "reached" for standing in look.standings.values()):
            return "Press Roll again, or click a dashed section to spend your Fate Control token."
        fate = " A dashed one costs your Fate Control token." if look.fate else ""
        return f"Click a lit section, on any of the four charts.{fate}{notes}"

    def take_up(self, action: Action) -> None:
        if not (look := self._look):
            super().take_up(action)
            return
        look.turning = isinstance(action, do.Turn)
        if isinstance(action, do.Mark):
            self._hinted, look.focus = action, look.pack.conditions[action.condition].chart

    def spots_named(self, event: Event, scene: Scene) -> Sequence[Spot]:
        if not (look := self._look):
            return super().spots_named(event, scene)
        for name in self._names_in(event, look):
            if spots := [spot for spot in scene.spots if spot.name == name]:
                return spots
        is_a_roll = bool(event.rule) and event.seat is not None
        return [spot for spot in scene.spots if is_a_roll and spot.title == picture.DICE]

    def _names_in(self, event: Event, look: Look) -> list[str]:
        """The spots that could show a move or a marker, best first."""
        state = self.sight.position
        entries = look.pack.conditions
        marked = [pick for pick in look.picks if f"marks {entries[pick].title} on" in event.text]
        for action in state.legal_actions() if self.sight.acting and not event.rule else ():
            if name_of(state, action) == event.text:
                if not isinstance(action, do.Mark):
                    return [str(action)]
                marked = [action.condition]
        return [
            str(target)
            for pick in marked
            for target in (
                Target("section", pick),
                Target("chart", str(entries[pick].chart), pick),
            )
        ]

    def holdings(self, position: Position, seat: int) -> Mapping[str, int]:
        if draft := position.draft:
            return {"Fate Control token": int(seat not in draft.spent)}
        return super().holdings(position, seat)

    def in_words(self) -> Mapping[str, Sequence[str]]:
        state = self.sight.position
        if self._look:
            return reading.in_words(state, self._look)
        notes = [f"{state.names[s]}. {note}" for s in state.seats for note in self._honours(s)]
        if goal := achievements.at_stake(state):
            notes.append(f"Famous Achievement, still to be claimed: {goal}.")
        return {**super().in_words(), **({"Fame and law": notes} if notes else {})}

    def panel(self, seat: int) -> str:
        if self._look:
            return _lines(reading.drafter(self.sight.position, self._look, seat))
        return super().panel(seat) + _lines(self._honours(seat))

    def _honours(self, seat: int) -> list[str]:
        state = self.sight.position
        notes = [
            f"Ruling, for {b.amount} MC: {b.ruling}" for b in state.law.rulings if b.seat == seat
        ]
        if state.fame.holder == seat:
            goal = achievements.ACHIEVEMENTS[state.game.options.achievement]
            notes.append(f"Famous Achievement: {goal}.")
        return notes


def _lines(texts: list[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts)
