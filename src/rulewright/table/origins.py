"""Which file each scene was read from, so that two files with one title are two scenes.

A path belongs to a machine and not to the game, so it is kept beside the state.
"""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from rulewright import names
from rulewright.files.encounters import EncounterFile
from rulewright.table.history import History


def remember(history: History, scene: str, file: EncounterFile) -> None:
    # As JSON, since a path need not be UTF-8.
    history.keep(f"file of {scene}", json.dumps(str(Path(file.source).resolve())))


def scene_name(history: History, file: EncounterFile, scenes: Sequence[str]) -> str:
    """The one of `scenes` that a file stands for, or else a name that is free for it."""
    name, number = file.title, 1
    while known := names.match(name, scenes):
        origin = json.loads(history.kept(f"file of {known}") or '""')
        # A file that is gone has most likely been moved here.
        if not os.path.isfile(origin) or Path(origin).samefile(file.source):  # noqa: PTH113
            return known
        number += 1
        name = f"{file.title} {number}"
    return name
