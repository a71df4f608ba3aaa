"""The Playtest's tabs, and the views of a review and a search, without a browser."""

from pathlib import Path

import pbgames
from pbgames.playtest import duel, each_round, open_review, review, simulate, sweep, tune
from pbwidgets import Playtest
from pbwidgets.playtest.review_view import ReviewView
from pbwidgets.playtest.view import ReportView
from tests.playtest.bazaar import Bazaar, dawdler

GAME = pbgames.load("meepleship", max_rounds=3)


def ask(bench, tab, games, **lines):
    bench._tabs.choose(tab)
    form = bench._forms[tab]
    for part, typed in lines.items():
        for name, text in typed.items():
            _, name_box, text_box, _ = getattr(form, part).widget.children[-1].children
            name_box.value, text_box.value = name, text
    form.games.value = games
    form.button.click()
    bench.wait()
    assert not bench.errors
    return bench.report


def resume(bench, kind):
    row = [kept.label.kind for kept in bench._offer._listed].index(kind)
    bench._guard(bench._offer._take)(row)


def test_a_review_is_run_shown_and_kept():
    bench = Playtest(GAME, workers=1)
    found = ask(bench, "Review", 24)
    assert found.summary == review(GAME, games=24, workers=1, progress=False).summary
    assert found.findings[0].text in bench._progress._found.value
    (view,) = bench._results.children
    view._buttons[found.notes[0]].click()
    view.wait()
    assert view.table.match.node.note == "The longest game." and not view.errors
    bench.close()
    later = Playtest(GAME, workers=1)
    resume(later, "review")
    assert later.report.summary == found.summary


def test_a_sweep_takes_typed_values_measures_and_the_tables_position():
    measures = {"mars": each_round(lambda state: state.mars)}
    bench = Playtest(GAME, workers=1, measures=measures)
    bench._play.click()
    bench._from.value = "the table's position"
    found = ask(bench, "Sweep", 2, levers={"costs.move": "1..2", "Fight bonus": "0, 10"})
    start, values = bench.table.match.state, {"costs.move": [1, 2], "fight_bonus": [0, 10]}
    assert found.summary == sweep(GAME, values, games=2, measures=measures, start=start).summary
    (view,) = bench._results.children
    view._measure.value = "mars"
    assert not bench.errors
    bench.close()


def test_tuned_rules_can_be_used_and_outlive_a_restart():
    measures = {"mars": lambda state: state.game.pack.invasion.mars}
    bench = Playtest(GAME, workers=1, bots="random", measures=measures)
    found = ask(bench, "Tune", 200, levers={"invasion.mars": "5..8"}, targets={"mars": "7.."})
    how = {"games": 200, "bots": "random", "measures": measures, "workers": 1}
    assert (
        found.summary
        == tune(GAME, {"invasion.mars": range(5, 9)}, {"mars": (7, None)}, **how).summary
    )
    bench._use.click()
    assert bench.variant.pack.invasion.mars == 7 and "invasion.mars 6 → 7" in bench._changes.value
    bench.close()
    later = Playtest(GAME)
    resume(later, "tuned")
    assert later.variant.pack.invasion.mars == 7


def test_a_slip_in_a_form_is_named():
    bench = Playtest(GAME, workers=1)
    assert ask(bench, "Tune", 100) is None and "Choose something to vary" in bench._message.value
    ask(bench, "Tune", 100, levers={"fight_bonus": "0,10"}, targets={"rounds": "12-16"})
    assert "12..16" in bench._message.value
    assert "Duel" not in bench._tabs._names


def test_a_duel_and_a_search_for_planets():
    game = pbgames.load("living-planet", turns=1)
    bench = Playtest(game, workers=1, bots="random")
    assert ask(bench, "Duel", 2).summary == duel(game, "expert", "random", games=2).summary
    bench._forms["Planets"].group[1].value = "novice"
    assert ask(bench, "Planets", 40).report._results.bots == ["heuristic", "novice"]


def test_own_measures_are_charted():
    measures = {"<b>": lambda s, seat: s.coins[seat], "so far": each_round(lambda s: s.coins)}
    view = ReportView(simulate(Bazaar(), games=5, measures=measures))
    (page,) = view._charts.children[0].document.roots
    titles = [plot.title.text for row in page.children for plot in row.children]
    assert {"So far, by round (95% intervals)", "<b> in a game"} <= {*titles} and not view.errors


def test_a_review_is_saved_and_exported_with_its_text_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    class Marked(Bazaar.position):
        def roles(self, seat):
            return {"guild": f"</script><img src=x>{self.guilds[seat]}"}

    game = type("Marks", (Bazaar,), {"position": Marked})(rich_smiths=20)
    view = ReviewView(review(game, games=60, second=dawdler, workers=1, progress=False))
    view._guard(view._write)(".json")
    view._guard(view._write)(".html")
    assert open_review("bazaar-review.json").summary == view.review.summary and not view.errors
    page = Path("bazaar-review.html").read_text("utf-8")
    assert "&lt;img src=x&gt;smiths is too strong" in page and "<img src=x>" not in page
