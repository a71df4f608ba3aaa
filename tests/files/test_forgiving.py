"""Files as people really save and type them."""

import json
import re
from pathlib import Path

import pytest

import pbgames
from pbgames.bots import play_out
from pbgames.cli import main
from pbgames.core.rulebook.packs import built_in_text

SAMPLES = Path(__file__).parents[1] / "samples"
PACK = '[areas.bridge]\nname = "Café Zoë"\nroll = 20\n\n[ship]\nstart = "bridge"\n'
SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "old-mac": lambda text: text.replace("\n", "\r").encode(),
    "windows-1252": lambda text: text.encode("cp1252"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-32-be": lambda text: ("\ufeff" + text).encode("utf-32-be"),
    "utf-16-bare": lambda text: text.encode("utf-16-be"),
    "spaces": lambda text: ("\n\n" + text.replace("\n", "  \n\n\t")).encode(),
    "decomposed": lambda text: text.replace("é", "e\u0301").encode(),
}


def load_pack(tmp_path, data, game="meepleship"):
    (tmp_path / "my.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return pbgames.load(game, pack=tmp_path / "my.toml").pack


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_pack_and_a_position_mean_the_same_however_they_are_saved(way, tmp_path):
    pack = load_pack(tmp_path, SAVED_AS[way](PACK))
    assert (pack.areas["bridge"].name, pack.areas["bridge"].roll) == ("Café Zoë", 20)
    state, path = pbgames.load("meepleship").new_match(1, ["Zoë", "José"]).state, tmp_path / "p"
    state.save(path)
    path.write_bytes(SAVED_AS[way](path.read_text("utf-8")))
    opened = pbgames.open_position(path)
    assert (opened, opened.names) == (state, ("Zoë", "José"))


def test_names_may_be_in_any_case_with_stray_spaces(tmp_path):
    typed = 'Game = "Meepleship"\n[Areas.BRIDGE]\nName = " Café  Zoë"\nRoll = 20\nkind = "Room "\n'
    assert load_pack(tmp_path, typed + '[ship]\nstart = " Bridge"') == load_pack(tmp_path, PACK)
    game = pbgames.load(" Living-Planet", scenario="Mad-Max", players=3)
    assert (game.options.scenario, game.options.players) == ("mad-max", 3)


@pytest.mark.parametrize("game_id", pbgames.games())
def test_a_whole_pack_or_position_may_have_its_keys_in_capitals(game_id, tmp_path):
    game = pbgames.load(game_id)
    text = re.sub(r"(?m)^(\[.*?\]|\w+ =)", lambda key: key[0].upper(), built_in_text(game.package))
    assert load_pack(tmp_path, text, game_id) == game.pack
    match = game.new_match(1, ["Ярослав", "李"])
    play_out(match, rounds=2)
    match.state.save(path := tmp_path / "position.json")
    data = json.loads(path.read_text("utf-8"))
    data["position"] = {key.upper(): value for key, value in data["position"].items()}
    path.write_text(json.dumps({key.title(): value for key, value in data.items()}))
    opened = pbgames.open_position(path)
    assert (opened, opened.names) == (match.state, match.names)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            "[areas.bridge]\nrol = 20",
            r"At areas\.bridge: There is no key 'rol'\. Did you mean 'roll'",
        ),
        ('[areas.m1]\nkind = "coridor"', r"At areas\.m1\.kind: .* Did you mean 'corridor'"),
        ('[costs]\nmove = "one"', r"At costs\.move: Expected a whole number, not 'one'"),
        ("[costs]\nmove = 99", r"At costs\.move: Expected a whole number <= 9, not 99"),
        ("[deck.copies]\nlazer = 1", r"At deck\.copies: .* Did you mean 'laser'"),
        ('[ship]\nstart = "brigde"', r"ship\.start: .* Did you mean 'bridge'"),
        ('[areas.attic]\nkind = "room"', r"At areas\.attic: The key '\w+' is missing"),
        ("[costs]\nmove = 1\nMove = 2", "'move' is given twice"),
        ("[ship]\nstart = “bridge”", "line 2.*curly quotes"),
        (
            "[areas.brigde]\nroll = 20",
            r"At areas: There is no entry 'brigde'\. Did you mean 'bridge'",
        ),
        ('[areas.bridge]\nroll = "20"', "whole number or 'none', not '20'. Write it without the q"),
        ('[costs]\nmove = "2"', "without the quotes"),
        ("[areas.bridge]\nx = 17,5", "line 2.*with a point"),
        ("[areas.bridge]\nsearch = True", "in small letters"),
        ("[areas.bridge]\nroll = \u221220", "plain hyphen"),
        ("[ship]\nstart = bridge", "needs quotes"),
        ('[ship]\nstart = "bridge\n', "closing quote is missing"),
        ('[ship]\nlinks = ["m1" "m2"]', "comma is missing"),
        ('game = "living-planet"', "is for 'living-planet'"),
        ("version = 2", "Upgrade pbgames"),
        ('version = "1"', "whole number, with no quotes"),
        ("```toml\nversion = 1\n```", "Take out the lines of ```"),
        ("// mine\nversion = 1", "is no comment here"),
        ("a = " + "[" * 50 + "]" * 50, "nests more than 40 deep"),
        ("a = " + "[" * 100_000, "nests too deep"),
        ("#" * 2_000_001, "too large: .* 2 MB"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_an_error_names_the_file_the_place_and_the_cure(data, message, tmp_path):
    with pytest.raises(pbgames.Error, match=r"my\.toml.*" + message):
        load_pack(tmp_path, data)


@pytest.mark.parametrize("game_id", pbgames.games())
def test_the_pack_command_writes_what_check_accepts(game_id, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["pack", game_id]) == 0 and main(["check", f"{game_id}.toml"]) == 0
    assert pbgames.load(game_id, pack=f"{game_id}.toml").pack == pbgames.load(game_id).pack
    assert Path(f"{game_id}.toml").read_text("utf-8").startswith("# ")
    assert main(["pack", game_id]) == 1 and "already a file" in capsys.readouterr().err


def test_check_knows_every_format_and_goes_on_after_a_bad_file(tmp_path, capsys):
    samples = [path for game in pbgames.games() for path in SAMPLES.glob(f"{game}/*")]
    samples = [path for path in samples if not path.name.startswith("codes")]
    (part := tmp_path / "part.toml").write_text(PACK, "utf-8")
    (cut := tmp_path / "cut.json").write_bytes(
        samples[0].with_name("match-1.json").read_bytes()[:900]
    )
    samples += [SAMPLES / "design-1", SAMPLES / "pack-1.xlsx"]
    assert main(["check", *map(str, [cut, part, *samples])]) == 1
    said = capsys.readouterr()
    assert said.out.count(": OK, ") == len(samples) + 1, said.err
    assert "cut.json" in said.err and "cut short" in said.err


def test_a_file_of_another_kind_says_what_it_is():
    with pytest.raises(pbgames.Error, match="This is a pbgames campaign file"):
        pbgames.open_match(SAMPLES / "living-planet/campaign-1.json")
    with pytest.raises(pbgames.Error, match="This is a pbgames match file"):
        pbgames.open_position(SAMPLES / "meepleship/match-1.json")


SCENARIO = """
[scenarios.mine]
name = "Iron"
players = [2]
supply.resources = ["iron", "electricity", "oil"]
hex_deck = { hexagons = ["base"], without = ["mycelium"] }
special_rules.locked_prices.oil = 10
basis = "stand-in"
"""


def test_a_scenario_of_your_own_may_have_its_ids_in_any_case(tmp_path):
    typed = SCENARIO.replace("mine", "Mine").replace("oil", "Oil").replace('"myc', '" MYC')
    pack = load_pack(tmp_path, typed, "living-planet")
    assert pack == load_pack(tmp_path, SCENARIO, "living-planet")
    assert pack.scenarios["mine"].name == "Iron"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SCENARIO.replace("mycelium", "mycelum"), r"scenarios\.mine: .*Did you mean 'mycelium'"),
        (SCENARIO.replace("mine", '"my game"'), "Expected a short id.*Did you mean 'my-game'"),
        ("[costz]\nmove = 2", "Did you mean 'costs'"),
    ],
    ids=["scenario", "id", "section"],
)
def test_check_finds_the_slip_in_a_pack_that_names_no_game(text, message, tmp_path, capsys):
    (path := tmp_path / "my.toml").write_text(text, "utf-8")
    assert main(["check", str(path)]) == 1
    assert re.search(r"my\.toml.*" + message, capsys.readouterr().err)


def test_ids_that_only_the_engine_knows_may_be_in_capitals_and_a_slip_is_named():
    match = pbgames.load("escape-velocity").new_match(1)
    match.play("choose influence build")
    state, data = match.state, match.state.to_dict()
    shouted = {key: [f" {card.upper()}" for card in data[key]] for key in ("deck", "planet_deck")}
    cards = f"players.{match.node.parent.to_act}.cards"
    assert state.edited({**shouted, cards: ["Influence", "BUILD "]}) == state
    with pytest.raises(pbgames.Error, match="Did you mean 'ceres'"):
        state.edited({"turn.claimable": ["cerez"]})
    with pytest.raises(pbgames.Error, match=f"Did you mean '{state.row[0]}'"):
        state.edited({"row.0": state.row[0] + "x"})


def test_a_pack_may_have_every_id_in_capitals_but_not_too_many_areas():
    game = pbgames.load("meepleship")
    links = [[area.upper() for area in link] for link in game.pack.ship.links]
    assert game.variant(pack={"ship": {"links": links}}).pack == game.pack
    with pytest.raises(pbgames.Error, match=r"At areas: Expected at most 80 entries"):
        room = {"kind": "room", "level": "main", "x": 1, "y": 1, "basis": "stand-in"}
        game.variant(pack={"areas": {f"a{n}": room for n in range(90)}})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[conditions.garage]\nsets.assets.buildings = ["garge"]', "buildings: .* mean 'garage'"),
        ('[hexagons.b01]\nset = "bsae"', r"hexagons\.b01\.set: .* mean 'base'"),
    ],
)
def test_a_misspelt_id_is_refused_before_any_game_needs_it(text, message, tmp_path):
    with pytest.raises(pbgames.Error, match=message):
        load_pack(tmp_path, text, "living-planet")


def test_a_file_that_is_not_unicode_is_read_with_a_warning(tmp_path, caplog):
    load_pack(tmp_path, PACK.encode("utf-16"))
    assert not caplog.text
    load_pack(tmp_path, PACK.encode("cp1252"))
    assert re.search(r"my\.toml is not Unicode.*Windows-1252", caplog.text)


def test_a_card_that_gets_another_effect_leaves_the_old_effects_keys_behind():
    game = pbgames.load("planet-unknown")
    cards = pbgames.edit_pack(game)["civ_cards"]
    number, other = next((n, m) for n in cards for m in cards if cards[n].keys() - cards[m].keys())
    changed = game.variant(pack={"civ_cards": {number: dict(cards[other])}})
    assert changed.pack.civ_cards[int(number)] == game.pack.civ_cards[int(other)]


def test_respelling_leaves_prose_and_pictures_alone():
    game = pbgames.load("planet-unknown")
    pack = game.variant(pack={"Planets": {"Gaia": {"Name": "CIV"}}}).pack
    assert (pack.planets["gaia"].name, pack.shapes) == ("CIV", game.pack.shapes)
    state = pbgames.load("living-planet", law_enforcement=True).new_match(1).state
    ruling = {"seat": 0, "amount": 1, "ruling": "Ships  may Heal"}
    edited = state.edited({"law.rulings": [ruling], "phase": state.to_dict()["phase"].upper()})
    assert edited.law.rulings[0].ruling == "Ships  may Heal"


def test_living_planets_steps_sites_and_units_may_be_in_capitals():
    match = pbgames.load("living-planet").new_match(1)
    play_out(match, rounds=2)
    shouted = json.dumps(match.state.to_dict()).upper()
    data = json.loads(re.sub("TRUE|FALSE|NULL", lambda word: word[0].lower(), shouted))
    assert match.game.state_from_dict(data) == match.state
