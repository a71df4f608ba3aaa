"""`pbgames class`, with the teacher and two learners each in a browser of their own."""

from playwright.sync_api import expect

from pbgames.classroom.room import Room
from tests.browser.classroom import Visitor
from tests.classroom.server import Server


def test_the_teacher_follows_a_learner_and_two_pages_play_a_round(browser, tmp_path):
    with Server(tmp_path / "class") as server:
        teacher, ada, ben = people = [Visitor(browser, server) for _ in range(3)]
        teacher.teach()
        expect(teacher.whole.locator(".pb-poster a")).to_have_text(server.join_link)
        teacher.choose("The course that everyone takes", "Meepleship from Mars")
        follow_a_lesson(teacher, ada.join("Ada <i>"))
        ben.join("Ben")
        play_a_round(teacher, ada, ben)

        room = Room(server.folder)
        secrets = [str(room.match_at(1).match.seed), room.roll.teacher_token]
        room.register.close()
        for learner in (ada, ben):
            assert not any(secret.encode() in b"".join(learner.frames) for secret in secrets)
        for person in people:
            assert (
                not person.problems + person.page.locator(".pb-trouble:visible").all_inner_texts()
            )
            person.close()


def follow_a_lesson(teacher, ada):
    teacher.press("Progress")
    square = teacher.whole.locator(".pb-grid tbody button").first
    ada.click("area r1")
    ada.expect(".pb-refusal").to_contain_text("Not allowed")
    expect(teacher.whole.locator(".pb-grid tbody td").last).to_contain_text("(1)")
    ada.click("area m1")
    expect(square).to_have_text("1")
    ada.page.reload()
    ada.await_board()
    ada.click("area r1")  # It can be reached only from where she was.
    expect(square).to_have_text("✓")
    ada.screenshot("class-lesson")
    teacher.screenshot("class-grid")
    square.click()
    teacher.await_board()
    teacher.expect(".pb-step").to_contain_text("step 2 of 2")
    teacher.screenshot("class-attempt")


def play_a_round(teacher, ada, ben):
    """In Planet Unknown the commander turns the station, and then all place a tile at once."""
    teacher.press("Tables")
    teacher.choose("Game", "Planet Unknown")
    teacher.screenshot("class-seating")
    teacher.press("Seat them")
    ben.expect(".pb-prompt").to_contain_text("Waiting for 1Ada <i>")
    ada.expect(".pb-prompt").to_contain_text("Turn the station")
    ada.play()
    for page in (ada, ben):
        page.expect(".pb-prompt").to_contain_text("Place a tile")
    before = len(ada.frames)
    take_a_turn(ben)  # Ada comes first in the engine's order, and Ben does not wait for her.
    ben.expect(".pb-notice").to_contain_text("Your choice is in")
    ben.screenshot("class-table")
    assert b"Ben places" in b"".join(ben.frames) and b"Ben places" not in b"".join(
        ada.frames[before:]
    )
    take_a_turn(ada)
    for page in (ada, ben):
        page.expect(".pb-log").to_contain_text("Round 2 begins")
        page.expect(".pb-log").to_contain_text("Ben places")
    teacher.press("Watch")
    teacher.await_board()
    teacher.screenshot("class-watching")
    teacher.press("Take a move back")
    ben.expect(".pb-notice").to_contain_text("taken back")


def take_a_turn(page):
    def is_over():
        prompt = page.text(".pb-prompt")
        return "Waiting" in prompt or "Turn the station" in prompt

    while not is_over():
        log = page.text(".pb-log")
        page.play()
        page.until(lambda log=log: page.text(".pb-log") != log or is_over())
        page.page.wait_for_timeout(200)
