"""The plain pages, which start no kernel: joining, and entering by one's own link.

A link's token is moved into a cookie at once. The teacher's page is shown on a projector, address
and all, so no page's own address may open it.
"""

import secrets
from typing import Any, ClassVar

from tornado import web

from pbgames.classroom.roll import LONGEST_NAME, Full, Learner, is_same
from pbgames.classroom.room import Room
from pbgames.classroom.serving.kernels import TEACHER, path_of
from pbgames.core.data.spelling import fold
from pbgames.core.errors import Error

_COOKIE_DAYS = 180
_ASK_THE_TEACHER = "Open the link that your teacher shows."


class Refused(web.HTTPError):
    def __init__(self, status: int, why: str) -> None:
        super().__init__(status)
        self.why = why


class Door(web.RequestHandler):
    """What every handler of ours shares: who is asking, and how they are turned away."""

    @property
    def room(self) -> Room:
        room: Room = self.settings["room"]
        return room

    def set_default_headers(self) -> None:
        # Widgets' scripts come as text, hence the leniency. No other computer is ever asked.
        own = f"'self' ws://{self.request.host} blob: data: 'unsafe-inline' 'unsafe-eval'"
        self.set_header("Content-Security-Policy", f"default-src {own}; frame-ancestors 'none'")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-store")

    def _cookie_name(self, visitor: int) -> str:
        """Cookies take no notice of ports, and one browser may serve several people."""
        return f"pbgames-{self.room.register.setting('id')}-{visitor}"

    def _token_of(self, visitor: int) -> str | None:
        if visitor == TEACHER:
            return self.room.roll.teacher_token
        learner = self.room.roll.learner(visitor)
        return learner.token if learner and not learner.is_removed else None

    def is_from(self, visitor: int) -> bool:
        token, given = self._token_of(visitor), self.get_cookie(self._cookie_name(visitor))
        return bool(token and given and is_same(given, token))

    def require(self, visitor: int) -> None:
        if not self.is_from(visitor):
            teachers = "Open the teacher's link that was printed when the class was started."
            raise Refused(403, teachers if visitor == TEACHER else _ASK_THE_TEACHER)

    def admit(self, visitor: int) -> None:
        name, token = self._cookie_name(visitor), self._token_of(visitor)
        assert token
        self.set_cookie(name, token, expires_days=_COOKIE_DAYS, httponly=True, samesite="Lax")
        self.redirect(path_of(visitor), status=303)

    def known(self) -> list[Learner]:
        """The learners who have used this browser."""
        return [learner for learner in self.room.roll.learners() if self.is_from(learner.id)]

    def show(self, heading: str, problem: str = "", form: dict[str, Any] | None = None) -> None:
        page = self.render_string(
            "door.html", heading=heading, problem=problem, form=form, known=self.known()
        )
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.finish(page)

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", (None, None))[1]
        why = error.why if isinstance(error, Refused) else f"{self._reason}. {_ASK_THE_TEACHER}"
        self.show("This page cannot be opened", why)


class Nowhere(Door):
    def prepare(self) -> None:
        raise Refused(404, _ASK_THE_TEACHER)


class Porch(Door):
    def get(self) -> None:
        self.show("Welcome back" if self.known() else _ASK_THE_TEACHER)


class Join(Door):
    # For each form that was sent, who joined by it. A double click sends one twice.
    _joined: ClassVar[dict[tuple[str, str], int]] = {}

    def prepare(self) -> None:
        if not self.room.roll.is_join_token(self.path_args[0]):
            raise Refused(403, "This link is mistyped, or no longer works. Ask your teacher.")

    def get(self, token: str) -> None:
        self._show_form()

    def post(self, token: str) -> None:
        name, form = self.get_body_argument("name", ""), self.get_body_argument("form", "")
        again = (each.id for each in self.known() if fold(each.name) == fold(name))
        visitor = self._joined.get((form, name)) or next(again, None)
        try:
            if not (visitor and self._token_of(visitor)):
                visitor = self.room.roll.join(name).id
        except Error as error:
            self.set_status(503 if isinstance(error, Full) else 400)
            self._show_form(str(error), name)
            return
        if form:
            self._joined[form, name] = visitor
        self.admit(visitor)

    def _show_form(self, problem: str = "", name: str = "") -> None:
        form = {"id": secrets.token_urlsafe(24), "name": name, "longest": LONGEST_NAME}
        self.show("Join the class", problem, form)


class Enter(Door):
    def get(self, token: str) -> None:
        for visitor in (TEACHER, *(learner.id for learner in self.room.roll.learners())):
            if is_same(token, self._token_of(visitor) or ""):
                self.admit(visitor)
                return
        raise Refused(403, "This link is mistyped, or no longer works.")


class Export(Door):
    def get(self) -> None:
        self.require(TEACHER)
        self.set_header("Content-Type", "text/csv; charset=utf-8")
        self.set_header("Content-Disposition", 'attachment; filename="progress.csv"')
        # Without the mark at its start, Excel garbles the accents in names.
        self.finish(self.room.progress_as_csv().encode("utf-8-sig"))


def routes() -> list[Any]:
    return [
        (r"/", Porch),
        (r"/join/([^/]+)/?", Join),
        (r"/enter/([^/]+)", Enter),
        (r"/teacher/progress\.csv", Export),
    ]
