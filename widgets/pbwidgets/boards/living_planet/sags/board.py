"""Living Planet's board, with the charts before the game, and claims and law during it."""

from collections.abc import Hashable, Sequence
from html import escape
from typing import Any

from pbgames import CHANCE, Action
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.sags.charts import COLUMN_DICE, ROW_DICE, turned
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import achievements
from pbgames.living_planet.rules.sags import law
from pbwidgets.boards.base import Control, Field, Form, Sight
from pbwidgets.boards.living_planet.board import LivingPlanetBoard
from pbwidgets.boards.living_planet.sags import picture
from pbwidgets.boards.living_planet.sags.look import Look
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing.scene import Scene


class SagsBoard(LivingPlanetBoard):
    shapes = {**LivingPlanetBoard.shapes, **picture.SHAPES}  # noqa: RUF012 (a ClassVar of Board)

    def __init__(self) -> None:
        super().__init__()
        self._look: Look | None = None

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
        assert state.blueprint
        step = "" if state.paused else state.task.step
        self._look = look = Look(
            state.blueprint,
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
            return [Control("Play this planet", do.Begin(), "rocket", primary=True)]
        label = "Hide chances" if self._look.heat else "Chances"
        again = [Control("Roll again", a, "random") for a in legal if a == do.Reroll()]
        return [*again, Control(label, Target("heat"), "percent", "h")]

    def _claim_and_law(self) -> list[Control]:
        state, controls = self.sight.position, list[Control]()
        if not self.sight.acting or state.paused:
            return controls
        # Both buttons stay whatever the player holds, or they would give a secret away.
        if achievements.at_stake(state):
            ready = not self.sight.overlooked and not state.why_not(do.Claim())
            controls.append(Control("Claim", do.Claim(), "trophy", primary=ready))
        if law.is_open(state):
            controls.append(Control("Outbid" if state.law.bids else "Law", self._bid(), "gavel"))
        if state.law.bids:
            controls.append(Control("Pass", do.DONE, "check", "e"))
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
            goal = achievements.at_stake(state)
            return super().hint() + (f" Famous Achievement: {goal}." if goal else "")
        if look.rolling:
            return f"Click the {look.rolling} die's value on the edge of the chart."
        notes = "".join(f" Note: {note}" for note in look.blueprint.conflicts())
        if not look.dice:
            return f"Share it as {look.blueprint.code}.{notes}"
        fate = " A dashed one with a star costs your Fate Control token." if look.fate else ""
        return f"Click a lit section, on any of the four charts.{fate}{notes}"

    def panel(self, seat: int) -> str:
        state = self.sight.position
        if look := self._look:
            assert state.draft
            own = [
                look.title(p) for p, by in zip(look.picks, look.seats, strict=True) if by == seat
            ]
            token = "spent" if seat in state.draft.spent else "held"
            return _lines(
                [f"Fate Control token: {token}.", f"Markers: {'; '.join(own) or 'none'}."]
            )
        notes = [
            f"Ruling, for {b.amount} MC: {b.ruling}" for b in state.law.rulings if b.seat == seat
        ]
        if state.fame.holder == seat:
            goal = achievements.ACHIEVEMENTS[state.game.options.achievement]
            notes.append(f"Famous Achievement: {goal}.")
        return super().panel(seat) + _lines(notes)


def _lines(texts: list[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts)
