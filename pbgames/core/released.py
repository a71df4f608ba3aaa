"""The first release kept the core's modules in one folder. Games written for it import them so."""

import importlib
import sys

_FOLDERS = {
    "data": "files documents records respelling spelling diffs",
    "rulebook": "rules options packs drafts hooks marks",
    "play": "game state view actions chance events secrets",
    "matches": "match history saves headers position_files names",
    "teaching": "examples exercises",
}


def keep_old_names() -> None:
    core = sys.modules["pbgames.core"]
    for folder, names in _FOLDERS.items():
        for name in names.split():
            module = importlib.import_module(f"pbgames.core.{folder}.{name}")
            sys.modules[f"pbgames.core.{name}"] = module
            setattr(core, name, module)
