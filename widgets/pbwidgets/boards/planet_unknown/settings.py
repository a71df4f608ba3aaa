"""The position editor's forms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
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
from pbgames.planet_unknown.rules.arranging import restack, stack_of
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
        held = list(self.state.cards(self.seat))
        cards = sorted(self._civ_cards(*RANKS))
        yield setting("Civ cards", held, self._hold, cards)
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
        return [(f"{cards[n].name} (rank {cards[n].rank})", n) for n in numbers]

    def _hold(self, data: Data, wanted: list[int]) -> None:
        """A card that was never dealt takes the place of one that was."""
        cards, held = self.game.pack.civ_cards, self.state.cards(self.seat)
        arranging.forget_looks(data)
        for card in held.keys() - wanted:
            data["civ_decks"][cards[card].rank - 1].append(card)
            data["civ_log"] = [h for h in data["civ_log"] if h["card"] != card]
        for card in (card for card in wanted if card not in held):
            self._check_not_kept(data, card)
            rank = cards[card].rank
            deck = data["civ_decks"][rank - 1]
            if card in deck:
                deck.remove(card)
            elif deck:
                self.tell(
                    f"It takes the place of {cards[deck.pop()].name} in the rank {rank} deck."
                )
            data["civ_log"].append({"what": "keep", "rank": rank, "seat": self.seat, "card": card})

    def _set_deck(self, rank: int, data: Data, cards: list[int]) -> None:
        arranging.forget_looks(data)
        for card in cards:
            self._check_not_kept(data, card)
        data["civ_decks"][rank - 1] = sorted(set(cards))

    def _check_not_kept(self, data: Data, card: int) -> None:
        for handling in data["civ_log"]:
            if handling["card"] == card:
                name = self.game.pack.civ_cards[card].name
                raise Error(f"{self.state.names[handling['seat']]} has {name}.")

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
            write = partial(self._set_objective, index)
            if index < len(state.objectives):
                yield setting(label, state.objectives[index], write, faces)
            else:
                yield setting(label, 0, write, [("Not dealt yet", 0), *faces])
        if self.game.scores_private:
            backs = sorted((card.private.name, number) for number, card in cards.items())
            held = state.held_objectives(self.seat, "private")
            yield setting("Private", held, partial(self._set_goals, "private"), backs)
        if any(isinstance(tech, jump_drive.NewObjective) for tech in self.player.corporation.techs):
            held = state.held_objectives(self.seat, "shared")
            yield setting("Set for everybody", held, partial(self._set_goals, "shared"), faces)

    def _finish(self, phases: Sequence[str], data: Data) -> None:
        """An edit that makes sense only after these phases of the set-up ends them."""
        if self.state.phase in phases:
            data.update(arranging.played_past(self.state, phases).to_dict())
            self.tell("The set-up's other choices have been made at random.")

    def _set_objective(self, index: int, data: Data, card: int) -> None:
        self._finish(arranging.CHOOSING_OBJECTIVES, data)
        former, data["objectives"][index] = data["objectives"][index], None
        self._free(data, card, [former])
        data["objectives"][index] = card

    def _set_goals(self, place: str, data: Data, cards: list[int]) -> None:
        self._finish(arranging.CHOOSING_OBJECTIVES, data)
        own = (self.seat, place)
        data["goals"] = [goal for goal in data["goals"] if (goal["seat"], goal["place"]) != own]
        for card in dict.fromkeys(cards):
            drawn = {*cards, *data["objectives"], *(goal["card"] for goal in data["goals"])}
            self._free(data, card, [n for n in self.game.pack.objectives if n not in drawn])
            data["goals"].append({"seat": self.seat, "card": card, "place": place})

    def _free(self, data: Data, card: int, spare: list[int]) -> None:
        """Take an objective card from wherever it is. One between neighbours gets a `spare`."""
        cards = self.game.pack.objectives
        for goal in [goal for goal in data["goals"] if goal["card"] == card]:
            data["goals"].remove(goal)
            if goal["place"] != "gone":
                self.tell(f"{self.state.names[goal['seat']]} had that card, and has lost it.")
        if card in data["objectives"] and spare:
            index = data["objectives"].index(card)
            data["objectives"][index] = spare[0]
            self.tell(f"That card was objective {index + 1}, which is now {cards[spare[0]].name}.")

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
            write = partial(self._set_deck, rank)
            yield Setting("Civ decks", f"Rank {rank}", list(deck), write, self._civ_cards(rank))

    def _set_stage(self, data: Data, stage: str) -> None:
        self._finish(arranging.SETTING_UP, data)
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
                tiles = [
                    (_label(t), t.name) for t in parts.station.stacks[parts.slots[shape]].middle
                ]
                yield setting(f"{shape} on top", stack.top[0].name, partial(_set_top, shape), tiles)
            yield setting(f"{shape} tiles left", len(stack), partial(_set_height, shape), _MANY)


def _label(tile: Tile) -> str:
    return ", ".join([*tile.resources, *["meteor"] * bool(tile.meteor)])


def _set_top(shape: str, data: Data, tile: str) -> None:
    station = data["station"]
    tiles = stack_of(station, shape)
    if tile in station["scrapped"]:
        station["scrapped"][station["scrapped"].index(tile)] = tiles.pop(0)
    restack(station, shape, [tile, *(other for other in tiles if other != tile)])


def _set_height(shape: str, data: Data, height: int) -> None:
    """Tiles leave from the foot of the stack. They stand for those painted on the planets."""
    station = data["station"]
    tiles = stack_of(station, shape) + [t for t in station["scrapped"] if t.startswith(f"{shape}-")]
    if not 0 <= height <= len(tiles):
        raise Error(f"From 0 to {len(tiles)} {shape} tiles are to be had.")
    station["scrapped"] = [t for t in station["scrapped"] if t not in tiles] + tiles[height:]
    restack(station, shape, tiles[:height])
