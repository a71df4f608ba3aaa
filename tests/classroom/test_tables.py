import threading
from random import Random

import pytest

import pbgames
from pbgames import Error, IllegalAction, Mod
from pbgames.bots import play_out
from pbgames.core.matches.headers import Code
from tests.classroom.school import School, click, every_widget, messages_in
from tests.seeds import seeds
from tests.widgets.driving import buttons, hear, html

EV = pbgames.load("escape-velocity", players=2)
LP = pbgames.load("living-planet", players=2)
PU = pbgames.load("planet-unknown", players=2)
SHIP = pbgames.load("meepleship", players=2)


def sit(school, game, *players, start=None):
    names = ["Ada", "Ben", "Cy"][: game.options.players - len(players)]
    learners = school.join(*names)
    table = school.room.tables.set_out(game, [*learners, *players], start)
    return [school.seat(table, learner) for learner in learners]


def moves_of(page):
    return page._board.sight.position.legal_actions() if page._board.sight.acting else []


def play(page, move):
    move = page.match.game.parse_action(move) if isinstance(move, str) else move
    page._guard(page._play)([move])


def first_position_where(game, is_wanted):
    match = game.new_match(3)
    play_out(match, "random", rounds=1)
    return next(node.state for node in match.node.path() if is_wanted(node.state))


def choosing(game):
    """A position in which the first seat begins a choice that everyone makes at once."""
    is_wanted = {
        "escape-velocity": lambda state: state.task.step == "choose",
        "living-planet": lambda state: state.task.step == "card",
        "planet-unknown": lambda state: state.phase == "tiles",
    }
    return first_position_where(game, is_wanted[game.id])


def in_turn_order(pages):
    first = pages[0].shared.node.to_act
    return pages[first], pages[1 - first]


def finish_choice(page, rng):
    made, standing = [], page.shared.decision(page._own_seat)[0]
    while moves_of(page) and page.shared.decision(page._own_seat)[0] is standing:
        made.append(rng.choice(moves_of(page)))
        play(page, made[-1])
    return made


VARIANTS = {
    "escape-velocity": {"players": 3, "bid_turn_order": True, "ipo": True, "max_rounds": 1},
    "living-planet": {"players": 3, "max_rounds": 1},
    "planet-unknown": {"players": 3, "events": True, "max_rounds": 3},
    "meepleship": {"players": 3, "max_rounds": 1},
}


@pytest.mark.parametrize("game_id", VARIANTS)
def test_people_who_move_whenever_they_can_lose_no_move_and_leave_an_ordinary_match(
    game_id, tmp_path, monkeypatch
):
    for seed in seeds(1):
        monkeypatch.setattr("secrets.randbelow", lambda _, seed=seed: seed)
        (folder := tmp_path / str(seed)).mkdir()
        school, rng = School(folder), Random(seed)
        pages = sit(school, pbgames.load(game_id, **VARIANTS[game_id]))
        made, early = {0: [], 1: [], 2: []}, 0
        while able := [page for page in pages if moves_of(page)]:
            page = rng.choice(able)
            early += page.shared.node.to_act != page._own_seat
            move = rng.choice(moves_of(page))
            made[page._own_seat].append((page._board.sight.position, move))
            play(page, move)
            school.catch_up()
            assert not any(each.errors or each._notice for each in pages)
        [file] = (folder / "games").iterdir()
        match = pbgames.open_match(file)
        assert match.node.to_act is None and match.differences == ()
        assert match.names == ("Ada", "Ben", "Cy")
        for seat, moves in made.items():
            # An early move was chosen on the very board that its real turn then had.
            own = [node for node in match.node.path()[1:] if node.parent.to_act == seat]
            assert moves == [(node.parent.state.view(seat).position, node.action) for node in own]
        assert bool(early) == (game_id != "meepleship")
        school.close()


@pytest.mark.parametrize("game", [EV, LP, PU], ids=lambda game: game.id)
def test_the_later_seat_chooses_at_once_and_learns_nothing_until_both_have(school, game):
    first, second = in_turn_order(sit(school, game, start=choosing(game)))
    assert moves_of(first) and moves_of(second)
    finish_choice(second, Random(1))
    assert "Your choice is in" in html(second) and "Waiting for" in html(second)
    assert second.shared.node.depth == 0
    assert not any(event.unseals for event in second.match.events)
    finish_choice(first, Random(1))
    second.catch_up()
    assert any(event.unseals for event in second.match.events)


@pytest.mark.parametrize("game", [EV, LP, PU], ids=lambda game: game.id)
def test_what_a_seat_is_sent_is_the_same_whatever_the_other_chose_and_whatever_the_seed(
    game, tmp_path, monkeypatch
):
    def sent_to_the_later_seat(luck, is_open=False):
        (folder := tmp_path / f"{luck} {is_open}").mkdir()
        school, opened = School(folder), []
        learners = school.join("Ada", "Ben")
        start = choosing(game)
        table = school.room.tables.set_out(game, learners, start)
        first = school.seat(table, learners[start.to_act])

        def open_page():
            opened.append(school.seat(table, learners[1 - start.to_act]))
            opened[0]._host.open = is_open

        sent = messages_in(open_page, monkeypatch)
        chosen = finish_choice(first, Random(luck))
        sent += messages_in(opened[0].catch_up, monkeypatch)
        sent += messages_in(lambda: click(opened[0], "Board in words"), monkeypatch)
        sent += messages_in(lambda: click(opened[0], "Moves"), monkeypatch)
        assert str(first.match.seed) not in "".join(sent) and first.match.seed > 10**20
        school.close()
        return chosen, sent

    (one, sent), (other, sent_again) = map(sent_to_the_later_seat, (1, 5))
    assert one != other and sent == sent_again
    # The same comparison does notice a page that shows the secrets.
    assert sent_to_the_later_seat(1, True)[1] != sent_to_the_later_seat(5, True)[1]


def test_anothers_sealed_move_leaves_what_is_in_hand_and_the_open_list(school):
    first, second = in_turn_order(sit(school, PU, start=choosing(PU)))
    click(second, "Moves")
    finish_choice(first, Random(1))
    second.catch_up()
    assert second.shared.node.to_act == second._own_seat and second._moves.is_open


def test_a_choice_can_be_undone_until_it_is_revealed(school):
    first, second = in_turn_order(sit(school, EV, start=choosing(EV)))
    for page in (second, first):
        play(page, moves_of(page)[0])
        assert not moves_of(page)
        click(page, "Undo")
        assert moves_of(page)
    for page in (second, first):
        page.catch_up()
        play(page, moves_of(page)[0])
    school.catch_up()
    for page in (second, first):
        assert "Undo" not in buttons(page)
        with pytest.raises(Error, match="no longer be undone"):
            page.shared.undo(page._learner)


def test_an_offer_goes_to_the_other_person_and_the_answer_comes_back(school):
    start = first_position_where(
        EV, lambda state: state.to_act == 0 and not state.why_not("offer $1 to 2 for $5")
    )
    ada, ben = sit(school, EV, start=start)
    play(ada, "offer $1 to 2 for $5")
    ben.catch_up()
    assert not moves_of(ada) and "Waiting for" in html(ada)
    click(ben, next(label for label in buttons(ben) if label.startswith("Accept")))
    ada.catch_up()
    gained = [ada.match.state.players[seat].cash - start.players[seat].cash for seat in (0, 1)]
    assert gained == [4, -4] and "accepts" in html(ada)


@pytest.mark.parametrize("game", [SHIP, EV], ids=lambda game: game.id)
def test_firing_every_control_out_of_turn_moves_nothing(school, game):
    start = first_position_where(
        game, lambda state: state.to_act == 0 and not state.private_decision
    )
    _, ben = sit(school, game, start=start)
    watcher = school.seat(ben.shared.number, None)
    for page in (ben, watcher):
        for widget in every_widget(page):
            getattr(widget, "click", lambda: None)()
        for spot in list(page._canvas.scene.spots):
            hear(page._canvas.view, click=spot.name)
        play(page, start.legal_actions()[0])
    with pytest.raises(Error):
        ben.shared.play(ben._learner, ben.shared.decision(0), [start.legal_actions()[0]])
    ben.shared.refresh()
    assert ben.shared.revision == 0


def test_an_illegal_move_names_its_rule_and_changes_nothing(school):
    ada, _ = sit(school, SHIP)
    with pytest.raises(IllegalAction):
        ada.shared.play(ada._learner, ada._decision, [SHIP.parse_action("board")])
    assert ada.shared.revision == 0


def at_the_same_instant(*deeds):
    outcomes, start = [], threading.Barrier(len(deeds))

    def do(deed):
        start.wait()
        try:
            outcomes.append(deed())
        except Error as error:
            outcomes.append(str(error))

    threads = [threading.Thread(target=do, args=[deed]) for deed in deeds]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return outcomes


def mover(page, move):
    return lambda: page.shared.play(page._learner, page._decision, [move])


def test_two_seats_that_choose_at_the_same_instant_both_count(school):
    game = EV.variant(players=3)
    pages = sit(school, game, start=choosing(game))
    moves = [moves_of(page)[seat] for seat, page in enumerate(pages)]
    assert at_the_same_instant(*map(mover, pages, moves)) == [None] * 3
    school.catch_up()
    path = pages[0].shared.node.path()
    assert {node.parent.to_act: node.action for node in path[1:]} == dict(enumerate(moves))


def test_a_write_between_reading_and_writing_is_not_overwritten(school, monkeypatch):
    first, second = in_turn_order(sit(school, EV, start=choosing(EV)))
    write, slip_in = first.shared._write, [mover(second, moves_of(second)[0])]

    def late(change):
        while slip_in:
            slip_in.pop()()
        return write(change)

    monkeypatch.setattr(first.shared, "_write", late)
    play(first, moves_of(first)[0])
    assert first.shared.node.depth == 2


def test_one_move_sent_twice_is_played_once(school):
    ada, _ = sit(school, SHIP)
    twin = school.seat(ada.shared.number, school.room.roll.learner(ada._learner))
    move = SHIP.parse_action("end")
    outcomes = at_the_same_instant(mover(ada, move), mover(twin, move))
    assert sorted(map(str, outcomes))[0] == "None" and "moved on" in sorted(map(str, outcomes))[1]
    school.catch_up()
    assert ada.shared.node.depth == 1


def test_an_early_choice_outlasts_its_page(school):
    first, second = in_turn_order(sit(school, LP, start=choosing(LP)))
    play(second, "card 4")
    again = school.seat(second.shared.number, school.room.roll.learner(second._learner))
    assert "Your choice is in" in html(again)
    play(first, "card 2")
    assert {str(node.action) for node in first.shared.node.path()[1:]} == {"card 2", "card 4"}


def test_the_teacher_takes_back_a_persons_move_with_the_bots_replies(school):
    [ada] = sit(school, SHIP, "heuristic")
    play(ada, "end")
    while ada.shared.bot_at(ada.shared.node):
        ada.let_bots_play()
    assert ada.shared.node.depth > 1
    school.seat(ada.shared.number, None).shared.take_back()
    ada.catch_up()
    assert ada.shared.node.depth == 0 and "taken back" in html(ada)


def test_taking_back_undoes_the_latest_choice_though_it_was_made_early(school):
    game = EV.variant(players=3)
    pages = sit(school, game, start=choosing(game))
    first, second, third = (pages[task.seat] for task in pages[0].shared.node.state.agenda[:3])
    teacher = school.seat(first.shared.number, None)
    assert all(name in teacher._prompt.value for name in ("Ada", "Ben", "Cy"))
    for page in (third, first):
        play(page, moves_of(page)[0])
    for still_chosen in ([third], []):
        teacher.shared.take_back()
        school.catch_up()
        assert [page for page in (first, second, third) if not moves_of(page)] == still_chosen
    assert "Choose again" in html(third)


def test_another_page_plays_the_bots_if_the_movers_has_gone(school, monkeypatch):
    ada, ben = sit(school, SHIP.variant(players=3), "heuristic")
    play(ada, "end")
    ben.catch_up()
    play(ben, "end")
    ada.catch_up()
    ada.let_bots_play()
    assert ada.shared.node.depth == 2
    monkeypatch.setattr("pbwidgets.classroom.seat._STAND_BY", 0)
    ada.let_bots_play()
    assert ada.shared.node.depth == 3


def test_a_removed_learners_seat_goes_to_a_bot_and_they_can_play_no_more(school):
    ada, _ = sit(school, SHIP)
    school.room.remove(ada._learner)
    with pytest.raises(Error, match="no seat"):
        mover(ada, SHIP.parse_action("end"))()
    assert ada.shared.seats[0] == "heuristic"


def test_a_learner_sits_at_one_table_and_one_seat(school):
    ada, ben = school.join("Ada", "Ben")
    with pytest.raises(Error, match="only one seat"):
        school.room.tables.set_out(SHIP, [ada, ada])
    school.room.tables.set_out(SHIP, [ada, "random"])
    with pytest.raises(Error, match="Ada is playing at table 1"):
        school.room.tables.set_out(SHIP, [ben, ada])


def test_a_table_keeps_the_code_of_its_mod(tmp_path):
    mod = Mod("house")
    school = School(tmp_path, Code(mods=[mod]))
    ada, _ = sit(school, SHIP.variant(mods=[mod]))
    assert [each.id for each in ada.match.game.mods] == ["house"]
    assert [each.id for each in School(tmp_path).room.match_at(1).match.game.mods] == ["house"]
