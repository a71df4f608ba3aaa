"""The real server. Each kernel takes seconds to start, so each test goes a long way."""

import contextlib
import socket

import psutil
import pytest
import websocket

import pbgames
from pbgames.classroom import roll
from pbgames.classroom.room import Room
from pbgames.classroom.serving import gate
from pbgames.classroom.serving import server as serving
from pbgames.cli import main
from tests.classroom.server import Caller, Server, until


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "class") as server:
        server.room = Room(server.folder)
        yield server
        server.room.register.close()
    assert "Traceback" not in server.log.read_text()


def test_each_door_opens_to_its_own_token_alone_and_starts_no_kernel_for_another(server, capsys):
    stranger, ada, teacher = Caller(server), Caller(server).join("Ada"), Caller(server)
    Caller(server).join("Ben")
    teacher.get(server.teachers_link, allow_redirects=False)
    for caller, paths in [
        (stranger, ["/learner/1", "/join/aaaa", "/enter/aaaa", "/enter/é"]),
        (ada, ["/learner/2", "/teacher", "/teacher/progress.csv", "/learner/99"]),
        (teacher, ["/learner/1"]),
    ]:
        assert {caller.get(path).status_code for path in paths} == {403}
    elsewhere = [
        "/voila/files/class.ipynb",
        "/class.ipynb",
        "/api/kernels",
        "/voila/tree",
        "/login",
    ]
    assert {teacher.get(path).status_code for path in elsewhere} == {404}
    assert stranger.get("/voila/static/..%2F..%2F..%2F..%2F..%2F..%2Fpyvenv.cfg").status_code > 400
    assert stranger.get(server.join_link.upper().replace("JOIN", "join")).ok
    assert server.kernels() == []

    def post(name, **more):
        return stranger.web.post(server.join_link, {"name": name, **more}, allow_redirects=False)

    assert "at most 24" in post("x" * 25).text and "<img" not in post('"><img' * 5).text
    once = post("Cy", form="1").headers["Location"]
    stranger.web.cookies.clear()  # The answer to the first of two clicks never arrives.
    assert post("Cy", form="1").headers["Location"] == once
    stranger.web.cookies.clear()
    assert post("Cy", form="2").status_code == 400
    for number in range(roll.MOST_LEARNERS - 3):
        server.room.roll.join(f"Learner {number}")
    assert post("Late").status_code == 503 and "class is full" in post("Late").text

    server.room.shelves.choose("meepleship")
    rows = teacher.get("/teacher/progress.csv").content.decode("utf-8-sig").splitlines()
    assert rows[1].startswith("Ada,Meepleship from Mars,1,Three actions,0")
    server.room.roll.renew_join_token()
    assert stranger.get(server.join_link).status_code == 403

    assert main(["class", str(server.folder), "--port=0"]) == 1
    assert "is running already" in capsys.readouterr().err
    assert main(["class", str(server.folder / "other"), f"--port={server.port}"]) == 1
    assert "Choose another --host or --port" in capsys.readouterr().err
    listening = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in listening if each.status == "LISTEN"} == {"127.0.0.1"}


def test_a_visitor_runs_no_code_reaches_no_other_kernel_and_cannot_flood(server, tmp_path):
    ada, ben = Caller(server).join("Ada").open(), Caller(server).join("Ben")
    ada.send("execute_request", {"code": f"open({str(tmp_path / 'ran')!r}, 'w')", "silent": False})
    state = {"_model_module": "@jupyter-widgets/controls", "_model_name": "HTMLModel"}
    state |= {"_view_module": "@jupyter-widgets/controls", "_view_name": "HTMLView"}
    state |= {"_model_module_version": "2.0.0", "_view_module_version": "2.0.0"}
    made = {"comm_id": "mine", "target_name": "jupyter.widget", "data": {"state": state}}
    ada.send("comm_open", made, {"version": "2.1.0"})
    ada.socket.send_binary(b"\xff" * 40)
    ada.tell(ada.with_class("pb-board")[0], nonsense=1)  # It raises in the kernel.
    ada.press("Hint")
    until(lambda: ada.shows("Hint:"))
    assert not (tmp_path / "ran").exists()
    assert not any('"mine"' in text or "KeyError" in text for text in ada.heard[1:])
    assert str(server.folder) not in "".join(ada.heard)

    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        ben.connect(ada.kernel)
    assert ben.get(f"/api/kernels/{ada.kernel}").status_code == 403
    assert ada.web.delete(f"{server.address}/api/kernels/{ada.kernel}").status_code == 405

    with contextlib.suppress(OSError, websocket.WebSocketException):
        for _ in range(20 * gate.MESSAGES_A_SECOND):
            ada.send("kernel_info_request", {})
    until(lambda: ada.pulse() == "flooded" and not server.kernels())


def test_a_killed_kernel_a_dropped_connection_and_a_killed_server_lose_no_move(server):
    ada = Caller(server).join("Ada")
    game = pbgames.load("meepleship", players=1, actions_per_turn=6)
    start = game.initial_state().edited({"enforcers.0.area": "cooler"})
    table = server.room.tables.set_out(game, server.room.roll.learners(), start)

    def area():
        return server.room.match_at(table).node.state.enforcers[0].area

    def walk(to, area_id):
        ada.play(to)
        until(lambda: area() == area_id)

    ada.open()
    walk("M1", "m1")
    [kernel] = server.kernels()
    kernel.kill()
    until(lambda: ada.pulse() == "lost")

    ada.open()
    walk("Cooler", "cooler")
    until(lambda: server.room.roll.learners()[0].is_here)
    ada.socket.sock.shutdown(socket.SHUT_RDWR)
    until(lambda: not server.kernels() and not server.room.roll.learners()[0].is_here)

    ada.open()
    walk("M1", "m1")
    [orphan], links = server.kernels(), (server.teachers_link, server.join_link)
    server.kill()
    server.start()
    assert (server.teachers_link, server.join_link) == links and ada.pulse() == "lost"
    ada.open()
    walk("Cooler", "cooler")
    assert server.room.match_at(table).node.depth == 4
    until(lambda: not orphan.is_running() or orphan.status() == "zombie")

    server.room.remove(1)
    until(lambda: ada.pulse() == "removed" and not server.kernels())
    assert ada.get(ada.path).status_code == 403
    server.room.roll.let_back_in(server.room.roll.learner(1))
    assert ada.pulse() == "lost" and ada.open().shows("Your task")  # It is open at the stop.


def test_an_allowance_runs_out_and_comes_back(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    allowance = gate.Allowance(rate=2, burst=3)
    assert [allowance.take() for _ in range(4)] == [True, True, True, False]
    now[0] = 1.0
    assert [allowance.take() for _ in range(3)] == [True, True, False]


@pytest.mark.parametrize(("host", "warns"), [("127.0.0.1", False), ("0.0.0.0", True), ("", True)])
def test_any_host_but_loopback_gets_the_warning(host, warns, monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(serving, "serve", lambda *arguments: arguments[-1]("teacher", "join"))
    assert main(["class", str(tmp_path), "--no-browser", f"--host={host}"]) == 0
    assert ("plain HTTP" in capsys.readouterr().err) == warns
