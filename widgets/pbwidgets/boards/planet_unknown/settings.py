"""The position editor's forms."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from pbgames import Error
from pbgames.core.words import series
from pbgames.planet_unknown.components.civ_cards import RANKS
from pbgames.planet_unknown.components.corporations import cosmos, flux, jump_drive, makeshift
from pbgames.planet_unknown.components.station import DEPOTS
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import arranging
from pbwidgets.boards.edits import Data, Setting, at
from pbwidgets.boards.planet_unknown.painting import Painter

_STAGES = {"station": "Turning the station", "tiles": "Taking tiles", "over": "The game is over"}
_MANY = range(1000)
_TRACKS = [(track, track) for track in TRACKS]
STARTING_AFRESH = ("Stage", "Commander")  # They leave no turn begun.


class Forms:
    """`tell` takes a sentence on what else an edit had to change."""

    def __init__(self, state: Position, seat: int, tell: Callable[[str], None]) -> None:
        self.tell = tell
        self.state, self.seat, self.game = state, seat, state.game
        self.player = state.players[seat]

    def __iter__(self) -> Iterator[Setting]:
        for group in (self._own, self._charter, self._objectives, self._round, self._station):
            yield from group()

    def _painter(self, data: Data) -> Painter:
        return Painter(self.state, self.seat, data)

    def _own(self) -> Iterator[Setting]:
        player, own, setting = self.player, f"players.{self.seat}", partial(Setting, "Player")
        for track, step in player.tracks.items():
            yield setting(f"{track.capitalize()} step", step, at(f"{own}.tracks.{track}"), _MANY)
        yield setting("Lifepods collected", player.lifepods, self._rescue, _MANY)
        for label, name in (
            ("Meteorites collected", "meteorites"),
            ("Rovers in reserve", "reserve_rovers"),
            ("Patches stored", "stored_patches"),
        ):
            yield setting(label, getattr(player, name), at(f"{own}.{name}"), _MANY)
        held, cards = list(self.state.cards(self.seat)), sorted(self._civ_cards(*RANKS))
        hold = partial(arranging.hold_civ_cards, self.state, self.tell, self.seat)
        yield setting("Civ cards", held, hold, cards)
        yield setting(
            "Planet rows",
            "\n".join(player.planet.to_rows()[0]),
            lambda data, text: self._painter(data).type_rows(text),
        )

    def _rescue(self, data: Data, collected: int) -> None:
        if lifted := self._painter(data).rescue(collected):
            self.tell(f"To make up that number, no lifepod is left on {series(lifted)}.")

    def _civ_cards(self, *ranks: int) -> list[tuple[str, int]]:
        cards = self.game.pack.civ_cards
        numbers = (number for rank in ranks for number in self.game.components.ranks[rank])
        marks = {n: ", mod" for n, card in cards.items() if card.basis == "mod"}
        return [(f"{cards[n].name} (rank {cards[n].rank}{marks.get(n, '')})", n) for n in numbers]

    def _charter(self) -> Iterator[Setting]:
        """What only some corporations keep track of."""
        player, firm = self.player, self.player.corporation
        setting = partial(Setting, firm.name)
        match firm.charter:
            case cosmos.Cosmos():
                spots = [(f"{t} {n}", f"{t}{n}") for t in TRACKS for n in range(1, firm.top[t])]
                covered = list(map(str, cosmos.covered(player)))
                yield setting("Lifepods on tracks", covered, self._cover, spots)
            case flux.Flux():
                yield setting(
                    "Flux token", flux.flux_track(player), partial(self._note, "flux"), _TRACKS
                )
            case jump_drive.JumpDrive():
                techs = [
                    (f"{letter.upper()}: {self.game.rules[tech.rule].title}", letter)
                    for letter, tech in zip(jump_drive.LETTERS, firm.techs, strict=False)
                ]
                yield setting("Techs unlocked", self._unlocked, self._unlock, techs)
            case makeshift.Makeshift():
                for tracker in TRACKS:
                    now = firm.charter.spot(player, tracker).track
                    write = partial(self._change_track, tracker)
                    yield setting(f"{tracker.capitalize()} tracker is on", now, write, _TRACKS)

    @property
    def _unlocked(self) -> list[str]:
        return list(str(self.player.memo.get("techs", "")))

    def _unlock(self, data: Data, letters: Iterable[str]) -> None:
        self._note("techs", data, "".join(sorted(letters)))

    def toggle_tech(self, data: Data, badge: str) -> None:
        if self.player.corporation.charter.techs_from_track:
            raise Error("The tech track unlocks these. Click a space of that track.")
        self._unlock(data, {*self._unlocked} ^ {badge.lower()})

    def _note(self, key: str, data: Data, value: str | int | None) -> None:
        memo = {**data["players"][self.seat]["memo"], key: value}
        data["players"][self.seat]["memo"] = {k: v for k, v in sorted(memo.items()) if v or v == 0}

    def _change_track(self, tracker: str, data: Data, track: str) -> None:
        self._note(f"{tracker} on", data, None if track == tracker else track)

    def _cover(self, data: Data, spots: list[str]) -> None:
        for spot in (*map(str, cosmos.covered(self.player)), *spots):
            self._note(f"lifepod {spot}", data, 1 if spot in spots else None)

    def _objectives(self) -> Iterator[Setting]:
        state, cards = self.state, self.game.pack.objectives
        setting = partial(Setting, "Objectives")
        faces = sorted((f"{card.name}: {card.text}", number) for number, card in cards.items())
        for index, pair in enumerate(self.game.rivals):
            label = f"{index + 1}. {' and '.join(state.names[seat] for seat in pair)}"
            write = partial(arranging.set_objective, state, self.tell, index)
            if index < len(state.objectives):
                yield setting(label, state.objectives[index], write, faces)
            else:
                yield setting(label, 0, write, [("Not dealt yet", 0), *faces])
        hold = partial(arranging.hold_objectives, state, self.tell, self.seat)
        if self.game.scores_private:
            backs = sorted((card.private.name, number) for number, card in cards.items())
            held = state.held_objectives(self.seat, "private")
            yield setting("Private", held, partial(hold, "private"), backs)
        if any(isinstance(tech, jump_drive.NewObjective) for tech in self.player.corporation.techs):
            held = state.held_objectives(self.seat, "shared")
            yield setting("Set for everybody", held, partial(hold, "shared"), faces)

    def _round(self) -> Iterator[Setting]:
        state, game, setting = self.state, self.game, partial(Setting, "Round")
        offered = [
            (text, stage)
            for stage, text in _STAGES.items()
            if stage != "station" or not game.clockwork or state.phase == stage
        ]
        now: str = state.phase
        if arranging.under_way(state):
            now = "under way"
            offered.append(
                ("Setting up" if state.phase in arranging.SETTING_UP else "In mid-round", now)
            )
        yield setting("Stage", now, self._set_stage, offered)
        yield setting("Round", state.round, at("round"), _MANY)
        seats = [(name, seat) for seat, name in enumerate(state.names)]
        yield setting("Commander", state.commander, self._set_commander, seats)
        if game.event_deck.size:
            events = [(f"{n}. {game.pack.events[n].text}", n) for n in game.event_deck.cards]
            yield setting("Events so far", list(state.events), self._set_events, events)
        for rank, deck in zip(RANKS, state.civ_decks, strict=True):
            write = partial(arranging.set_civ_deck, state, rank)
            yield Setting("Civ decks", f"Rank {rank}", list(deck), write, self._civ_cards(rank))

    def _set_stage(self, data: Data, stage: str) -> None:
        arranging.finish(self.state, self.tell, arranging.SETTING_UP, data)
        if arranging.under_way(self.state) and self.state.phase not in arranging.SETTING_UP:
            self.tell("The tiles already placed stay. What was still to be resolved is dropped.")
        arranging.set_stage(data, stage)

    def _set_commander(self, data: Data, seat: int) -> None:
        if arranging.under_way(self.state):
            raise Error("The players are taking turns from the commander. Choose a Stage first.")
        data["commander"] = seat
        arranging.set_stage(data, data["phase"])

    def _set_events(self, data: Data, cards: list[int]) -> None:
        """While tiles are taken, the last is in force."""
        in_force = cards[-1] if cards and (data["phase"] == "tiles" or data["event"]) else None
        if in_force != data["event"]:
            self._put_in_force(data, in_force)
        data["events"] = cards
        if data["next_event"] in cards:
            data.update(next_event=None, peekers=[])

    def _put_in_force(self, data: Data, number: int | None) -> None:
        arranging.put_in_force(self.state, data, number)
        if number:
            self.tell(f"Event {number} now holds for this round. Its gains and losses are skipped.")

    def _turn(self, part: str, data: Data, value: int) -> None:
        if arranging.sealed_seats(self.state):
            raise Error("The station stands still while tiles are taken. Choose a Stage first.")
        data["station"][part] = value

    def _station(self) -> Iterator[Setting]:
        station, parts = self.state.station, self.game.components
        setting, sixths = partial(Setting, "Station"), [(str(n), n) for n in range(DEPOTS)]
        yield setting("Position", station.position, partial(self._turn, "position"), sixths)
        yield setting("Inner ring's offset", station.offset, partial(self._turn, "offset"), sixths)
        for shape, stack in zip(parts.slots, station.stacks, strict=True):
            if stack.top:
                printed = parts.station.stacks[parts.slots[shape]].middle
                tiles = [(_icons_of(tile), tile.name) for tile in printed]
                write = partial(arranging.set_top_tile, shape)
                yield setting(f"{shape} on top", stack.top[0].name, write, tiles)
            set_height = partial(arranging.set_stack_height, shape)
            yield setting(f"{shape} tiles left", len(stack), set_height, _MANY)


def _icons_of(tile: Tile) -> str:
    resources = ", ".join(tile.resources)
    return f"{resources}, meteor" if tile.meteor else resources
