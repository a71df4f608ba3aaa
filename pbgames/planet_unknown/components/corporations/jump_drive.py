"""Jump Drive: lifepods unlock the techs, and the tech track only loses medals."""

from pbgames.core.errors import Error
from pbgames.core.words import count
from pbgames.planet_unknown.components.abilities import Ability, Power, Small
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.player_boards import PlayerBoards

LETTERS = "abcdefghi"


class JumpDrive(Charter, frozen=True, tag="jump-drive"):
    rule = "corporation.jump-drive"
    scores = True
    plain = False
    techs_from_track = False

    def unlocked(self, player: PlayerBoards) -> tuple[int, ...]:
        return tuple([LETTERS.index(letter) + 1 for letter in str(player.memo.get("techs", ""))])

    def tracker_medals(self, player: PlayerBoards, tracker: str) -> int:
        if tracker != "tech":
            return super().tracker_medals(player, tracker)
        reached = player.corporation.tracks[tracker][: player.tracks[tracker] + 1]
        return next((space.medals for space in reversed(reached) if space.medals), 0)

    def scoring_lifepods(self, player: PlayerBoards) -> int:
        return player.lifepods - len(self.unlocked(player))

    def check(self, player: PlayerBoards) -> None:
        letters, allowed = (
            str(player.memo.get("techs", "")),
            LETTERS[: len(player.corporation.techs)],
        )
        if len(set(letters) & set(allowed)) != len(letters):
            raise Error(f"Each unlocked tech, of {', '.join(allowed.upper())}, is listed once.")
        if len(letters) > player.lifepods:
            raise Error(
                "Each unlocked tech holds a collected lifepod, so that takes "
                f"{count(len(letters), 'lifepod')} collected, not {player.lifepods}."
            )


class Conversion(Power, frozen=True, tag="conversion"):
    rule = "tech.conversion"
    once = "round"


class TerrainJump(Power, frozen=True, tag="terrain-jump"):
    rule = "tech.terrain-jump"
    once = "round"


class DoubleBoost(Power, frozen=True, tag="double-boost"):
    rule = "tech.double-boost"
    once = "round"
    steps: Small = 2


class TechAsEnergy(Ability, frozen=True, tag="tech-as-energy"):
    rule = "tech.tech-as-energy"
    optional = True


class Echo(Power, frozen=True, tag="echo"):
    rule = "tech.echo"
    once = "game"


class NewObjective(Power, frozen=True, tag="new-objective"):
    rule = "tech.new-objective"
    once = "game"
    cards: Small = 3
