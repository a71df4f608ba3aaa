"""What the chapters of a review share: its games, and the findings and tables so far."""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from pbgames.bots.playing import seat_bots
from pbgames.core.play.game import Bot, Game
from pbgames.playtest.measures import lead, win_share
from pbgames.playtest.parcels import Seating
from pbgames.playtest.reviewing import evidence
from pbgames.playtest.reviewing.meddling import Meddling
from pbgames.playtest.reviewing.records import Entry, Example, Figure, Item, Shape, Table
from pbgames.playtest.reviewing.watching import Seen, Watch
from pbgames.playtest.rows import Row
from pbgames.playtest.running import Session
from pbgames.playtest.statistics import Estimate, share_of

FEWEST = 12  # Games of any one kind.
SECOND = 0.15  # The second bot's ordinary games, as a share of the first's.


class Player(NamedTuple):
    name: str
    bot: Bot


class Pair(NamedTuple):
    """An ordinary game, and the same game with one seat meddled with."""

    usual: Seen
    meddled: Seen
    meddling: Meddling

    def change(self, measure: Callable[[Row, int], float]) -> float:
        seat = self.meddling.seat
        return measure(self.meddled.row, seat) - measure(self.usual.row, seat)


class Study:
    """`ordinary` has the first bot's games by their numbers, even any that went wrong."""

    def __init__(
        self,
        game: Game,
        bots: tuple[Player, Player],
        games: int,
        seed: int,
        session: Session,
        announce: Callable[[Entry], object],
    ) -> None:
        self.game, self.games, self.seed, self.session = game, games, seed, session
        self.first, self.second = bots
        self._announce = announce
        opening = game.initial_state()
        self.names, self.is_team = opening.names, opening.cooperative
        self.seats = range(len(self.names))
        self.ordinary: list[Seen] = []
        self.played = self.spoilt = 0
        self.entries: list[Entry] = []
        self.tables: list[Table] = []
        self.is_broken = False

    def part(self, share: float) -> int:
        """So many games, as a share of the ordinary ones."""
        return max(FEWEST, round(self.games * share))

    def seating(
        self, player: Player, meddling: Meddling | None = None, game: Game | None = None
    ) -> Seating:
        return Seating(game or self.game, seat_bots(self.game, player.bot), Watch(meddling))

    def play(self, games: Iterable[tuple[Seating, int]]) -> list[Seen]:
        played = self.session.play_each(list(games), self.seed)
        self.played += len(played)
        return played

    @functools.cached_property
    def seconds(self) -> list[Seen]:
        """The second bot's ordinary games."""
        seating = self.seating(self.second)
        return self.play((seating, number) for number in range(self.part(SECOND)))

    def pairs(
        self, player: Player, trials: Mapping[Any, Sequence[tuple[int, Meddling]]]
    ) -> dict[Any, list[Pair]]:
        """Play some of a bot's ordinary games again, each with its meddling."""
        usual = self.ordinary if player is self.first else self.seconds
        listed = [(key, *trial) for key, own in trials.items() for trial in own]
        seating = functools.cache(functools.partial(self.seating, player))
        played = self.play((seating(meddling), number) for _, number, meddling in listed)
        pairs: dict[Any, list[Pair]] = {key: [] for key in trials}
        for (key, number, meddling), seen in zip(listed, played, strict=False):
            if seen.row.scores:
                pairs[key].append(Pair(usual[number], seen, meddling))
            else:
                self.spoilt += 1
        return pairs

    def wins(self, row: Row, seat: int) -> float:
        return float(bool(row.winners)) if self.is_team else win_share(row, seat)

    def points(self, row: Row, seat: int) -> float:
        """Between rivals, only the lead matters."""
        return row.scores[seat] if self.is_team else lead(row, seat)

    def usual_wins(self, games: Sequence[Seen]) -> float:
        rows = [seen.row for seen in scored(games)]
        return fmean([self.wins(row, seat) for row in rows for seat in self.seats] or [0])

    @functools.cached_property
    def even(self) -> Estimate:
        """What a seat wins in ordinary play. Between rivals that is known, and not estimated."""
        games = scored(self.ordinary)
        if self.is_team:
            return share_of([self.wins(seen.row, 0) for seen in games])
        even = self.usual_wins(games)
        return Estimate(even, even, even, len(games), share=True)

    def example(self, seen: Seen, note: str, **rest: Any) -> Example:
        rest.setdefault("bots", (self.first.name,) * len(self.names))
        return Example(seen.row, note=note, **rest)

    def add(
        self,
        kind: str,
        subject: str,
        text: str,
        found: Estimate,
        example: Example,
        *,
        size: float = 0.0,
        is_fault: bool = True,
        second: Estimate | None = None,
        agrees: bool | None = None,
    ) -> None:
        if found.games < 2:
            return
        entry = Entry(
            kind=kind,
            subject=subject,
            text=text,
            figure=Figure.of(found),
            size=size,
            is_fault=is_fault,
            second=Figure.if_any(second),
            agrees=agrees,
            example=example,
        )
        self.entries.append(entry)
        self._announce(entry)

    def note(
        self,
        kind: str,
        subject: str,
        text: str,
        found: Estimate,
        example: Example,
        second: Estimate,
    ) -> None:
        """A figure that is no fault. The second bot agrees if its own is much the same."""
        agrees = evidence.is_alike(found, second) if second.games > 1 else None
        self.add(kind, subject, text, found, example, is_fault=False, second=second, agrees=agrees)

    def chart(
        self,
        title: str,
        about: str,
        unit: str,
        items: list[Item],
        *,
        shape: Shape = "dots",
        even: float | None = None,
    ) -> None:
        if items:
            table = Table(title=title, about=about, shape=shape, unit=unit, even=even, items=items)
            self.tables.append(table)


def scored(games: Iterable[Seen]) -> list[Seen]:
    """Those that did not stall or fail."""
    return [seen for seen in games if seen.row.scores]
