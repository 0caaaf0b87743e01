"""Fetching the JavaScript libraries, and building without. The CDN is a server on loopback."""

import pytest

from boneyard_cli.errors import CommandError
from boneyard_cli.main import main
from boneyard_cli.site import libraries
from boneyard_cli.site.libraries import QR, SECP256K1
from tests.cli.npm import giving
from tests.e2e.server import Site


@pytest.fixture(autouse=True)
def cdn(fake_program, modules, tmp_path, monkeypatch):
    """With an empty cache, and nothing on PATH."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    files = {
        "lean-qr@2.7.4/index.mjs": modules[QR],
        "@noble/secp256k1@3.2.0/index.js": modules[SECP256K1],
    }
    with Site(files) as site:
        monkeypatch.setattr(libraries, "CDN", site.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield site


def test_without_npm_the_cdn_is_asked_once(cdn, modules):
    assert libraries.obtain(modules) == libraries.obtain(modules) == modules
    assert [sent.name for sent in cdn.sent] == list(cdn.files)


def test_npm_is_preferred(cdn, fake_program, modules):
    files = {"index.js": modules[SECP256K1]}
    fake_program("npm", giving(files, "@noble/secp256k1@3.2.0", "noble-secp256k1-3.2.0.tgz"))
    assert libraries.obtain([SECP256K1]) == {SECP256K1: modules[SECP256K1]}
    assert not cdn.sent


def test_a_bad_download_is_refused_and_not_cached(cdn):
    cdn.files["lean-qr@2.7.4/index.mjs"] += b" "
    with pytest.raises(CommandError, match=r"index.mjs from .* wrong hash: .* not lean-qr 2.7.4"):
        libraries.obtain([QR])
    assert QR.package.cached() is None


def test_with_a_folder_they_come_from_it_or_the_cache(cdn, modules, tmp_path, capsys):
    libraries.obtain([QR])
    capsys.readouterr()
    cdn.sent.clear()
    (tmp_path / "secp256k1.js").write_bytes(modules[SECP256K1])
    assert libraries.obtain(modules, tmp_path) == modules
    assert not cdn.sent
    assert not capsys.readouterr().err


def test_one_in_the_folder_is_checked_too(tmp_path):
    (tmp_path / "qr.js").write_text("other")
    with pytest.raises(CommandError, match=r"qr.js has the wrong hash"):
        libraries.obtain([QR], tmp_path)


@pytest.mark.parametrize("relays", ["default", "https://ntfy.example"])
def test_with_only_the_runtime_it_builds_and_warns(cdn, pyodide, tmp_path, capsys, relays):
    lack = "QR codes and tables with friends: there is no qr.js or secp256k1.js"
    assert main(["--pyodide", str(pyodide.folder), "--relays", relays]) == 0
    warning = f"warning: this site will lack {lack} in the --pyodide folder or the cache"
    assert [line for line in capsys.readouterr().err.splitlines() if "lack" in line] == [warning]
    assert not cdn.sent
    (loader,) = tmp_path.glob("dist/assets/loader-*.js")
    assert '"onDemand": {}' in loader.read_text("utf-8")
