"""A variant that is added in one place works everywhere, and a family that is added in two."""

import os
import shutil
import subprocess
import sys

from tests.sources import ROOT, append, copy_project, copy_with_nines


def checks_passed(project, script):
    roots = os.pathsep.join(map(str, [project / "engine", project / "pygame_src", ROOT]))
    command = [sys.executable, "-m", script]
    run = subprocess.run(
        command, env=os.environ | {"PYTHONPATH": roots}, capture_output=True, text=True, check=False
    )
    assert not run.returncode, run.stderr
    return run.stdout.split()


def test_a_double_nine_game_works_in_records_bots_saves_links_and_routes(tmp_path):
    copy_with_nines(tmp_path)
    checks = ["records", "bots", "routes", "saves", "links", "backups"]
    assert checks_passed(tmp_path, "tests.ui.nines") == checks


def test_a_family_is_registered_once_in_the_engine_and_once_in_the_page(tmp_path):
    copy_project(tmp_path)
    games = tmp_path / "engine/boneyard/games"
    shutil.copy(ROOT / "tests/engine/sevens.py", games)
    before, after = (games / "variants.py").read_text("utf-8").split("*triangles.VARIANTS")
    source = f"from boneyard.games import sevens\n{before}*triangles.VARIANTS, *sevens.VARIANTS"
    (games / "variants.py").write_text(source + after, "utf-8")
    append(
        tmp_path / "pygame_src/boneyard_web/games/kinds.py",
        "from boneyard.games.sevens import SevensRules\nHANDLINGS[SevensRules] = BoneHandling\n",
    )
    assert checks_passed(tmp_path, "tests.ui.sevens") == ["records", "table", "links"]
