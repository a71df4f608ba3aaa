"""The exercises. Each is played by Red, in a team of two, on the built-in ship."""

from typing import Any

from pbgames.core.teaching.exercises import Exercise
from pbgames.meepleship.components.box import Box
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position.state import Position


def _scene(
    game: Box, area: str, foes: int = 0, *, red: dict[str, Any] | None = None, **table: Any
) -> Position:
    start: Position = game.initial_state()
    red = {"area": area, **(red or {})}
    cards = red.get("cards", [])
    return start.edited(
        {
            f"meeples.{area}": foes,
            **{f"enforcers.0.{name}": value for name, value in red.items()},
            **{f"deck.{card}": start.deck[card] - cards.count(card) for card in cards},
            **table,
        }
    )


def _turn_over(state: Position) -> bool:
    return state.seat != 0


def move(game: Box) -> Exercise:
    return Exercise(
        "Three actions",
        idea=f"You are the red Enforcer, and a turn gives you {game.options.actions_per_turn} "
        "actions. A Move takes one, and goes to an area joined to yours: a room, a corridor or an "
        "elevator. Click an area to move there. Point at anything to learn what it is.",
        task="Walk from the Cooler to room R1.",
        start=_scene(game, "cooler"),
        goal=lambda state: state.enforcers[0].area == "r1",
        until=_turn_over,
        hint="R1 is not joined to the Cooler. Corridor M1 lies between them.",
        moral="Two Moves, and an action to spare. Actions that you do not use are lost.",
        missed="Your turn ended before you reached R1.",
        solution=["move m1", "move r1"],
        mistake=["move r1"],
        rules=["turn.actions", "move.adjacent"],
    )


def meeple_roll(game: Box) -> Exercise:
    return Exercise(
        "Meeples appear",
        idea="The die counts in tens, and its 00 is 100. Each time you enter an area with a green "
        "number, roll, add that number, and place a Meeple for every 10. To Fight, roll and add "
        f"your bonus of {game.options.fight_bonus}: every 10 destroys one. Destroying the last "
        "earns Tech (your blue cog), which you need to get off the ship.",
        task="Enter corridor M2, and clear it in this turn.",
        start=_scene(game, "m1"),
        goal=lambda state: (
            state.enforcers[0].area == "m2"
            and not state.meeples["m2"]
            and state.enforcers[0].tech > game.pack.tech.start
        ),
        until=_turn_over,
        luck=["roll 50", "roll 30", "roll 40"],
        hint="Click M2, then Fight. If Meeples are left, Fight again.",
        moral="You entered with two actions left to Fight, and needed both. Go in early in a turn.",
        missed="Move straight into M2, and spend both remaining actions on Fighting.",
        solution=["move m2", "fight", "fight"],
        mistake=["move m2", "fight", "end"],
        rules=["roll.meeples", "fight.destroyed", "fight.tech", "fight.slaughter", "fight.probed"],
    )


def fight_first(game: Box) -> Exercise:
    return Exercise(
        "No walking away",
        idea="While Meeples share your area, Fighting is all that you may do. Two rolls are "
        "special: 00 is a Slaughter, which destroys them all and earns more Tech, and 10 has you "
        "Probed, which ends your turn and helps the invasion.",
        task="Get back to corridor M1. Try to run first, and see what happens.",
        start=_scene(game, "m3", 9),
        goal=lambda state: state.enforcers[0].area == "m1",
        until=_turn_over,
        luck=["roll 100"],
        hint="The Meeples must go before you can.",
        moral=f"A Slaughter: the corridor is clear, and you earned {game.pack.tech.slaughter} "
        "Tech.",
        missed="Fight until the corridor is clear, then Move.",
        solution=["fight", "move m1"],
        mistake=["move m1"],
        rules=["fight.first", "fight.slaughter", "fight.probed", "roll.stand-up"],
    )


def invasion(game: Box) -> Exercise:
    track, penalties = game.pack.invasion, game.pack.penalties
    return Exercise(
        "The invasion",
        idea=f"End a turn among Meeples, and Mars gains {penalties.area}, or "
        f"{penalties.named_room} in a Named Room. At {track.mars}, Mars sets off a Red Alert and "
        f"fills a Saucer; {track.saucers} Saucers fly to Earth; and with "
        f"{game.options.earth_limit} invaders there, everyone loses. Watch it build on the right "
        "of the board.",
        task="Mars is nearly full, and you have one action left. Get a round further with no Red "
        "Alert.",
        start=_scene(game, "m3", actions=1, mars=track.mars - 1, saucers=1),
        goal=lambda state: state.round > 1 and state.saucers == 1,
        until=lambda state: state.round > 1 or state.saucers != 1,
        others=["end"],
        hint="The Bridge is tempting, but could you Fight there? You need not use every action.",
        moral="Waiting costs nothing. Next turn you can enter the Bridge with actions in hand.",
        missed="You met Meeples with no action left to Fight them, so Mars filled.",
        solution=["end"],
        mistake=["move bridge"],
        rules=["turn.end", "penalty.area", "invasion.alert", "invasion.wave", "end.aliens"],
    )


def locks(game: Box) -> Exercise:
    return Exercise(
        "Locks and anti-gravity",
        idea="Each pass through a Locked Door or into a Locked Elevator costs "
        f"{game.pack.tech.lock} Tech. Tech that lies in a room goes to the first Enforcer in. "
        f"Leaving the Anti-Gravity Room takes {game.pack.costs.leave_anti_gravity} actions, and "
        "you have no Fight bonus there.",
        task="You have no Tech. Reach corridor M4 by the end of your next turn.",
        start=_scene(game, "m1", red={"tech": 0}),
        goal=lambda state: state.enforcers[0].area == "m4",
        until=lambda state: state.round > 2,
        luck=["roll 20", "roll 10"],
        others=["end"],
        hint="The Tech in the Anti-Gravity Room will pay for its door. Leaving takes a whole turn.",
        moral="The short way costs a whole turn and a Tech, and you arrive with no action to "
        "Fight.",
        missed="Enter the Anti-Gravity Room in your first turn, and leave it in your second.",
        solution=["move anti-gravity", "end", "move m4"],
        mistake=["move anti-gravity", "move m4"],
        rules=["move.lock", "move.cache", "move.anti-gravity", "move.elevator"],
    )


def search(game: Box) -> Exercise:
    return Exercise(
        "Searching",
        idea="In a clear area marked with a lens, Search draws a card. Four kinds help you. A "
        "Spaceship fills a Saucer. A Set-Back stays with you, adds a Meeple to each of your Meeple "
        f"Rolls and costs a point, until you spend {game.pack.costs.discard} actions to discard "
        "it.",
        task="Search once. If you draw a Set-Back, be rid of it in this turn.",
        start=_scene(game, "r1"),
        goal=lambda state: state.discards["set-back"] > 0,
        until=_turn_over,
        luck=["draw set-back", "draw spaceship"],
        hint="Search and Discard are both under the ship.",
        moral="You can also shed one for free, by giving up your Fight bonus for a turn.",
        missed=f"Discarding takes {game.pack.costs.discard} actions, so do it straight after the "
        "Search.",
        solution=["search", "discard"],
        mistake=["search", "search", "discard"],
        rules=["search.area", "search.set-back", "search.spaceship", "set-back.discard"],
    )


def luck(game: Box) -> Exercise:
    return Exercise(
        "Luck and Hyper-Action",
        idea="Cards are played once, and cost no action. Luck rolls again after you have seen one "
        "of your own rolls. Hyper-Action gives one more action. Your cards lie under the ship.",
        task="One action is left. Clear the Bridge in this turn, and do not get Probed.",
        start=_scene(game, "bridge", 7, red={"cards": ["hyper-action", "luck"]}, actions=1),
        goal=lambda state: not state.meeples["bridge"],
        until=_turn_over,
        luck=["roll 10", "roll 40", "roll 30"],
        hint="Fight. Play Luck on a 10, and Hyper-Action for another Fight.",
        moral="Unspent cards score at the end, but a failed turn costs the whole team.",
        missed="A 10 ends your turn unless you play Luck. Then Hyper-Action buys a second Fight.",
        solution=["fight", "reroll", "hyper-action", "fight"],
        mistake=["fight", "keep"],
        rules=["card.luck", "card.hyper-action"],
    )


def laser(game: Box) -> Exercise:
    return Exercise(
        "Laser and Teleport",
        idea=f"Laser Tech, played before a Fight, destroys {game.pack.cards.laser_meeples} more "
        "Meeples in each Fight of the turn. Teleport Tech takes you to an adjacent area for one "
        "action, through any lock and away from any Meeples.",
        task="Leave this crowd without Fighting it, and clear room R2 in this turn.",
        start=_scene(game, "s3", 14, red={"cards": ["laser", "teleport"], "tech": 0}, actions=2),
        goal=lambda state: state.enforcers[0].area == "r2" and not state.meeples["r2"],
        until=_turn_over,
        luck=["roll 40", "roll 30"],
        hint="Click the Teleport card, then R2. Click the Laser card before you Fight.",
        moral="The Teleport paid no lock, and the Laser made up what the die lacked.",
        missed="The Laser must be played before the roll.",
        solution=["teleport r2", "laser", "fight"],
        mistake=["teleport r2", "fight", "end"],
        rules=["card.laser", "card.teleport"],
    )


def timer(game: Box) -> Exercise:
    return Exercise(
        "Set your timer",
        idea="Nobody may leave until every Enforcer has set their own timer. It takes "
        f"{game.pack.costs.activate} actions, in a clear Named Room that has no timer yet. The "
        "Cooler does not count.",
        task="Set your timer in this turn.",
        start=_scene(game, "probe-lab", 2),
        goal=lambda state: bool(state.enforcers[0].timers),
        until=_turn_over,
        luck=["roll 30"],
        hint="Clear the room with one Fight. Activate is under the ship.",
        moral="Had the Fight taken two actions, the timer would have waited for your next turn.",
        missed="After one Fight, both remaining actions are needed to Activate.",
        solution=["fight", "activate"],
        mistake=["fight", "search", "activate"],
        rules=["activate.room", "activate.own", "board.timers"],
    )


def earth(game: Box) -> Exercise:
    red = {"tech": game.options.tech_to_board, "timers": ["bridge"]}
    table: dict[str, Any] = {"enforcers.1.timers": ["probe-lab"], f"meeples.{EARTH}": 6}
    return Exercise(
        "Save the Earth",
        idea=f"With all timers set and {game.options.tech_to_board} Tech, Board a Saucer in the "
        f"Invasion Bay for {game.pack.costs.board} actions. Clear Earth, and the team wins; "
        "whoever has most Tech and cards is the hero. End a turn there with Meeples left, and "
        f"{game.pack.penalties.earth_meeples} more arrive.",
        task="Two actions are left in this turn. Win the game without failing on Earth.",
        start=_scene(game, "invasion-bay", red=red, actions=2, invaders=6, **table),
        goal=lambda state: state.ending == "end.team",
        until=lambda state: state.meeples[EARTH] > 6 or state.round > 3,
        luck=["roll 60"],
        others=["end"],
        hint="Boarding now would leave no action to Fight. What if you wait?",
        moral="Board at the start of a turn, so that an action is left for the Fight.",
        missed="Your turn ended on Earth with Meeples still there.",
        solution=["end", "board", "fight"],
        mistake=["board"],
        rules=["board.saucer", "board.tech", "penalty.earth", "end.team", "score.hero"],
    )
