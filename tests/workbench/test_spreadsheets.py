import datetime
import functools
import io
import tempfile
from pathlib import Path

import openpyxl
import pytest

import pbgames
from pbgames import Error, edit_pack
from pbgames.cli import main

EV = pbgames.load("escape-velocity")
SAMPLE = Path(__file__).parent.parent / "samples/pack-1.xlsx"


@functools.cache
def written(game_id):
    with tempfile.TemporaryDirectory() as folder:
        assert main(["pack", game_id, f"{folder}/my.xlsx"]) == 0
        return Path(folder, "my.xlsx").read_bytes()


def book_of(game_id="escape-velocity"):
    return openpyxl.load_workbook(io.BytesIO(written(game_id)))


def cell(book, sheet, key, heading):
    rows = list(book[sheet].iter_rows(min_row=3))
    column = [each.value for each in rows[0]].index(heading)
    return next(row[column] for row in rows if row[0].value == key)


@pytest.fixture
def opened(tmp_path):
    def opened(book, game_id="escape-velocity"):
        book.save(tmp_path / "my.xlsx")
        return pbgames.load(game_id, pack=tmp_path / "my.xlsx")

    return opened


def retyped(book):
    """Each sheet as someone might have rebuilt it."""
    rebuilt = openpyxl.Workbook()
    rebuilt.active["A1"] = "My own sums"
    for sheet in book.worksheets[1:-1]:
        header, *rows = [list(row)[::-1] for row in sheet.iter_rows(min_row=3, values_only=True)]
        new = rebuilt.create_sheet(f"{sheet.title.upper().replace('_', ' ')} ")
        for line in [["Draft 7"], [], [None, "by the two of us"], []]:
            new.append(line)
        new.append([None, *(f" {name.title().replace('_', ' ')}" for name in header), "Notes"])
        for row in rows:
            texts = (None if value is None else f" {value} " for value in row)
            new.append([None, *texts, "looks weak"])
            new.append([])
    return rebuilt


@pytest.mark.parametrize("game_id", pbgames.games())
def test_a_pack_comes_back_equal_as_written_and_as_people_save_it(game_id, opened, tmp_path):
    game = pbgames.load(game_id)
    assert opened(book_of(game_id), game_id).pack == game.pack
    assert main(["check", str(tmp_path / "my.xlsx")]) == 0
    assert opened(retyped(book_of(game_id)), game_id).pack == game.pack


def test_an_empty_basis_is_a_stand_in_and_a_key_given_twice_is_refused(opened):
    book = book_of()
    cell(book, "drives", "hydrogen", "basis").value = None
    assert opened(book).pack.drives["hydrogen"].basis == "stand-in"
    cell(book, "equipment", "booster", "effects").value = "fuel_discount: 6, Fuel_Discount: 2"
    with pytest.raises(Error, match="Fuel_Discount is given twice"):
        opened(book)


def test_a_sheet_has_headings_help_and_lists_of_choices():
    book = book_of()
    sheet, symbol = book["equipment"], cell(book, "equipment", "booster", "symbol")
    assert (
        "rocketry" in sheet.cell(2, symbol.column).value.lower()
        and "set of effects" in sheet["A1"].value
    )
    [rule] = [r for r in sheet.data_validations.dataValidation if symbol.coordinate in r.sqref]
    listed = [row[0].value for row in book["choices"][rule.formula1.split("!")[1].replace("$", "")]]
    assert set(listed) == {design.symbol for design in EV.pack.equipment.values()}


def test_edits_additions_and_deletions_take_effect(opened):
    book = book_of()
    cell(book, "equipment", "booster", "effects").value = "Fuel_Discount=4"
    cell(book, "equipment", "booster", "symbol").value = "ROCKETRY"
    cell(book, "settings", "money.subsidy", "value").value = "5.0"
    row = [each.value for each in book["companies"][4]]
    book["companies"].append(["Rival Co".lower().replace(" ", "-"), "Rival", *row[2:]])
    book["companies"].delete_rows(4)
    pack = opened(book).pack
    assert pack.equipment["booster"].effects == {"fuel_discount": 4} and pack.money.subsidy == 5
    assert pack.companies["rival-co"].cash == 14 and "spacey" not in pack.companies


def test_a_merged_cell_counts_for_each_of_its_rows(opened):
    book = book_of()
    top = cell(book, "equipment", "booster", "copies")
    top.value = 3
    book["equipment"].merge_cells(f"{top.coordinate}:{top.offset(1).coordinate}")
    assert [each.copies for each in opened(book).pack.equipment.values()][:2] == [3, 3]


@pytest.mark.parametrize(
    ("sheet", "key", "heading", "value", "why"),
    [
        ("equipment", "booster", "level", "two", "Expected a whole number"),
        ("equipment", "booster", "level", 1.5, "Expected a whole number"),
        ("equipment", "booster", "level", 99, "Expected a whole number <="),
        ("equipment", "booster", "level", None, "level is needed"),
        ("equipment", "booster", "level", "=1+1", "formula has no result"),
        ("equipment", "booster", "symbol", "rockets", "Did you mean 'rocketry'"),
        ("equipment", "booster", "effects", "fuel: 2", "fuel"),
        ("equipment", "booster", "effects", "[", "Expected pairs"),
        ("destinations", "mars", "tickets", datetime.date(2026, 3, 4), "made this a date"),
        ("companies", "spacey", "equipment", "boster: earth", "boster"),
        ("companies", "spacey", "id", None, "needs an id"),
        ("settings", "track.start", "value", "warp", "warp|start"),
        ("settings", "money.mine", "setting", "money.mien", "Did you mean 'money.mine'"),
        ("drives", "id", "move", "mvoe", "Did you mean 'move'"),
    ],
)
def test_an_error_names_the_sheet_and_the_cell(opened, sheet, key, heading, value, why):
    wrong = cell(book := book_of(), sheet, key, heading)
    wrong.value = value
    with pytest.raises(
        Error, match=rf"my\.xlsx: Sheet {sheet}, cell {wrong.coordinate}: .*({why})"
    ):
        opened(book)


def test_a_renamed_sheet_another_games_book_and_a_false_one_are_refused(opened, tmp_path):
    (book := book_of())["equipment"].title = "My cards"
    with pytest.raises(Error, match="no sheet 'My cards'"):
        opened(book)
    with pytest.raises(Error, match="for 'meepleship', not 'escape-velocity'"):
        opened(book_of("meepleship"))
    (tmp_path / "false.xlsx").write_text("id,name")
    with pytest.raises(Error, match="not a workbook"):
        EV.variant(pack=tmp_path / "false.xlsx")
    book_of().save(tmp_path / "sound.xlsx")
    with pytest.raises(Error, match=r"^The option players"):
        EV.variant(pack=tmp_path / "sound.xlsx", players=9)


def test_text_never_becomes_a_formula(tmp_path):
    pack = edit_pack(EV)
    pack["equipment"]["booster"]["name"] = "=1+1"
    pack.save(tmp_path / "my.xlsx")
    book = openpyxl.load_workbook(tmp_path / "my.xlsx")
    assert not [c for sheet in book for row in sheet for c in row if c.data_type == "f"]
    assert cell(book, "equipment", "booster", "name").quotePrefix
    assert EV.variant(pack=tmp_path / "my.xlsx").pack.equipment["booster"].name == "=1+1"


def test_a_spreadsheet_of_format_version_1_opens_whole():
    pack = pbgames.load("meepleship", pack=SAMPLE).pack
    assert (pack.deck.copies["laser"], pack.new_cards["medal"].points) == (9, 3)
