import os

import pytest

from boneyard_cli.main import main
from boneyard_cli.site import libraries, runtime


@pytest.fixture(scope="session")
def pyodide():
    """The real runtime, fetched if need be before any test changes PATH or the cache."""
    return runtime.obtain()


@pytest.fixture(scope="session")
def modules():
    """And so the real libraries."""
    return libraries.obtain([libraries.QR, libraries.SECP256K1])


@pytest.fixture
def fake_program(tmp_path, monkeypatch, pyodide, modules):
    """Empties PATH, and leaves no way to the real CDN. A call puts a shell script on PATH."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(runtime, "CDN", "nowhere:")
    monkeypatch.setattr(libraries, "CDN", "nowhere:")

    def add(name, script=""):
        if os.name != "posix":
            pytest.skip(f"the stand-in for {name} needs a Unix shell")
        (folder / name).write_text(f"#!/bin/sh\nPATH={os.defpath}\n{script}\n", "utf-8")
        (folder / name).chmod(0o755)

    return add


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
