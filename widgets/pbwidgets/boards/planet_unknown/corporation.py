"""A corporation on the board: its five tracks, and what the player has collected."""

from collections.abc import Callable

from pbgames.core.words import count
from pbgames.planet_unknown import actions as do
from pbgames.planet_unknown.corporation import Space
from pbgames.planet_unknown.player import Player
from pbgames.planet_unknown.state import Position
from pbgames.planet_unknown.terrain import TRACKS
from pbwidgets.boards.planet_unknown import art
from pbwidgets.boards.planet_unknown.hand import Hand
from pbwidgets.boards.planet_unknown.targets import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Motion, Scene

_HOW = {do.Advance: "Advance", do.UseEnergy: "Use energy to advance", do.Boost: "Boost"}


def draw_tracks(
    scene: Scene, state: Position, seat: int, box: Box, hand: Hand | None, was: dict[str, int]
) -> None:
    """`was` has the steps last drawn, for the trackers to slide from."""
    player, layer = state.players[seat], scene["tracks"]
    corporation = player.corporation
    layer.text(corporation.name, box.x, box.top + 7, p.BODY, bold=True, room=box.width)
    columns = Box(box.left, box.top + 18, box.width, box.height - 32).split(len(TRACKS), gap=3)
    for track, column in zip(TRACKS, columns, strict=True):
        colour, at, spaces = art.COLOURS[track], player.tracks[track], corporation.tracks[track]
        cells = column.split(1, len(spaces), gap=1)[::-1]
        caption = _offer(hand, player, track)
        layer.text(track, column.x, column.bottom + 9, p.SMALL - 1.5, colour)
        for step, (space, cell) in enumerate(zip(spaces, cells, strict=True)):
            layer.box(cell, p.mix(colour, p.SPACE, 0.45 if step <= at else 0.82), radius=4)
            if step:
                best = step <= at and space.medals == corporation.medals(track, at)
                _draw_space(layer, space, cell, best)
            else:
                art.resource(layer, track, cell.x, cell.y, min(cell.height - 3, 20))
            tip = _describe(state, player, track, step)
            scene.spot(cell, Target("track", track), tip=tip, caption=caption, lit=bool(caption))
        last = cells[min(was.get(track, at), len(cells) - 1)]
        with scene["trackers"].moving(
            Motion(dy=last.y - cells[at].y) if last != cells[at] else None
        ):
            scene["trackers"].box(cells[at].inset(-0.5), line="#ffffff", stroke=3, radius=5)
        if caption:
            scene["lights"].box(column.inset(-1.5), line=p.LIT, stroke=1.5)
            ahead = cells[min(at + 1, len(cells) - 1)]
            scene["lights"].box(ahead, p.fade(p.LIT, 0.25), p.LIT, stroke=2.5, radius=4)


def draw_steps(scene: Scene, player: Player, box: Box, hand: Hand | None) -> None:
    """The trackers as five numbers, where there is no room for the tracks."""
    layer = scene["tracks"]
    for track, cell in zip(TRACKS, box.split(len(TRACKS), gap=3), strict=True):
        caption, step = _offer(hand, player, track), player.tracks[track]
        fill = p.mix(art.COLOURS[track], p.SPACE, 0.65)
        layer.box(cell, fill, p.LIT if caption else None, stroke=2, radius=4)
        art.resource(layer, track, cell.x - 10, cell.y, 16)
        layer.text(str(step), cell.x + 9, cell.y + 0.5, p.BODY, bold=True)
        tip = f"{track.capitalize()}: step {step}."
        scene.spot(cell, Target("track", track), tip=tip, caption=caption, lit=bool(caption))


def draw_supplies(scene: Scene, player: Player, box: Box) -> None:
    supplies: list[tuple[Callable[[Layer, float, float, float], None], int, str]] = [
        (art.lifepod, player.lifepods, "Lifepods collected"),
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


def _offer(hand: Hand | None, player: Player, track: str) -> str:
    """What a click on the track would do, if it is legal."""
    if hand is None or (action := hand.on_track(track)) not in hand.legal:
        return ""
    step, how = player.tracks[track] + 1, _HOW[type(action)]
    if player.at_top(track):
        return f"{how} {track}, which is at the top."
    return f"{how} {track} to step {step}, for {player.corporation.tracks[track][step]}."


def _describe(state: Position, player: Player, track: str, step: int) -> str:
    space, rules = player.corporation.tracks[track][step], state.game.rules
    if not step:
        medals = player.corporation.medals(track, player.tracks[track])
        return f"The {track} track: at step {player.tracks[track]}, worth {count(medals, 'medal')}."
    text = f"{track.capitalize()} step {step}: {space}."
    if space.tech:
        tech = rules[player.corporation.techs[space.tech - 1].rule]
        return f"{text}\n{tech.title}: {tech.text}"
    return f"{text}\n{rules['track.synergy'].text}" if space.synergy else text


def _draw_space(layer: Layer, space: Space, cell: Box, scoring: bool) -> None:
    size = min(cell.height - 4, 18)
    benefits = [name for name in space.__struct_fields__ if getattr(space, name)]
    benefits.sort(key=lambda name: name != "movement")
    for benefit, spot in zip(benefits, cell.inset(1).split(len(benefits) or 1), strict=False):
        x, y = spot.x, spot.y
        match benefit:
            case "medals":
                art.medal(layer, space.medals, x, y, size - 1, scoring)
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
