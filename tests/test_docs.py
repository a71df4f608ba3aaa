"""The manual's examples run, and its tables keep up with the games."""

import linecache
import re
from pathlib import Path

import pytest

import pbgames

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "docs/interface.md", ROOT / "docs/files.md"]
PAGES += [
    ROOT / "docs" / name
    for name in ("changing-rules.md", "playtests.md", "bots.md", "teaching.md", "adding-a-game.md")
]
PAGES += [
    ROOT / "docs" / name
    for name in ("reviews.md", "tuning.md", "class.md", "workbench.md", "games/sags.md")
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text("utf-8"), {}
    for name, body in re.findall(r"```toml\n# (\S+\.toml)\n(.*?)```", text, re.DOTALL):
        Path(name).write_text(body, "utf-8")
    examples = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert examples
    for example in examples:
        # As in a notebook, a function's source can be read back.
        cell = f"<cell {hash(example)}>"
        monkeypatch.setitem(linecache.cache, cell, (0, None, example.splitlines(True), cell))
        exec(compile(example, cell, "exec"), names)


@pytest.mark.parametrize("game_id", pbgames.games())
def test_a_games_page_lists_its_options_and_hooks(game_id):
    game, page = pbgames.load(game_id), (ROOT / f"docs/games/{game_id}.md").read_text("utf-8")
    assert [
        name for name in (*game.options.describe(), *game.hooks) if f"`{name}" not in page
    ] == []
