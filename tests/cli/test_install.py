"""Installed from a wheel or a git URL, the command works with no checkout in sight."""

import json
import os
import subprocess
import sys

import pytest

import boneyard
from tests.sources import copy_project, fetch, serving


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def pip(*words):
    # The pinned hatchling is at hand, so nothing is downloaded.
    run(sys.executable, "-m", "pip", *words, "-q", "--no-index", "--no-build-isolation")


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_installed_command(origin, tmp_path, site_files, require):
    checkout, target = tmp_path / "checkout", tmp_path / "installed"
    copy_project(checkout)
    if origin == "wheel":
        pip("wheel", checkout, "--wheel-dir", tmp_path)
        pip("install", "--no-compile", "--target", target, *tmp_path.glob("*.whl"))
    else:
        git = [require("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "All", "--no-gpg-sign"]):
            run(*git, *words, cwd=checkout)
        pip("install", "--no-compile", "--target", target, f"git+{checkout.as_uri()}")
    checkout.rename(tmp_path / "gone")  # Windows would refuse to remove git's read-only files
    command = target / "bin/boneyard"
    there = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}}

    run(command, "build", "--relays", "off", **there)
    assert {name: (tmp_path / "dist" / name).read_bytes() for name in site_files} == site_files

    game = boneyard.new_game("dominoes", seed=1)
    (tmp_path / "game.txt").write_text(game.record())
    assert json.loads(run(command, "replay", "game.txt", "--json", **there))["turn"] == game.turn

    with serving(command, **there) as url:
        assert fetch(url) == (200, "text/html; charset=utf-8", site_files["index.html"])
