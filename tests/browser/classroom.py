"""Someone who visits a class in Chromium."""

from tests.browser.lab import Notebook


class Visitor(Notebook):
    """One person's browser. `frames` is all that its sockets have received."""

    def __init__(self, browser, server, size=(1280, 720)):
        super().__init__(browser, server.address, server.folder)
        self.server, self.frames = server, []
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.emulate_media(reduced_motion="reduce")
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._keep))
        self.whole = self.page.locator(".pb-class")
        self.table = self.whole.locator(".pb-table:has(.pb-frame)").last

    def _keep(self, frame):
        self.frames.append(frame)

    def join(self, name):
        self.page.goto(self.server.join_link)
        self.page.get_by_role("textbox").fill(name)
        self.page.keyboard.press("Enter")
        self.await_board()
        return self

    def teach(self):
        self.page.goto(self.server.teachers_link)
        self.whole.wait_for()
        return self

    def await_board(self):
        self.table.wait_for()
        self.until(self.spots)

    def press(self, label):
        self.whole.get_by_role("button", name=label, exact=True).first.click()

    def choose(self, menu, label):
        self.whole.get_by_role("combobox", name=menu, exact=True).select_option(label=label)

    def play(self, words=""):
        """The first listed move that has these words."""
        self.button("Moves").click()
        self.table.locator(".pb-moves button", has_text=words).first.click()

    def close(self):
        self.context.close()
