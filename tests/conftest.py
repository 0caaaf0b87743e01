"""What every test shares: the --long option, optional programs, and the built site."""

import os
import shutil

import pytest

from tests.sources import build


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the tests that take minutes")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("long")])
        items[:] = [i for i in items if not i.get_closest_marker("long")]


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
