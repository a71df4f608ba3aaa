"""Lists that travel as changes."""

import json
import threading

from hypothesis import given, settings
from hypothesis import strategies as st

from pbwidgets.drawing.feed import Feed
from tests.widgets.driving import hear


def listening():
    feed, sent = Feed(lambda message: None, threading.RLock()), []
    feed.send = lambda message, buffers: sent.append((message, json.loads(buffers[0])))
    return feed, sent


def applied(old, runs):
    return [item for start, kept, added in runs for item in (*old[start : start + kept], *added)]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(0, 6)), max_size=5))
def test_the_changes_rebuild_each_list(versions):
    feed, sent = listening()
    held = []
    for version in versions:
        feed.feed({"numbers": version})
        held = applied(held, sent.pop()[1]["numbers"]) if sent else held
        assert held == version


def test_only_what_is_new_is_sent_and_a_new_view_gets_it_all():
    feed, sent = listening()
    feed.feed({"a": range(100), "b": ["still"]})
    feed.feed({"a": [*range(50), "new", *range(51, 100)], "b": ["still"]})
    assert sent[-1] == ({"serial": 2}, {"a": [[0, 50, ["new"]], [51, 49, []]]})
    hear(feed, hello=0.5)
    greeting, whole = sent[-1]
    assert greeting == {"to": 0.5, "serial": 2}
    assert (len(applied([], whole["a"])), applied([], whole["b"])) == (100, ["still"])
