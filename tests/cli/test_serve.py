"""`boneyard serve`, and the command line as a whole."""

import socket
import sys

import pytest

from boneyard_cli.main import COMMANDS, main
from tests.sources import MAIN, ROOT, append, build, copy_project, fetch, named, serving


def test_it_serves_the_site_and_survives_a_bad_edit(tmp_path, site_files):
    copy_project(tmp_path)
    with serving(sys.executable, tmp_path / "build.py") as url:
        assert url.startswith("http://127.0.0.1:")
        assert fetch(url + "?from=somewhere")[2] == site_files["index.html"]
        wasm = named(site_files, ".wasm")
        assert fetch(url + wasm) == (200, "application/wasm", site_files[wasm])
        assert [fetch(url + name)[0] for name in ("build.py", "../build.py", "assets/")] == [
            404
        ] * 3

        sound = (tmp_path / MAIN).read_bytes()
        append(tmp_path / MAIN, "\ndef broken(:\n")
        status, _, cause = fetch(url)
        assert status == 500
        assert cause.startswith(b"boneyard_web/browser/main.py, line ")
        (tmp_path / MAIN).write_bytes(sound)
        assert fetch(url)[0] == 200


def test_it_serves_the_relays_that_it_is_given():
    with serving(sys.executable, ROOT / "build.py", relays="WS://localhost:1/") as url:
        assert fetch(url)[2] == build(relays=("ws://localhost:1",))["index.html"]


def test_a_busy_port_gets_one_line(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: it is in use" in refusal("serve", "--no-open", "--port", port)


@pytest.mark.parametrize("port", ["-1", "65536", "http", "8e3"])
def test_a_port_must_be_one(capsys, port):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", f"--port={port}"])
    assert "a port is a number" in capsys.readouterr().err


@pytest.mark.parametrize("words", [[], *([name] for name in COMMANDS)])
def test_every_command_has_help(capsys, words):
    with pytest.raises(SystemExit, match="0"):
        main([*words, "--help"])
    assert capsys.readouterr().out.startswith(" ".join(["usage: boneyard", *words]))
