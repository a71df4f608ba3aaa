from tests.browser.conftest import browser, notebook, server, window

__all__ = ["browser", "notebook", "server", "window"]
