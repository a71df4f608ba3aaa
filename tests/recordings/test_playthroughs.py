"""One whole game of each, written out to be read. Any change of behaviour is a diff in it.

The stored moves are played again, so a change to a bot alters nothing. To write the files afresh:

    python -m tests.recordings.test_playthroughs
"""

from pathlib import Path

import pytest

import pbgames
from pbgames.bots import play_out

SEED = 1
MOVE = "> "


def file_of(game_id):
    return Path(__file__).with_name(f"{game_id}.txt")


def stored_moves(game_id):
    lines = file_of(game_id).read_text("utf-8").splitlines()
    return [line.removeprefix(MOVE) for line in lines if line.startswith(MOVE)]


def story(game_id, moves):
    match = pbgames.load(game_id, players=2).new_match(SEED)
    lines = [repr(match.game), *map(told, match.events)]
    for move in moves:
        state = match.state
        asked = f"{state.names[state.to_act]}, of {len(state.legal_actions())}: {state.prompt}"
        lines += ["", asked, MOVE + move, *map(told, match.play(move))]
    result = match.state.result()
    lines += ["", f"Ending: {result.ending}. Winners: {list(result.winners)}."]
    return [*lines, *map(str, result.breakdown)]


def told(event):
    secret = "" if event.audience is None else " (secret)"
    return f"  [{event.rule}] {event.text}{secret}"


@pytest.mark.parametrize("game_id", pbgames.games())
def test_the_stored_game_plays_as_it_did(game_id):
    stored = file_of(game_id).read_text("utf-8").splitlines()
    assert story(game_id, stored_moves(game_id)) == stored


def moves_for(game_id):
    """The stored moves while they still make a whole game, or else the heuristic bot's."""
    try:
        story(game_id, moves := stored_moves(game_id))
    except (pbgames.Error, FileNotFoundError, TypeError):
        match = pbgames.load(game_id, players=2).new_match(SEED)
        play_out(match, "heuristic")
        return [str(node.action) for node in match.node.path()[1:]]
    return moves


if __name__ == "__main__":
    for each in pbgames.games():
        file_of(each).write_text("\n".join(story(each, moves_for(each))) + "\n", "utf-8")
