"""Bytecode for the page. Only Python 3.14 can write it, so a worker process does, with a cache."""

import base64
import contextlib
import hashlib
import json
import shutil
import subprocess
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from boneyard_cli.errors import CommandError
from boneyard_cli.site import cache, runtime

_WORKER = Path(__file__).with_name("worker.py")


class NoCompilerError(CommandError):
    """Neither Python 3.14 nor Node is at hand."""


@dataclass(frozen=True)
class Scope:
    """A function, or a module's top level: what it imports, and the names that it mentions."""

    imports: list[str]
    words: list[str]


@dataclass(frozen=True)
class Compiled:
    bytecode: bytes
    scopes: dict[str, Scope]  # by the function's name; the top level is ""


class Compiler:
    def __init__(self, pyodide: Path) -> None:
        self._pyodide = pyodide
        self._version = _WORKER.read_bytes() + runtime.BYTECODE_MAGIC
        self._cleanup = contextlib.ExitStack()

    def compile(self, path: str, source: bytes) -> Compiled:
        key = hashlib.sha256(b"\0".join([self._version, path.encode(), source])).hexdigest()
        try:
            reply = json.loads(zlib.decompress(cache.read(f"bytecode/{key}") or b""))
        except zlib.error:  # absent, or damaged
            line = self._ask(path, source)
            cache.write(f"bytecode/{key}", zlib.compress(line, 1))
            reply = json.loads(line)
        if "error" in reply:
            raise CommandError(reply["error"])
        scopes = {name: Scope(*parts) for name, parts in reply["scopes"].items()}
        return Compiled(base64.b64decode(reply["bytecode"]), scopes)

    def close(self) -> None:
        self._cleanup.close()

    def _ask(self, path: str, source: bytes) -> bytes:
        request = json.dumps({"path": path, "source": base64.b64encode(source).decode()})
        if reply := _exchange(self._worker, request.encode() + b"\n"):
            return reply
        del self._worker  # so that `serve` starts another
        raise CommandError(f"the bytecode compiler stopped while compiling {path}")

    @cached_property
    def _worker(self) -> subprocess.Popen[bytes]:
        for command in self._candidates():
            with contextlib.suppress(OSError):
                pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
                worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere)
                self._cleanup.callback(_dismiss, worker)
                if _exchange(worker, b"").strip() == runtime.BYTECODE_MAGIC.hex().encode():
                    return worker
        raise NoCompilerError("bytecode needs Python 3.14, or Node 18 or later, on PATH")

    def _candidates(self) -> Iterator[list[str | Path]]:
        python = sys.executable if sys.version_info[:2] == (3, 14) else shutil.which("python3.14")
        if python:
            yield [python, "-I", _WORKER]
        if node := shutil.which("node"):
            print("Compiling with Pyodide under Node…", file=sys.stderr)
            yield [node, _WORKER.with_suffix(".mjs"), self._pyodide, json.dumps(runtime.LOCK_FILE)]


def _exchange(worker: subprocess.Popen[bytes], request: bytes) -> bytes:
    """The worker's next line, or nothing if it has died."""
    with contextlib.suppress(OSError):
        if worker.stdin and worker.stdout:
            worker.stdin.write(request)
            worker.stdin.flush()
            line: bytes = worker.stdout.readline()
            return line if line.endswith(b"\n") else b""
    return b""


def _dismiss(worker: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError), worker:
        worker.kill()
