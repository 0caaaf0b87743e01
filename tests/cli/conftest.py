import shutil

import pytest

from boneyard_cli.main import main
from boneyard_cli.site import runtime


@pytest.fixture(scope="session")
def pyodide():
    """The real runtime, fetched if need be before any test changes PATH or the cache."""
    return runtime.obtain()


@pytest.fixture
def only_on_path(tmp_path, monkeypatch, pyodide):
    """Leave just the given programs on PATH, and no way to the real CDN."""

    def restrict(*programs):
        folder = tmp_path / "bin"
        folder.mkdir()
        for program in programs:
            (folder / program).symlink_to(shutil.which(program))
        monkeypatch.setenv("PATH", str(folder))
        monkeypatch.setattr(runtime, "CDN", "nowhere:")
        return folder

    return restrict


@pytest.fixture
def refusal(capsys):
    """Run a command that must fail, and return its cause, which must be one line."""

    def run(*words):
        assert main([str(word) for word in words]) == 1
        *progress, cause = capsys.readouterr().err.splitlines()
        assert all(line.endswith("…") for line in progress)
        assert cause.startswith("boneyard: ")
        return cause

    return run
