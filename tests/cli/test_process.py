"""Each command as a real process: closed and full streams, unprintable text, and Ctrl-C."""

import os
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import boneyard
from tests.sources import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a Unix shell and its signals")
needs_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")

COMMANDS = [
    "build",
    "serve --no-open --port 0",
    "replay game.txt",
    "arena easy easy --games 4 --jobs 2",
    "--help",
]
# These are each site's customisation. Compression is half the work of a build, and no concern here.
PACK_LOOSELY = """
import zlib
zlib.compress = lambda plain, level=0, compress=zlib.compress: compress(plain, 0)
"""
SKIP_BUILDING = """
import sys
if {"build", "serve"} & set(sys.orig_argv):
    from boneyard_cli.site.builder import Builder
    Builder.build = lambda self: {"index.html": b""}
"""
# This presses Ctrl-C at an event that Python reports to audit hooks.
PRESS = """
import atexit, os, signal, sys
def press():
    os.killpg(0, signal.SIGINT)
def watch(event, given):
    if event == "import" and given[0] == {moment!r}:
        press()
atexit.register(press) if {moment!r} == "exit" else sys.addaudithook(watch)
"""


@pytest.fixture(scope="module")
def compiled_once(tmp_path_factory):
    """An environment in which the processes share their bytecode."""
    folder = tmp_path_factory.mktemp("bytecode")
    return os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder)}


@pytest.fixture(params=["build.py", "installed"])
def start(request, tmp_path, site_files, modules, compiled_once):
    """Starts a shell line that follows the program's name, in a process group of its own."""
    program = ROOT / "build.py"
    if request.param == "installed":  # what pip writes for the entry point
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        module, name = project["scripts"]["boneyard"].split(":")
        program = tmp_path / "script"
        program.write_text(f"import sys\nfrom {module} import {name}\nsys.exit({name}())", "utf-8")
    (tmp_path / "game.txt").write_text(boneyard.new_game("dominoes", seed=1).record(), "utf-8")
    (tmp_path / "sitecustomize.py").write_text(PACK_LOOSELY, "utf-8")
    path = os.pathsep.join(map(str, [tmp_path, ROOT / "engine", ROOT / "pygame_src"]))
    started = []

    def start(line, stdout=subprocess.PIPE, **environment):
        process = subprocess.Popen(
            ["sh", "-c", f'exec "$0" "$1" {line}', sys.executable, program],
            cwd=tmp_path,
            env=compiled_once | {"PYTHONPATH": path} | environment,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
            # Tests that run in the background would pass on their deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def empty_site(start, tmp_path):
    """For tests of what a command does once it has built the site."""
    (tmp_path / "sitecustomize.py").write_text(SKIP_BUILDING, "utf-8")


def ending(process):
    """The status as a shell gives it, the output, and the lines of standard error."""
    out, err = process.communicate(timeout=300)
    lines = [line for line in err.splitlines() if not line.startswith("warning: this site")]
    return (process.returncode if process.returncode >= 0 else 128 - process.returncode), out, lines


@pytest.mark.usefixtures("empty_site")
@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("output", "cause"),
    [(">&-", "it is closed"), pytest.param(">/dev/full", "No space left", marks=needs_full)],
)
def test_output_that_is_lost_gets_one_line(start, command, output, cause):
    status, _, [line] = ending(start(f"{command} {output}"))
    assert status == 1
    assert line.startswith(f"boneyard: cannot write to standard output: {cause}")


@pytest.mark.usefixtures("empty_site")
@pytest.mark.parametrize("command", COMMANDS)
def test_a_reader_that_has_left_gets_no_complaint(start, command):
    read, write = os.pipe()
    os.close(read)
    process = start(command, stdout=write)
    os.close(write)
    assert ending(process) == (141, None, [])


@pytest.mark.parametrize("errors", ["2>&- <&-", pytest.param("2>/dev/full", marks=needs_full)])
def test_with_nowhere_to_complain_the_status_and_the_output_stand(start, errors):
    assert ending(start(f"replay absent.txt {errors}")) == (1, "", [])
    assert ending(start(f"replay {errors}")) == (2, "", [])
    for command, said in ("build", "Built the site"), (COMMANDS[3], "easy scores"):
        status, out, _ = ending(start(f"{command} {errors}"))
        assert status == 0
        assert said in out


@pytest.mark.parametrize("source", ["<&-", "0>written"])
def test_input_that_cannot_be_read_gets_one_line(start, source):
    status, _, [line] = ending(start(f"replay - {source}"))
    assert status == 1
    assert line.startswith("boneyard: cannot read standard input: ")


@pytest.mark.usefixtures("empty_site")
def test_what_the_terminal_cannot_show_is_escaped(start):
    done = start('build --out "$OUT"', OUT="骨", PYTHONIOENCODING="ascii")
    assert ending(done) == (0, "Built the site in \\u9aa8\n", [])
    status, _, [line] = ending(start('build --out "$OUT"', OUT="game.txt/\n\x1b[2J\udcff"))
    assert status == 1
    assert r"game.txt/\n\x1b[2J\udcff" in line


@pytest.mark.parametrize(
    ("moment", "command"),
    [
        ("boneyard_cli.interrupts", "build"),
        ("argparse", "--help"),
        *((f"boneyard_cli.{name}", "build") for name in ("streams", "site.page")),
        ("http.server", COMMANDS[1]),
        ("boneyard.records.reader", COMMANDS[2]),
        ("statistics", COMMANDS[3]),
        ("multiprocessing.synchronize", COMMANDS[3]),  # as the workers are being started
        ("exit", COMMANDS[2]),
    ],
)
def test_ctrl_c_during_imports_or_on_the_way_out_is_quiet(start, tmp_path, moment, command):
    if moment.startswith("multiprocessing") and (sys.platform != "linux" or os.cpu_count() == 1):
        pytest.skip("needs two cores, and a system that keeps a signal that is blocked and ignored")
    (tmp_path / "sitecustomize.py").write_text(PRESS.format(moment=moment), "utf-8")
    status, _, lines = ending(start(command))
    assert (status, lines) == (130, [])


def test_ctrl_c_while_a_command_waits_is_quiet(start, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    process = start("replay pipe")
    with (tmp_path / "pipe").open("wb"):  # returns once the command has opened the other end
        os.killpg(process.pid, signal.SIGINT)
    assert ending(process) == (130, "", [])


def test_ctrl_c_is_the_way_to_stop_serving(start):
    process = start(COMMANDS[1])
    assert "Ctrl+C stops it" in process.stdout.readline()
    os.killpg(process.pid, signal.SIGINT)
    assert ending(process) == (0, "", [])


def test_no_command_relies_on_the_systems_text_encoding(start):
    strict = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "error::EncodingWarning"}
    for command in COMMANDS[0], *COMMANDS[2:]:
        assert ending(start(command, **strict))[0] == 0
