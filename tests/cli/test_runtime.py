"""Fetching the pinned runtime. The CDN here is a server on loopback, and npm a shell script."""

import re
import shutil

import pytest

from boneyard_cli.site import cache, runtime
from tests.cli.npm import giving
from tests.e2e.server import Site


@pytest.fixture(autouse=True)
def bare_machine(fake_program, tmp_path, monkeypatch):
    """An empty cache, and nothing on PATH."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cdn(bare_machine, pyodide, monkeypatch):
    with Site(dict(pyodide.files)) as site:
        monkeypatch.setattr(runtime, "CDN", site.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield site


def test_without_npm_the_cdn_is_asked_once(cdn, pyodide):
    assert runtime.obtain().files == pyodide.files
    assert runtime.obtain().files == pyodide.files
    assert sorted(sent.name for sent in cdn.sent) == sorted(runtime.SHA256)


def test_npm_is_preferred(cdn, fake_program, pyodide):
    fake_program("npm", giving(pyodide.files))
    assert runtime.obtain().files == pyodide.files
    assert not cdn.sent


def test_a_damaged_cache_is_fetched_again(cdn, pyodide):
    damaged = runtime.obtain().folder / "pyodide.asm.wasm"
    damaged.write_bytes(b"\0asm")
    assert runtime.obtain().files == pyodide.files
    assert damaged.read_bytes() == pyodide.files["pyodide.asm.wasm"]


def test_a_bad_hash_from_the_cdn_is_refused_and_not_cached(cdn, refusal):
    cdn.files["pyodide.mjs"] += b" "
    assert f"pyodide.mjs from {cdn.url} has the wrong hash" in refusal("build")
    assert not cache.folder().exists()


@pytest.mark.parametrize(("fault", "cause"), [(404, "Not Found"), ("cut", "IncompleteRead")])
def test_a_failed_download_names_the_file(cdn, refusal, fault, cause):
    cdn.faults[".wasm"] = fault
    assert f"pyodide.asm.wasm ({cause}" in refusal("build")


def test_no_network_suggests_a_folder(cdn, refusal):
    cdn.down = True
    assert refusal("build").endswith("use --pyodide DIR")


def test_a_bad_hash_from_npm_is_refused(fake_program, pyodide, refusal):
    fake_program("npm", giving({**pyodide.files, "python_stdlib.zip": b"PK"}))
    assert "python_stdlib.zip from npm has the wrong hash" in refusal("build")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo 'npm error code ENOTFOUND' >&2; echo more >&2; exit 1", "ENOTFOUND"),
        ("exit 0", "no usable Pyodide"),
        ("echo rubbish > pyodide-314.0.7.tgz", "no usable Pyodide"),
    ],
)
def test_when_npm_fails_the_cdn_is_asked(cdn, fake_program, pyodide, refusal, script, cause):
    fake_program("npm", script)
    cdn.down = True
    assert re.search(f"{cause}.*cannot download.*use --pyodide DIR", refusal("build"))
    cdn.down = False
    assert runtime.obtain().files == pyodide.files


def test_a_given_folder_is_checked_too(pyodide, refusal, tmp_path):
    given = shutil.copytree(pyodide.folder, tmp_path / "given")
    assert runtime.obtain(given).files == pyodide.files
    (given / "pyodide.asm.mjs").write_text("other")
    assert "wrong hash" in refusal("build", "--pyodide", given)
    (given / "pyodide.asm.mjs").unlink()
    assert "pyodide.asm.mjs: No such file" in refusal("build", "--pyodide", given)


def test_a_cache_that_cannot_be_written_says_how_to_move_it(cdn, refusal, tmp_path):
    (tmp_path / "cache").write_text("a file, where a folder should be")
    assert "XDG_CACHE_HOME" in refusal("build")
