"""A variant that is added in one place works everywhere."""

import os
import subprocess
import sys

from tests.sources import ROOT, copy_with_nines


def test_a_double_nine_game_works_in_records_bots_saves_links_and_routes(tmp_path):
    copy_with_nines(tmp_path)
    roots = os.pathsep.join(map(str, [tmp_path / "engine", tmp_path / "pygame_src", ROOT]))
    command = [sys.executable, "-m", "tests.ui.nines"]
    run = subprocess.run(
        command, env=os.environ | {"PYTHONPATH": roots}, capture_output=True, text=True, check=False
    )
    assert run.stdout.split() == ["records", "bots", "routes", "saves", "links", "backups"], (
        run.stderr
    )
