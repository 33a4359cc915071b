"""The recipes of docs/extending.md are true: applied as printed to a copy of the source, they make a sound release."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from service.books.format.versions import FORMAT
from tests.casino import PLAYER_WINS, at, wager
from tests.compatibility.golden_play import OPEN_DAY
from tests.compatibility.test_golden import HERE, books, database_name  # noqa: F401


@pytest.fixture
def golden():
    return HERE / "format_1_quarter"


def follow(recipe, root):
    """Add a recipe's `+` lines to its file, beside the lines that it quotes."""
    heading, *lines = recipe.splitlines()
    file = root / heading.removeprefix("--- ")
    quoted = "".join(f"{line[1:]}\n" for line in lines if not line.startswith("+"))
    source = file.read_text() if file.exists() else ""
    assert source.count(quoted) == 1, f"docs/extending.md quotes lines that {file.name} does not have once:\n{quoted}"
    file.write_text(source.replace(quoted, "".join(f"{line[1:]}\n" for line in lines)))


@pytest.fixture
def next_release(pytestconfig, tmp_path):
    root, copy = pytestconfig.rootpath, tmp_path / "next"
    for folder in ("service", "sql", "workers", "tests"):
        shutil.copytree(root / folder, copy / folder)
    page = (root / "docs/extending.md").read_text()
    assert f"{FORMAT + 1}: Additions" in page, "The recipes must start the format after this release's."
    for recipe in re.findall(r"```diff\n(.*?)```", page, re.DOTALL):
        follow(recipe, copy)
    return copy


def test_a_release_made_by_the_recipes_keeps_old_books_sound_and_stops_this_one_writing(
    books,  # noqa: F811
    next_release,
    environment,
):
    # So that the next release meets this release's entries, reports and seals too.
    books.hand(PLAYER_WINS, wager("player", 30), at=at("18:30", OPEN_DAY))
    books.close_days(OPEN_DAY)

    command = [sys.executable, "-m", "pytest", "--noconftest", "--tb=short", "tests/compatibility/next_release.py"]
    settings = os.environ | environment | {"PYTHONPATH": str(next_release)}
    ran = subprocess.run(command, cwd=next_release, env=settings, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stdout + ran.stderr

    assert books.hand(PLAYER_WINS, status=503)["code"] == "newer_format"
