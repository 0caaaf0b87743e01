"""What every test shares: optional tests and programs, and the built site."""

import gc
import os
import random
import shutil
from collections import defaultdict

import pytest

from boneyard_web.ui.text import catalogue
from tests.sources import build
from tests.ui.fakes import FakeHost

# Each is a marker, and the option without which its tests are left out.
OPTIONAL = {
    "all": "the slower tests, and every case of the sampled ones",
    "long": "the tests that take minutes",
    "browsers": "the tests in Firefox and WebKit",
}


def pytest_addoption(parser):
    for name, tests in OPTIONAL.items():
        parser.addoption(f"--{name}", action="store_true", help=f"also run {tests}")


def pytest_configure(config):
    config.addinivalue_line("markers", "sampled(n): only n of its cases run without --all")
    config.option.all |= config.option.long
    for name, tests in OPTIONAL.items():
        config.addinivalue_line("markers", f"{name}: {tests}, which run only with --{name}")


def _mark_all_but_a_sample(items):
    """The sample is spread evenly over a test's cases, and is the same on every run."""
    tests = defaultdict(list)
    for item in items:
        if (sampled := item.get_closest_marker("sampled")) and not item.get_closest_marker("long"):
            tests[item.function, *sampled.args].append(item)
    for (_, size), cases in tests.items():
        sample = {n * len(cases) // size for n in range(size)}
        for n in set(range(len(cases))) - sample:
            cases[n].add_marker("all")


@pytest.hookimpl(trylast=True)  # after -k, so that a case which is asked for runs
def pytest_collection_modifyitems(config, items):
    _mark_all_but_a_sample(items)
    for name in OPTIONAL:
        if not config.getoption(f"--{name}"):
            config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker(name)])
            items[:] = [i for i in items if not i.get_closest_marker(name)]


def pytest_collection_finish():
    # The tests make millions of small values and few cycles, so looking for cycles can wait.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def seeds(pytestconfig):
    """For a random test: `seeds(20, 250)` is the first 20, or with --all the first 250."""
    return lambda quick, thorough: range(thorough if pytestconfig.option.all else quick)


@pytest.fixture(autouse=True)
def _in_english():
    catalogue.load(FakeHost().language())


@pytest.fixture
def seeded_secrets(monkeypatch):
    """So that tables with friends have the same ids and deals on every run."""
    monkeypatch.setattr(os, "urandom", random.Random(0).randbytes)


@pytest.fixture(scope="session")
def require():
    """`require("ntfy")` is the path of that program, or of the first of several that is on PATH.

    Without one the test is skipped, or fails if BONEYARD_REQUIRE_ALL=1, as it is in CI.
    """

    def find(*names):
        if path := next(filter(None, map(shutil.which, names)), None):
            return path
        stop = pytest.fail if os.environ.get("BONEYARD_REQUIRE_ALL") == "1" else pytest.skip
        return stop(f"{' or '.join(names)} is not on PATH")

    return find


@pytest.fixture(scope="session")
def site_files():
    """The default build, as a dict of name to bytes. Test processes share its compiled cache."""
    return build()
