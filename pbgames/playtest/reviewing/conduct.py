"""`review`: the chapters in turn, within one run of the workers."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, Unpack

from pbgames.bots.playing import usual_bot
from pbgames.bots.roster import bot_names
from pbgames.core.arguments import takes
from pbgames.core.errors import Error
from pbgames.core.play.game import Bot, Game
from pbgames.core.words import count
from pbgames.playtest.experiments import check_games
from pbgames.playtest.reviewing import (
    actions,
    components,
    course,
    fairness,
    pace,
    rules,
    skill,
    soundness,
)
from pbgames.playtest.reviewing.records import Entry, Reviewed
from pbgames.playtest.reviewing.reviews import (
    ENOUGH,
    QUICK_SEARCH,
    Finding,
    Replayer,
    Review,
    bot_called,
)
from pbgames.playtest.reviewing.study import SECOND, Player, Study
from pbgames.playtest.running import (
    Playing,
    cancel_event,
    check_playing,
    games_and_seed,
    names_of,
    session,
)
from pbgames.playtest.settings import book_of, setting_of

FEWEST_GAMES = soundness.PILOT


class Reviewing(Playing, total=False):
    bots: str | Bot
    second: str | Bot
    found: Callable[[Finding], object] | None


class _Chapter(NamedTuple):
    title: str
    look: Callable[[Study], None]
    games: float  # The most that it plays, as a share of the ordinary games.


def review(game: Game, /, **how: Unpack[Reviewing]) -> Review:
    """Look for what is wrong with a design. It takes a few minutes, on all cores.

    `games` is the number of ordinary games, and it plays about four times that in all. Left out, it
    is as many as fit that time, up to 1000. `bots` plays them, and `second` checks each finding.
    `found` is called with each finding as it comes. The rest is as for `simulate`.
    """
    check_games(game)
    games, seed = games_and_seed(how, Reviewing)
    if games < FEWEST_GAMES:
        raise Error(f"A review needs at least {FEWEST_GAMES} games, not {games}.")
    players, tell = _players(game, how), _teller(how)
    own = {player.name: player.bot for player in players if player.name.startswith("[")}
    replayer, setting = Replayer(lambda: game, own), setting_of(game, game.title, book_of(game))

    def announce(entry: Entry) -> None:
        if entry.is_fault:
            tell(Finding(entry, players[1].name, replayer))

    how.setdefault("workers", -1)
    if "games" not in how:
        check_playing(how)
        games = pace.affordable(game, players[0].bot, players[1].bot, cancel_event(how).is_set)
    chapters = _chapters(game)
    total = math.ceil(games * sum(chapter.games for chapter in chapters))
    left_out, done = [chapter.title for chapter in chapters[1:]], 0.0
    with session(how, total, "game") as playing:
        study = Study(game, players, games, seed, playing, announce)
        for chapter in chapters:
            if study.is_broken or (playing.stopped and chapter.look not in _OF_ORDINARY_PLAY):
                continue
            chapter.look(study)
            is_whole = not playing.stopped or chapter.look in _OF_ORDINARY_PLAY
            if is_whole and study.ordinary and chapter.title in left_out:
                left_out.remove(chapter.title)
            done += games * chapter.games
            playing.skip_to(math.ceil(done))
    reviewed = Reviewed(
        seed=seed,
        bots=(players[0].name, players[1].name),
        games=len(study.ordinary),
        played=study.played,
        stopped=playing.stopped,
        left_out=left_out,
        warnings=_warnings(study),
        entries=study.entries,
        tables=study.tables,
        setting=setting,
    )
    return Review(reviewed, replayer)


# These need no more games, so even a review that is cancelled early has them.
_OF_ORDINARY_PLAY = (fairness.turn_order, course.look)


def _chapters(game: Game) -> list[_Chapter]:
    dealt = fairness.DEALT + fairness.SECOND_DEALT if game._subjects.boards(game) else 0
    return [
        _Chapter("ordinary play", soundness.look, 1),
        _Chapter("the course of a game", course.look, SECOND),
        _Chapter("turn order", fairness.turn_order, 0),
        _Chapter("roles", fairness.roles, dealt),
        _Chapter("components", components.look, components.GAMES),
        _Chapter("restricted play", actions.look, actions.GAMES),
        _Chapter("skill", skill.look, 3 * skill.EACH),
        _Chapter("dead rules", rules.look, 0),
    ]


def _players(game: Game, how: Reviewing) -> tuple[Player, Player]:
    first = how.get("bots", usual_bot(game))
    keenest = ("expert", usual_bot(game), "novice") if game.bots else (QUICK_SEARCH, "random")
    others = (name for name in keenest if name in (*bot_names(game), QUICK_SEARCH))
    second = how.get("second") or next(name for name in others if name != first)
    if isinstance(first, list | tuple) or isinstance(second, list | tuple):
        raise Error("A review has one bot in every seat, or it would take skill for unfairness.")
    bots = bot_called(game, first), bot_called(game, second)
    names = names_of([first, second])
    if names[0] == names[1]:
        raise Error(f"The second bot must differ from the first, in name too. Both are {names[0]}.")
    return Player(names[0], bots[0]), Player(names[1], bots[1])


def _teller(how: Reviewing) -> Callable[[Finding], Any]:
    """Beside a progress bar, findings are printed as they come."""
    if (found := how.get("found")) is not None:
        if not (callable(found) and takes(found, 1)):
            raise Error(f"found must be a function of (finding), not {found!r}.")
        return found
    if how.get("progress", True) is not True:
        return lambda finding: None
    from tqdm.auto import tqdm

    return lambda finding: tqdm.write(f"Found: {finding.text}")


def _warnings(study: Study) -> list[str]:
    warnings = []
    if study.spoilt:
        spoilt = count(study.spoilt, "game")
        warnings.append(f"Left out: {spoilt} that stalled or failed with a seat restricted.")
    if 0 < len(study.ordinary) < ENOUGH and not study.is_broken:
        warnings.append(f"With {count(len(study.ordinary), 'game')}, only a large fault can show.")
    if study.first.name == "random":
        warnings.append(
            "The bots play at random, so a fault that only good play meets may not show."
        )
    return warnings
