"""A corporation on the board: its five tracks, its techs, and what the player has collected."""

import functools
from collections.abc import Callable, Hashable

from pbgames.core.play.game import Game
from pbgames.core.words import capital, count
from pbgames.planet_unknown.components.abilities import Ability, Power
from pbgames.planet_unknown.components.corporation import Corporation
from pbgames.planet_unknown.components.corporations import cosmos
from pbgames.planet_unknown.components.spaces import Space, Spot
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.position.state import Position
from pbwidgets.boards.base import name_of
from pbwidgets.boards.planet_unknown import art, words
from pbwidgets.boards.planet_unknown.hand import Hand
from pbwidgets.boards.planet_unknown.targets import ModPlace, Owner
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.remembering import remembered
from pbwidgets.drawing.scene import Box, Layer, Motion, Scene

_MOST_WASHED = 10


def tracker_spots(player: Player) -> dict[str, Spot]:
    return {tracker: player.corporation.charter.spot(player, tracker) for tracker in TRACKS}


@functools.lru_cache(32)
def laid_out(tops: tuple[int, ...], box: Box) -> tuple[dict[str, Box], dict[Spot, Box]]:
    """The box of each track and of each space. `tops` has the last step of each track."""
    room = Box(box.left, box.top + 18, box.width, box.height - 58)
    columns = dict(zip(TRACKS, room.split(len(TRACKS), gap=2), strict=True))
    cells = {
        Spot(track, step): Box(*(round(length, 1) for length in cell))
        for (track, column), top in zip(columns.items(), tops, strict=True)
        for step, cell in enumerate(column.split(1, top + 1, gap=1)[::-1])
    }
    return columns, cells


class TracksPicture:
    """A corporation board fitted into a box: its name, its tracks, and a row of techs."""

    def __init__(self, state: Position, owner: Owner, box: Box) -> None:
        self.state, self.player, self.box = state, state.players[owner.seat], box
        self.owner, self.corporation = owner, self.player.corporation
        self.spots, self.covered = tracker_spots(self.player), cosmos.covered(self.player)
        tops = tuple(self.corporation.top[track] for track in TRACKS)
        self.columns, self.cells = laid_out(tops, box)

    def draw(self, scene: Scene, hand: Hand | None, was: dict[str, Spot]) -> None:
        """`was` has where the trackers were last drawn, for them to slide from."""
        layer, box, game = scene["tracks"], self.box, self.state.game
        name = self.corporation.name + words.if_mod(
            game.pack.corporations[self.corporation.id].basis
        )
        layer.text(name, box.x, box.top + 7, p.BODY, bold=True, room=box.width)
        own_rules = [game.rules[a.rule] for a in self.corporation.abilities(())]
        tip = "\n".join(f"{rule.title}: {rule.text}" for rule in own_rules)
        scene.spot(Box(box.left, box.top, box.width, 16), tip=tip)
        for track, column in self.columns.items():
            layer.text(track, column.x, column.bottom + 10, p.SMALL, art.COLOURS[track])
            whole = ModPlace(track, self.owner.seat) if game.mods else None
            scene.spot(column, whole, title=f"{track} track")
            self._draw_track(layer, track)
        offers = {tracker: offer(hand, self.player, tracker) for tracker in TRACKS}
        if hand and any(map(Spot.read, hand.options)):
            self._offer_spaces(scene, hand)
        else:
            self._offer_trackers(scene, offers, rising=bool(hand and _is_rising(hand)))
        for tracker, spot in self.spots.items():
            self._draw_tracker(scene["trackers"], tracker, was.get(tracker, spot))
            if offers[tracker]:
                lit = self.columns[tracker] if spot.track == tracker else self.cells[spot].inset(-2)
                scene["lights"].box(lit.inset(-1), line=p.LIT, stroke=1.5)
        self._draw_techs(scene, hand)

    def _draw_track(self, layer: Layer, track: str) -> None:
        here = {tracker: at.step for tracker, at in self.spots.items() if at.track == track}
        medals = [self.corporation.charter.tracker_medals(self.player, t) for t in here]
        highest = max(here.values(), default=-1)
        for spot in self.corporation.spots[track]:
            space, cell, reached = (
                self.corporation.space(spot),
                self.cells[spot],
                spot.step <= highest,
            )
            won, covered = reached and space.medals in medals, spot in self.covered
            twin = words.twin(self.corporation, spot)
            draw_cell(layer, spot, space, twin, cell, reached, won, covered)
            if not spot.step and self.player.memo.get("flux") == track:
                layer.stamp("star", cell.right - 6, cell.top + 7, 15, p.GOLD, p.INK)

    def _draw_tracker(self, layer: Layer, tracker: str, was: Spot) -> None:
        spot = self.spots[tracker]
        cell, last = self.cells[spot], self.cells.get(was, self.cells[spot])
        with layer.moving(Motion(dx=last.x - cell.x, dy=last.y - cell.y) if last != cell else None):
            layer.box(cell.inset(-0.5), line="#ffffff", stroke=3, radius=5)
            if spot.track != tracker:
                layer.stamp("disc", cell.left + 3, cell.top + 2, 17, "#ffffff")
                art.resource(layer, tracker, cell.left + 3, cell.top + 2, 15)
        if twin := words.twin(self.corporation, spot):  # It stands there too, and blocks it.
            layer.box(self.cells[twin].inset(0.5), line=art.COLOURS[tracker], stroke=2, radius=5)

    def _offer_spaces(self, scene: Scene, hand: Hand) -> None:
        # When most spaces are on offer, a wash over each would hide the tracks.
        crowded, tips = len(hand.options) > _MOST_WASHED, self._tips()
        wash, stroke = (None, 1) if crowded else (p.fade(p.LIT, 0.2), 2)
        for spot, cell in self.cells.items():
            action = do.Choose(str(spot))
            if lit := action in hand.legal:
                scene["lights"].box(cell, wash, p.LIT, stroke=stroke, radius=4)
            caption = f"{hand.options[str(spot)]}." if lit else ""
            scene.spot(cell, action, tip=tips[spot], caption=caption, lit=lit, title=spot.title)

    def _offer_trackers(self, scene: Scene, offers: dict[str, str], rising: bool) -> None:
        """A whole track answers a click. Only the space that a tracker would go to is lit."""
        serves, lit = {}, set()
        for tracker in (tracker for tracker in reversed(TRACKS) if offers[tracker]):
            ahead = self.corporation.charter.ahead(self.player, tracker) if rising else []
            serves.update(dict.fromkeys(ahead, tracker))
            lit.update(ahead)
        serves.update({spot: tracker for tracker, spot in reversed(self.spots.items())})
        for tracker, spot in self.spots.items():
            lit -= {spot}
            if offers[tracker] and tracker not in map(serves.get, lit):
                lit.add(spot)
        targets, tips = {t: self.owner.target("track", t) for t in TRACKS}, self._tips()
        for spot, cell in self.cells.items():
            tracker = serves.get(spot, spot.track)
            if spot in lit:
                scene["lights"].box(cell, p.fade(p.LIT, 0.2), p.LIT, stroke=2, radius=4)
            scene.spot(
                cell,
                targets[tracker],
                tip=tips[spot],
                caption=offers[tracker],
                lit=spot in lit,
                title=spot.title,
            )

    def _tips(self) -> dict[Spot, str]:
        tips, player = dict(_printed_tips(self.state.game, self.corporation)), self.player
        for spot in self.covered:
            tips[spot] += "\nA lifepod covers it: trackers jump over, and it gives nothing."
        if track := player.memo.get("flux"):
            tips[Spot(str(track), 0)] += "\nThe star is the flux token."
        for tracker, spot in self.spots.items():
            medals = count(self.corporation.charter.tracker_medals(player, tracker), "medal")
            tips[spot] += f"\nThe {tracker} tracker is here, worth {medals}."
        return tips

    def _draw_techs(self, scene: Scene, hand: Hand | None) -> None:
        layer, techs = scene["tracks"], self.corporation.techs
        row = Box(self.box.left, self.box.bottom - 20, self.box.width, 20)
        for level, (tech, cell) in enumerate(
            zip(techs, row.split(len(techs) or 1, gap=3), strict=False), 1
        ):
            label, rule = (
                words.tech_label(self.corporation, level),
                self.state.game.rules[tech.rule],
            )
            status = tech_status(self.player, tech)
            on, idle = status == "active", (self.owner.target("tech", label), False)
            target, lit = _tech_target(hand, tech, label) if hand else idle
            layer.box(
                cell, "#e3eaf5" if on else p.PANEL, p.LIT if lit else None, stroke=2.5, radius=10
            )
            layer.text(label, cell.x, cell.y + 0.5, p.SMALL + 1, p.INK if on else p.MUTED, bold=on)
            tip = f"{rule.title}{words.if_mod(rule.basis)} ({status}): {rule.text}"
            scene.spot(cell, target, tip=tip, lit=lit, title=rule.title)


def _is_rising(hand: Hand) -> bool:
    return not hand.has(do.Regress) and not hand.options


def tech_status(player: Player, tech: Ability) -> str:
    if isinstance(tech, Power) and tech.once == "game" and f"used {tech.tag}" in player.memo:
        return "spent"
    return "active" if tech in player.techs else "not active"


@functools.lru_cache(16)
def _printed_tips(game: Game, corporation: Corporation) -> dict[Spot, str]:
    tips = {}
    for spot in (spot for track in TRACKS for spot in corporation.spots[track]):
        space = corporation.space(spot)
        lines = [f"{capital(spot.title)}: {space}."]
        if space.tech:
            tech = game.rules[corporation.techs[space.tech - 1].rule]
            lines.append(f"{tech.title}{words.if_mod(tech.basis)}: {tech.text}")
        if space.synergy:
            lines.append(game.rules["track.synergy"].text)
        if twin := words.twin(corporation, spot):
            lines.append(f"This is also {twin.title}.")
        tips[spot] = "\n".join(lines)
    return tips


@remembered(1024)
def draw_cell(
    layer: Layer,
    spot: Spot,
    space: Space,
    twin: Spot | None,
    cell: Box,
    reached: bool,
    won: bool,
    covered: bool,
) -> None:
    layer.box(cell, p.mix(art.COLOURS[spot.track], p.SPACE, 0.45 if reached else 0.82), radius=4)
    room = cell
    if twin and spot.track == "water":  # It crosses four tracks, so the icon says which.
        art.resource(layer, twin.track, cell.left + 7, cell.y, 12)
        room = cell._replace(left=cell.left + 12, width=cell.width - 12)
    elif twin:
        stripe = Box(cell.left, cell.top + 1, 3.5, cell.height - 2)
        layer.box(stripe, art.COLOURS[twin.track], radius=1.5)
    if covered:
        art.lifepod(layer, cell.x, cell.y, cell.height * 1.15)
    elif spot.step:
        _draw_space(layer, space, room, won)
    else:
        art.resource(layer, spot.track, cell.x, cell.y, min(cell.height - 3, 20))


def _tech_target(hand: Hand, tech: Ability, label: str) -> tuple[Hashable, bool]:
    """What a click on a tech's badge does, and whether that is legal."""
    if len(added := hand.added_by(tech)) == 1 and not hand.task_of(tech):
        return added[0], True
    action = do.Choose(label.lower()) if hand.options else do.Use(tech.tag)
    # A tech that teleports, or that needs a target, is used through its task.
    if action not in hand.legal and (task := hand.task_of(tech)):
        return Target("task", hand.tasks.index(task)), True
    return action, action in hand.legal


def draw_steps(scene: Scene, player: Player, owner: Owner, box: Box, hand: Hand | None) -> None:
    """The trackers as five numbers on the map, where there is no room for the tracks."""
    for track, cell in zip(TRACKS, box.split(len(TRACKS), gap=2), strict=True):
        caption, step = offer(hand, player, track), player.tracks[track]
        _draw_step(scene["pieces"], track, step, cell, bool(caption))
        scene.spot(
            cell,
            owner.target("track", track),
            tip=f"{track.capitalize()}: step {step}.",
            caption=caption,
            lit=bool(caption),
            title=f"{track} tracker",
            on_map=True,
        )


@remembered(128)
def _draw_step(layer: Layer, track: str, step: int, cell: Box, lit: bool) -> None:
    fill = p.mix(art.COLOURS[track], p.SPACE, 0.65)
    layer.box(cell, fill, p.LIT if lit else None, stroke=2, radius=4)
    art.resource(layer, track, cell.x - 9, cell.y, 16)
    layer.text(str(step), cell.x + 9, cell.y + 0.5, p.BODY, bold=True)


def supplies(player: Player) -> list[tuple[Callable[[Layer, float, float, float], None], int, str]]:
    scoring = player.corporation.charter.scoring_lifepods(player)
    return [
        (art.lifepod, scoring, "Lifepods in the scoring area"),
        (art.meteorite, player.meteorites, "Meteorites collected"),
        (art.rover, player.reserve_rovers, "Rovers in reserve"),
        (art.patch, player.stored_patches, "Patches stored for the end"),
    ]


def draw_supplies(scene: Scene, player: Player, box: Box) -> None:
    layer, held = scene["tracks"], supplies(player)
    for (draw, amount, name), cell in zip(held, box.split(len(held), gap=3), strict=True):
        layer.box(cell, p.PANEL, radius=4)
        draw(layer, cell.x - 10, cell.y, 22)
        layer.text(str(amount), cell.x + 11, cell.y + 0.5, p.BODY, bold=True)
        scene.spot(cell, tip=f"{name}: {amount}.")


def offer(hand: Hand | None, player: Player, tracker: str) -> str:
    """What a click on a tracker would do, if it is legal."""
    if hand is None or (action := hand.on_track(tracker)) not in hand.legal:
        return ""
    if isinstance(action, do.Choose | do.Regress):
        return f"{name_of(hand.state, action)}."
    how, corporation = name_of(hand.state, action), player.corporation
    match corporation.charter.ahead(player, tracker):
        case []:
            return f"{how}, which can go no higher."
        case [spot]:
            return f"{how}, to step {spot.step}, for {corporation.space(spot)}."
    return f"{how}, and then choose its space."


def _draw_space(layer: Layer, space: Space, cell: Box, scoring: bool) -> None:
    size = min(cell.height - 1, 19)
    benefits = [name for name in space.__struct_fields__ if getattr(space, name)]
    benefits.sort(key=lambda name: name != "movement")
    across, down = (1, len(benefits)) if cell.height > 45 else (len(benefits), 1)
    for benefit, spot in zip(benefits, cell.inset(1).split(across or 1, down or 1), strict=False):
        x, y = spot.x, spot.y
        match benefit:
            case "medals":
                art.medal(layer, space.medals, x, y, size - 1, scoring)
            case "movement":
                layer.text(str(space.movement), x - 3, y + 0.5, p.SMALL + 1, bold=True)
                layer.stamp("arrow", x + 4.5, y, 6, p.TEXT, height=8)
            case "civ":
                layer.stamp("box", x, y, max(size * 0.8, 13), p.PAPER, p.INK, height=size, radius=2)
                layer.text(str(space.civ), x, y + 0.5, p.SMALL, p.INK, bold=True)
            case "tech":
                layer.stamp("box", x, y, 25, "#e3eaf5", p.INK, height=max(size - 2, 13), radius=8)
                layer.text(f"L{space.tech}", x, y + 0.5, p.SMALL, p.INK, bold=True)
            case "synergy":
                art.synergy(layer, x, y, size - 2)
            case "patch":
                art.patch(layer, x, y, size * 1.3)
            case "rover":
                art.rover(layer, x, y, size * 1.1)
            case "patch_or":
                layer.text("or", x - 10, y, p.SMALL)
                if space.patch_or == "syn":
                    art.synergy(layer, x + 8, y, size - 2)
                else:
                    art.resource(layer, space.patch_or, x + 8, y, size)
