"""Which tests are run, and what they all share: optional programs, and the built site."""

import gc
import os
import random
import shutil

import pytest

from boneyard_web.ui.text import catalogue
from tests.sources import build
from tests.ui.fakes import FakeHost

OPTIONS = {
    "all": "every test in Chromium, with the matrices of sizes and languages, and more seeds",
    "long": "all those, and the tests that take minutes",
    "browsers": "the tests in Firefox and WebKit",
}
MARKERS = [
    "journey(area): a player's way through that area in a browser, which is always run",
    "long: takes minutes; needs --long",
    "browsers: drives Firefox and WebKit; needs --browsers",
]


def pytest_addoption(parser):
    for name, tests in OPTIONS.items():
        parser.addoption(f"--{name}", action="store_true", help=f"also run {tests}")


def pytest_configure(config):
    config.option.all |= config.option.long
    for marker in MARKERS:
        config.addinivalue_line("markers", marker)


def _option_needed(test):
    """The option without which a test is left out, if there is one. This is the whole rule."""
    marks = {mark.name for mark in test.iter_markers()}
    opens_a_page = "problems" in test.fixturenames  # for which every page is watched
    if "browsers" in marks:
        return "browsers"
    if "long" in marks:
        return "long"
    if opens_a_page and "journey" not in marks:
        return "all"
    return None


def pytest_collection_modifyitems(config, items):
    def is_wanted(test):
        option = _option_needed(test)
        return option is None or config.getoption(option)

    config.hook.pytest_deselected(items=[test for test in items if not is_wanted(test)])
    items[:] = filter(is_wanted, items)


def pytest_collection_finish():
    # The tests make millions of small values and few cycles, so looking for cycles can wait.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def effort(pytestconfig):
    """For a random test: `effort(30, 120)` is 30, or with --all 120."""
    return lambda quick, thorough: thorough if pytestconfig.option.all else quick


@pytest.fixture(scope="session")
def seeds(effort):
    """`seeds(20, 250)` is the first 20, or with --all the first 250."""
    return lambda quick, thorough: range(effort(quick, thorough))


@pytest.fixture(autouse=True)
def _in_english():
    catalogue.load(FakeHost().language())


@pytest.fixture
def seeded_secrets(monkeypatch):
    """So that tables with friends have the same ids and deals on every run."""
    monkeypatch.setattr(os, "urandom", random.Random(0).randbytes)


@pytest.fixture(scope="session")
def cannot_run():
    """`cannot_run(reason)` skips the test, or fails it if BONEYARD_REQUIRE_ALL=1, as in CI."""
    return pytest.fail if os.environ.get("BONEYARD_REQUIRE_ALL") == "1" else pytest.skip


@pytest.fixture(scope="session")
def require(cannot_run):
    """`require("ntfy")` is the path of that program, or of the first of several that is on PATH."""

    def find(*names):
        if path := next(filter(None, map(shutil.which, names)), None):
            return path
        return cannot_run(f"{' or '.join(names)} is not on PATH")

    return find


@pytest.fixture(scope="session")
def site_files():
    """The default build, as a dict of name to bytes. Test processes share its compiled cache."""
    return build()
