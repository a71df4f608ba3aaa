"""The SAGS draft, blueprints and their codes, and Corporation Law Enforcement."""

import itertools
import json
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import pbgames
from pbgames import Error
from pbgames.bots import play_out
from pbgames.living_planet import Blueprint
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.sags import codes
from pbgames.living_planet.options import EXPANSIONS
from pbgames.living_planet.position.actions import Mark
from tests.living_planet.scenes import give, held, load, play, refused, scene

SAMPLES = Path(__file__).parent.parent / "samples/living-planet"
OWNED = [owned for n in range(4) for owned in itertools.combinations(EXPANSIONS, n)]


def drafting(**options):
    state = pbgames.load("living-planet", scenario="sags", **options).initial_state()
    state.apply("first red")
    return state


def roll(state, red, blue, green, yellow):
    values = red, blue, green, yellow
    return play(state, *(f"roll {c} {value}" for c, value in zip(COLOURS, values, strict=True)))


def aim(state, name):
    row, column = state.game.charts.sections[name].squares[0]
    roll(state, column, row, row, column)
    return f"mark {name} with green red"


def mark(state, *names):
    return [event for name in names for event in state.apply(aim(state, name))]


def test_the_charts_hold_every_condition_and_aquarius_has_six_squares():
    game = pbgames.load("living-planet")
    sections = game.charts.sections
    assert set(sections) == set(game.pack.conditions) <= set(codes.CONDITIONS)
    assert [sum(s.chart == n for s in sections.values()) for n in (1, 2, 3, 4)] == [30, 26, 36, 36]
    assert len(sections["aquarius"].squares) == 6


def test_a_row_die_pairs_with_a_column_die():
    state = drafting()
    roll(state, red=1, blue=2, green=6, yellow=4)
    marks = {str(a) for a in state.legal_actions() if isinstance(a, Mark)}
    assert {m for m in marks if state.game.charts.sections[m.split()[1]].chart == 3} == {
        "mark no-building-points with blue red",
        "mark resource-sets with blue yellow",
        "mark minor-tidal-wave with green red",
        "mark minor-tornado with green yellow",
    }
    for dice in ("green blue", "red yellow", "green red"):
        assert refused(state, f"mark resource-sets with {dice}") == "sags.dice"
    state.apply("mark resource-sets with yellow blue")
    roll(state, 1, 1, 1, 1)
    assert state.to_act == 1


def test_fate_control_turns_one_die_once():
    state = drafting()
    roll(state, red=5, blue=1, green=6, yellow=2)
    assert "turn green to 4" in state.why_not("mark volcano with green red").reason
    assert refused(state, "turn green to 6") == "sags.fate"
    state.apply("turn green to 4")
    assert refused(state, "turn red to 1") == "sags.fate"
    state.apply("mark volcano with green red")
    roll(state, 1, 1, 1, 1)
    assert state.why_not("turn red to 2") is None


@pytest.mark.parametrize(
    ("earlier", "name", "options", "reason"),
    [
        (["aquarius"], "aquarius", {}, "already has a marker"),
        (["end-bank"], "end-chips", {}, "blue frame"),
        (["money-10", "money-20", "money-30"], "boom", {}, "its 3 markers"),
        ([], "garage", {"expansions": ["arboria"]}, "Industria"),
        ([], "no-iron", {"expansions": []}, "base game alone"),
        ([], "end-9-turns", {"players": 4}, "3 players"),
        (["no-control"], "fate-token", {}, "No control"),
        ([], "wreck", {}, "not in the Hex Deck"),
    ],
)
def test_what_the_book_forbids_is_refused(earlier, name, options, reason):
    state = drafting(**options)
    mark(state, *earlier)
    assert reason in state.why_not(aim(state, name)).reason
    with pytest.raises(Error, match=reason):
        Blueprint([*earlier, name], **options)


def test_other_conflicts_are_allowed_with_a_warning():
    events = mark(drafting(), "recession", "stagnation")
    assert ["Recession" in e.text for e in events if e.rule == "sags.conflict"] == [True]


def test_a_location_brings_its_hexagon_back_and_locks_it():
    state = drafting()
    mark(state, "no-mycelium", "monolith")
    deck = state.game.setup_for(state.blueprint.scenario).hex_deck
    assert len(deck) == 23 - 9 + 1 and "b01" in deck


def test_a_roll_that_reaches_nothing_is_rolled_again():
    state = drafting(expansions=[], players=1)
    mark(state, "money-10", "money-20", "money-30", "taxes", "chaotic", "regulated")
    roll(state, 6, 6, 6, 6)  # Only chart 4 is open, and its last row needs expansions.
    assert [e.rule for e in state.apply("reroll")] == ["sags.reroll"]
    roll(state, 6, 6, 6, 6)
    assert [e.rule for e in state.apply("turn red to 1")] == ["sags.fate", "sags.reroll"]
    assert state.to_act == pbgames.CHANCE


@pytest.mark.parametrize(("expansions", "markers"), [([], 9), (["industria"], 12)])
def test_the_draft_goes_on_into_the_game(expansions, markers):
    game = pbgames.load("living-planet", scenario="sags", players=3, expansions=expansions, turns=1)
    match = game.new_match(seed=3)
    play_out(match)
    placers = [n.parent.to_act for n in match.node.path() if isinstance(n.action, Mark)]
    assert placers == [(placers[0] + n) % 3 for n in range(markers)]
    ready = next(node for node in match.node.path() if str(node.action) == "play planet").parent
    assert match.state.setup.scenario == ready.state.blueprint.scenario
    assert match.state.blueprint.code == ready.state.blueprint.code
    assert match.state.result().finished


@pytest.mark.parametrize(
    "change",
    [{"draft.picks": ["boom", "boom"]}, {"draft.dice": [1]}, {"draft.first": 1}, {"draft": None}],
)
def test_an_impossible_draft_is_refused(change):
    state = drafting()
    roll(state, 1, 2, 3, 4)
    with pytest.raises(Error):
        state.edited(change)


def test_chances_are_exact():
    either = Fraction(11, 36)  # That one of two dice shows a given value.
    plain, helped = Blueprint().chances(), Blueprint().chances(fate=True)
    assert (plain["volcano"], plain["aquarius"], plain["land-island"]) == (either**2, either, 0)
    assert plain["industria-buildings"] == Fraction(20, 36) ** 2
    assert (helped["volcano"], helped["aquarius"]) == (1 - (1 - either) ** 2, 1)
    sections = pbgames.load("living-planet").charts.sections
    rolls = list(itertools.product(range(1, 7), repeat=4))
    for name in ("volcano", "arboria", "recession"):
        section = sections[name]
        assert plain[name] * 1296 == sum(bool(section.pairs(dice)) for dice in rolls)
        assert helped[name] * 1296 == sum(bool(section.pairs(d) or section.turns(d)) for d in rolls)


@pytest.mark.parametrize("owned", OWNED)
def test_generated_planets_are_whole_and_survive_their_code(owned):
    for players in (1, 2, 3, 4):
        made = Blueprint.generate(players, owned, seed=players, law_enforcement=players == 3)
        assert [len(made.titles(chart)) for chart in (1, 2, 3, 4)] == [3, 3 * bool(owned), 3, 3]
        game = pbgames.load("living-planet", scenario=made.code)
        assert (game.scenario, game.options.players) == (made.scenario, players)


def test_a_miscopied_code_is_refused_and_a_sloppy_one_is_read():
    code = Blueprint.generate(seed=1).code
    sloppy = "\ufeff " + code.lower().replace("-", " \u2013 ").replace("1", "l") + "\r\n"
    assert Blueprint.from_code(sloppy).code == code
    digits = code.replace("-", "")[4:]
    wrong = {digits[:n] + d + digits[n + 1 :] for n in range(len(digits)) for d in "07KZU"}
    wrong |= {digits[:n] + digits[n : n + 2][::-1] + digits[n + 2 :] for n in range(len(digits))}
    for text in (wrong - {digits}) | {digits[:-1], digits[:8], ""}:
        with pytest.raises(Error, match="code"):
            Blueprint.from_code(f"SAGS-{text}")
    with pytest.raises(Error, match="check digits"):
        pbgames.load("living-planet", scenario=code[:-1])
    with pytest.raises(Error, match="Upgrade"):
        Blueprint.from_code("SAGS-21" + codes._check("21"))


def test_frozen_codes_and_files_keep_their_meaning():
    frozen = json.loads((SAMPLES / "codes-1.json").read_text("utf-8"))
    for code, meaning in frozen.items():
        assert Blueprint.from_code(code) == Blueprint(**meaning)
    assert {name for meaning in frozen.values() for name in meaning["conditions"]} == set(
        codes.CONDITIONS[:128]
    )
    made = Blueprint.open(SAMPLES / "scenario-1.json")
    assert (made.name, made.players, made.titles(4)) == ("Île Perdue", 3, ("沈んだ船",))
    assert made.scenario.landing_zone.chooser == 2 and made.law_enforcement


def test_a_scenario_file_is_read_however_it_was_typed(tmp_path):
    made, path = Blueprint.open(SAMPLES / "scenario-1.json"), tmp_path / "planet.json"
    made.save(path)
    text = path.read_text("utf-8")
    untidy = text.replace('"aquarius"', '" AQUARIUS "').replace("Î", " I\u0302")
    path.write_bytes(untidy.replace("\n", "\r\n").encode("utf-8-sig"))
    assert Blueprint.open(path) == made
    for bad, words in (
        (text.replace('"players"', '"playrs"'), "playrs"),
        (text.replace('"taxes"', '"taxs"'), "Did you mean 'taxes'"),
        (text.replace('"version": 1', '"version": 2'), "Upgrade"),
        (text[:90], "cut short"),
    ):
        path.write_text(bad, "utf-8")
        with pytest.raises(Error, match=words):
            Blueprint.open(path)


def test_the_draft_alone_chooses_the_landing_zone():
    with pytest.raises(Error, match="desert_landing"):
        drafting(desert_landing=True)


def test_an_altered_scenario_has_no_code():
    scenario = Blueprint(["taxes"]).scenario
    assert load(scenario, handicap=[3, 0]).initial_state().blueprint == Blueprint(["taxes"])
    assert load({**scenario.to_dict(), "assets": {"money": 7}}).initial_state().blueprint is None


def test_an_owner_can_lay_a_chart_out_afresh():
    rows = pbgames.load("living-planet").pack.charts[3].rows[::-1]
    assert drafting(pack={"charts": {"3": {"rows": rows}}}).game.charts.sections[
        "lethal-geyser"
    ].squares == ((6, 1),)
    with pytest.raises(Error, match=r"charts\.1"):
        drafting(pack={"charts": {"1": {"rows": rows}}})


def court():
    state = scene(game=load(players=3, law_enforcement=True))
    for seat in state.seats:
        give(state, seat, mc=20)
    return state


def test_the_highest_bidder_pays_the_bank_and_the_ruling_is_kept():
    state = court()
    bank = state.bank
    play(state, "bid 2 to rule Ships may   Heal.", "bid 3 to rule They may not.")
    assert [refused(state, f"bid {n} for proposal 1") for n in (3, 21)] == ["sags.law"] * 2
    assert refused(state, "bid 5 for proposal 3") == "sags.law"
    sample = state.view(2).sample(Random(0))
    assert state.game.state_from_dict(sample.to_dict()) == sample
    play(state, "done", "done")  # Blue's bid stands.
    assert (held(state, "mc"), state.bank) == ([20, 17, 20], bank + 3)
    play(state, "bid 1 to rule Ships may Heal.", "done", "bid 5 for proposal 1", "done", "done")
    rulings = [(bid.seat, bid.amount, bid.ruling) for bid in state.law.rulings]
    assert rulings == [(1, 3, "They may not."), (2, 5, "Ships may Heal.")]
    assert (state.to_act, state.task.step, state.taken) == (0, "act", ())


def test_law_enforcement_must_be_agreed_first():
    assert refused(scene(), "bid 2 to rule Anything goes.") == "sags.law"
    state = drafting(law_enforcement=True)
    roll(state, 1, 1, 1, 1)
    assert refused(state, "bid 2 to rule Anything goes.") == "sags.law"
    assert state.blueprint.scenario.special_rules.law_enforcement
