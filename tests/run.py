#!/usr/bin/env python3
"""Runs every check, after setting up what they need. Arguments go to pytest.

python3 tests/run.py                    the linters, and the usual tests: see docs/testing.md
python3 tests/run.py --all              the matrices, every start of Python, and more random seeds
python3 tests/run.py --long             all those, and the tests that take minutes
python3 tests/run.py --browsers         the tests in Firefox and WebKit as well
python3 tests/run.py tests/cli -k port  the linters, and some tests
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"
PLAYWRIGHT_HAS_CHROMIUM = """
import os
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    found = os.path.exists(playwright.chromium.executable_path)
raise SystemExit(not found)
"""
LINTERS = {
    "ruff check": [BIN / "ruff", "check"],
    "ruff format": [BIN / "ruff", "format", "--check"],
    "mypy": [BIN / "mypy"],
    "import-linter": [BIN / "lint-imports"],
}

sys.path.insert(0, str(ROOT))


def succeeds(*command, **environment):
    try:
        return subprocess.call(command, cwd=ROOT, env=os.environ | environment) == 0
    except OSError as error:
        print(error, file=sys.stderr)
        return False


def pinned_tools():
    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]["dev"]


def install_tools():
    pins = pinned_tools()
    stamp, wanted = VENV / "boneyard-tools.txt", "\n".join([str(VENV), sys.version, *pins])
    if stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    print("== Installing the pinned tools in .venv", flush=True)
    if not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit("Cannot make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    if not succeeds(PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", *pins):
        sys.exit("pip could not install the tools: see above.")
    stamp.write_text(wanted, "utf-8")


def install_chromium():
    from tests.e2e import chromium  # noqa: PLC0415

    if found := chromium.installed():
        if not shutil.which(found):
            sys.exit(f"BONEYARD_CHROMIUM is {found}, which is not a program.")
        return
    if succeeds(PYTHON, "-c", PLAYWRIGHT_HAS_CHROMIUM):
        return
    print("== Installing Chromium", flush=True)
    if succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        succeeds("apt-get", "update", "-qq")
        for package in ("chromium", chromium.SHELL):  # apart, since the second is only for speed
            succeeds("apt-get", "install", "-y", "-qq", package, DEBIAN_FRONTEND="noninteractive")
    if not chromium.installed():
        sys.exit(
            "The tests need Chromium or Chrome. Install one (on Debian: sudo apt install chromium) "
            "and put it on PATH, or give its path in BONEYARD_CHROMIUM."
        )


def lint(command):
    """Its report is held back, so that it does not land in the middle of pytest's."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(["engine", "pygame_src"])}
    return subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8", check=False
    )


def main():
    os.environ["PYTHONUTF8"] = "1"  # on Windows, files and pipes would be in a local code page
    install_tools()
    install_chromium()
    cores = ["-n", "auto", "--maxprocesses=4", "--dist=worksteal"]
    failed = []

    def check(name, *command):
        print(f"== {name}", flush=True)
        if not succeeds(*command):
            failed.append(name)

    with ThreadPoolExecutor(1) as background, tempfile.TemporaryDirectory() as scratch:
        reports = background.map(lint, LINTERS.values())
        check("build", PYTHON, "build.py", "build", "--out", scratch)  # fills the tests' cache
        check("pytest", BIN / "pytest", *cores, *sys.argv[1:])
    for name, report in zip(LINTERS, reports, strict=True):
        if report.returncode:
            print(f"== {name}\n{report.stdout}{report.stderr}", end="")
            failed.append(name)
    print(f"== Failed: {', '.join(failed)}" if failed else "== All checks passed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
