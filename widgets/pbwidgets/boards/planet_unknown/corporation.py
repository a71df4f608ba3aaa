"""A corporation on the board: its five tracks, its techs, and what the player has collected."""

from collections.abc import Callable, Hashable

from pbgames.core.words import count
from pbgames.planet_unknown.components.abilities import Ability, Power
from pbgames.planet_unknown.components.corporations import cosmos, oasis
from pbgames.planet_unknown.components.spaces import Space, Spot
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.position.state import Position
from pbwidgets.boards.planet_unknown import art
from pbwidgets.boards.planet_unknown.cards import ours, tech_label
from pbwidgets.boards.planet_unknown.hand import Hand
from pbwidgets.boards.planet_unknown.targets import ModPlace, OnRivalBoard
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Motion, Scene

_HOW = {do.Advance: "Advance", do.UseEnergy: "Use energy to advance", do.Boost: "Boost"}
_MOST_WASHED = 10


def tracker_spots(player: Player) -> dict[str, Spot]:
    return {tracker: player.corporation.charter.spot(player, tracker) for tracker in TRACKS}


class TracksPicture:
    """A corporation board fitted into a box: its name, its tracks, and a row of techs."""

    def __init__(self, state: Position, seat: int, box: Box) -> None:
        self.state, self.player, self.box = state, state.players[seat], box
        self.seat, self.corporation = seat, self.player.corporation
        self.spots = tracker_spots(self.player)
        room = Box(box.left, box.top + 18, box.width, box.height - 56)
        self.columns = dict(zip(TRACKS, room.split(len(TRACKS), gap=3), strict=True))
        self.cells = {
            Spot(track, step): cell
            for track, column in self.columns.items()
            for step, cell in enumerate(
                column.split(1, self.corporation.top[track] + 1, gap=1)[::-1]
            )
        }

    def draw(self, scene: Scene, hand: Hand | None, was: dict[str, Spot]) -> None:
        """`was` has where the trackers were last drawn, for them to slide from."""
        layer, box = scene["tracks"], self.box
        basis = self.state.game.pack.corporations[self.corporation.id].basis
        layer.text(
            self.corporation.name + _if_mod(basis),
            box.x,
            box.top + 7,
            p.BODY,
            bold=True,
            room=box.width,
        )
        own_rules = [self.state.game.rules[a.rule] for a in self.corporation.abilities(())]
        tip = "\n".join(f"{rule.title}: {rule.text}" for rule in own_rules)
        scene.spot(Box(box.left, box.top, box.width, 16), tip=tip)
        for track, column in self.columns.items():
            layer.text(track, column.x, column.bottom + 9, p.SMALL - 1.5, art.COLOURS[track])
            if self.state.game.mods:
                scene.spot(column, ModPlace(track, self.seat))
        offers = {tracker: offer(hand, self.player, tracker) for tracker in TRACKS}
        for spot, cell in self.cells.items():
            self._draw_cell(layer, spot, cell)
            self._offer_cell(scene, hand, offers, spot)
        for tracker, spot in self.spots.items():
            self._draw_tracker(scene["trackers"], tracker, was.get(tracker, spot))
            if offers[tracker]:
                lit = self.columns[tracker] if spot.track == tracker else self.cells[spot].inset(-2)
                scene["lights"].box(lit.inset(-1.5), line=p.LIT, stroke=1.5)
        self._draw_techs(scene, hand)

    def _draw_cell(self, layer: Layer, spot: Spot, cell: Box) -> None:
        track, step = spot
        here = [tracker for tracker, at in self.spots.items() if at.track == track]
        reached = any(step <= self.spots[tracker].step for tracker in here)
        layer.box(cell, p.mix(art.COLOURS[track], p.SPACE, 0.45 if reached else 0.82), radius=4)
        space, charter = self.corporation.space(spot), self.corporation.charter
        if twin := self._twin(spot):
            if track == "water":  # It crosses four tracks, so the icon says which.
                art.resource(layer, twin.track, cell.left + 6, cell.y, 12)
            else:
                stripe = Box(cell.left, cell.top + 1, 3.5, cell.height - 2)
                layer.box(stripe, art.COLOURS[twin.track], radius=1.5)
        if spot in cosmos.covered(self.player):
            art.lifepod(layer, cell.x, cell.y, cell.height * 1.15)
        elif step:
            scoring = reached and any(
                charter.tracker_medals(self.player, t) == space.medals for t in here
            )
            indent = 10 if twin and track == "water" else 0
            room = cell._replace(left=cell.left + indent, width=cell.width - indent)
            _draw_space(layer, space, room, scoring)
        else:
            art.resource(layer, track, cell.x, cell.y, min(cell.height - 3, 20))
            if self.player.memo.get("flux") == track:
                layer.stamp("star", cell.right - 6, cell.top + 7, 15, p.GOLD, p.INK)

    def _twin(self, spot: Spot) -> Spot | None:
        charter = self.corporation.charter
        return charter.twin(spot) if isinstance(charter, oasis.Oasis) else None

    def _draw_tracker(self, layer: Layer, tracker: str, was: Spot) -> None:
        spot = self.spots[tracker]
        cell, last = self.cells[spot], self.cells.get(was, self.cells[spot])
        with layer.moving(Motion(dx=last.x - cell.x, dy=last.y - cell.y) if last != cell else None):
            layer.box(cell.inset(-0.5), line="#ffffff", stroke=3, radius=5)
            if spot.track != tracker:
                layer.stamp("disc", cell.left + 3, cell.top + 2, 17, "#ffffff")
                art.resource(layer, tracker, cell.left + 3, cell.top + 2, 15)
        if twin := self._twin(spot):  # It stands on that space too, and blocks it.
            layer.box(self.cells[twin].inset(0.5), line=art.COLOURS[tracker], stroke=2, radius=5)

    def _offer_cell(
        self, scene: Scene, hand: Hand | None, offers: dict[str, str], spot: Spot
    ) -> None:
        cell, charter = self.cells[spot], self.corporation.charter
        target: Hashable
        if hand and any(map(Spot.read, hand.options)):
            target, caption = do.Choose(str(spot)), hand.options.get(str(spot), "")
            lit = bool(caption)
        else:
            standing = [tracker for tracker, at in self.spots.items() if at == spot]
            rising = hand is not None and not hand.has(do.Regress) and not hand.options
            coming = [
                t for t in TRACKS if rising and offers[t] and spot in charter.ahead(self.player, t)
            ]
            tracker = [*standing, *coming, spot.track][0]
            target, caption, lit = Target("track", tracker), offers[tracker], bool(coming)
        if lit:
            # When most spaces are on offer, a wash over each would hide the tracks.
            crowded = hand is not None and len(hand.options) > _MOST_WASHED
            wash, stroke = (None, 1) if crowded else (p.fade(p.LIT, 0.2), 2)
            scene["lights"].box(cell, wash, p.LIT, stroke=stroke, radius=4)
        scene.spot(cell, target, tip=self._describe(spot), caption=caption, lit=bool(caption))

    def _describe(self, spot: Spot) -> str:
        space, rules, player = self.corporation.space(spot), self.state.game.rules, self.player
        lines = [f"{spot.track.capitalize()} step {spot.step}: {space}."]
        if space.tech:
            tech = rules[self.corporation.techs[space.tech - 1].rule]
            lines.append(f"{tech.title}{_if_mod(tech.basis)}: {tech.text}")
        if space.synergy:
            lines.append(rules["track.synergy"].text)
        if twin := self._twin(spot):
            lines.append(f"This is also {twin.track} step {twin.step}.")
        if spot in cosmos.covered(player):
            lines.append("A lifepod covers it: trackers jump over, and it gives nothing.")
        if not spot.step and player.memo.get("flux") == spot.track:
            lines.append("The star is the flux token.")
        for tracker in (tracker for tracker, at in self.spots.items() if at == spot):
            medals = count(self.corporation.charter.tracker_medals(player, tracker), "medal")
            lines.append(f"The {tracker} tracker is here, worth {medals}.")
        return "\n".join(lines)

    def _draw_techs(self, scene: Scene, hand: Hand | None) -> None:
        layer, techs = scene["tracks"], self.corporation.techs
        row = Box(self.box.left, self.box.bottom - 20, self.box.width, 20)
        for level, (tech, cell) in enumerate(
            zip(techs, row.split(len(techs) or 1, gap=3), strict=False), 1
        ):
            label, rule = tech_label(self.corporation, level), self.state.game.rules[tech.rule]
            once = isinstance(tech, Power) and tech.once == "game"
            used = once and f"used {tech.tag}" in self.player.memo
            on = tech in self.player.techs and not used
            target, lit = _tech_target(hand, tech, label)
            layer.box(
                cell, "#e3eaf5" if on else p.PANEL, p.LIT if lit else None, stroke=2.5, radius=10
            )
            layer.text(label, cell.x, cell.y + 0.5, p.SMALL, p.INK if on else p.MUTED, bold=on)
            status = "active" if on else "spent" if used else "not active"
            tip = f"{rule.title}{_if_mod(rule.basis)} ({status}): {rule.text}"
            scene.spot(cell, target, tip=tip, lit=lit)


def _if_mod(basis: str) -> str:
    return ours(basis) if basis == "mod" else ""


def _tech_target(hand: Hand | None, tech: Ability, label: str) -> tuple[Hashable, bool]:
    """What a click on a tech's badge does, and whether that is legal."""
    if hand is None:
        return OnRivalBoard("tech", label), False
    if len(added := hand.added_by(tech)) == 1 and not hand.task_of(tech):
        return added[0], True
    action = do.Choose(label.lower()) if hand.options else do.Use(tech.tag)
    # A tech that teleports, or that needs a target, is used through its task.
    if action not in hand.legal and (task := hand.task_of(tech)):
        return Target("task", hand.tasks.index(task)), True
    return action, action in hand.legal


def draw_steps(scene: Scene, player: Player, box: Box, hand: Hand | None) -> None:
    """The trackers as five numbers, where there is no room for the tracks."""
    layer = scene["tracks"]
    for track, cell in zip(TRACKS, box.split(len(TRACKS), gap=3), strict=True):
        caption, step = offer(hand, player, track), player.tracks[track]
        fill = p.mix(art.COLOURS[track], p.SPACE, 0.65)
        layer.box(cell, fill, p.LIT if caption else None, stroke=2, radius=4)
        art.resource(layer, track, cell.x - 10, cell.y, 16)
        layer.text(str(step), cell.x + 9, cell.y + 0.5, p.BODY, bold=True)
        tip = f"{track.capitalize()}: step {step}."
        target = Target("track", track) if hand else OnRivalBoard("track", track)
        scene.spot(cell, target, tip=tip, caption=caption, lit=bool(caption))


def draw_supplies(scene: Scene, player: Player, box: Box) -> None:
    scoring = player.corporation.charter.scoring_lifepods(player)
    supplies: list[tuple[Callable[[Layer, float, float, float], None], int, str]] = [
        (art.lifepod, scoring, "Lifepods in the scoring area"),
        (art.meteorite, player.meteorites, "Meteorites collected"),
        (art.rover, player.reserve_rovers, "Rovers in reserve"),
        (art.patch, player.stored_patches, "Patches stored for the end"),
    ]
    layer = scene["tracks"]
    for (draw, amount, name), cell in zip(supplies, box.split(len(supplies), gap=3), strict=True):
        layer.box(cell, p.PANEL, radius=4)
        draw(layer, cell.x - 10, cell.y, 22)
        layer.text(str(amount), cell.x + 11, cell.y + 0.5, p.BODY, bold=True)
        scene.spot(cell, tip=f"{name}: {amount}.")


def offer(hand: Hand | None, player: Player, tracker: str) -> str:
    """What a click on a tracker would do, if it is legal."""
    if hand is None or (action := hand.on_track(tracker)) not in hand.legal:
        return ""
    if isinstance(action, do.Choose):
        return hand.options[tracker]
    if isinstance(action, do.Regress):
        return f"Regress {tracker}."
    how, corporation = f"{_HOW[type(action)]} {tracker}", player.corporation
    match corporation.charter.ahead(player, tracker):
        case []:
            return f"{how}, which can go no higher."
        case [spot]:
            return f"{how} to step {spot.step}, for {corporation.space(spot)}."
    return f"{how}, and then choose its space."


def _draw_space(layer: Layer, space: Space, cell: Box, scoring: bool) -> None:
    size = min(cell.height - 2, 18)
    benefits = [name for name in space.__struct_fields__ if getattr(space, name)]
    benefits.sort(key=lambda name: name != "movement")
    across, down = (1, len(benefits)) if cell.height > 45 else (len(benefits), 1)
    for benefit, spot in zip(benefits, cell.inset(1).split(across or 1, down or 1), strict=False):
        x, y = spot.x, spot.y
        match benefit:
            case "medals":
                art.medal(layer, space.medals, x, y, max(size - 1, 16), scoring)
            case "movement":
                layer.text(str(space.movement), x - 3, y + 0.5, p.SMALL + 1, bold=True)
                layer.stamp("arrow", x + 4.5, y, 6, p.TEXT, height=8)
            case "civ":
                layer.stamp("box", x, y, size * 0.8, p.PAPER, p.INK, height=size, radius=2)
                layer.text(str(space.civ), x, y + 0.5, p.SMALL, p.INK, bold=True)
            case "tech":
                layer.stamp("box", x, y, size * 1.35, "#e3eaf5", p.INK, height=size - 2, radius=8)
                layer.text(f"L{space.tech}", x, y + 0.5, p.SMALL, p.INK, bold=True)
            case "synergy":
                art.synergy(layer, x, y, size - 2)
            case "patch":
                art.patch(layer, x, y, size * 1.3)
            case "rover":
                art.rover(layer, x, y, size * 1.1)
            case "patch_or":
                layer.text("or", x - 10, y, p.SMALL - 1)
                if space.patch_or == "syn":
                    art.synergy(layer, x + 6, y, size - 2)
                else:
                    art.resource(layer, space.patch_or, x + 6, y, size)
