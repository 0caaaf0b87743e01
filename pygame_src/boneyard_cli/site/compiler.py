"""Bytecode for the page. Only Python 3.14 can write it, so a worker process does, with a cache."""

import base64
import contextlib
import hashlib
import json
import shutil
import subprocess
import sys
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from boneyard_cli.errors import CommandError
from boneyard_cli.site import cache, runtime

_WORKER = Path(__file__).with_name("worker.py")
_NODE_WORKER = _WORKER.with_suffix(".mjs")

Command = Sequence[str | Path]
Worker = subprocess.Popen[bytes]


class NoCompilerError(CommandError):
    def __init__(self) -> None:
        super().__init__("bytecode needs Python 3.14, or Node 18 or later, on PATH")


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
    """The machine's Python 3.14 if it has one, else Pyodide's own under Node, which is slower."""

    def __init__(self, pyodide: Path) -> None:
        self._pyodide = pyodide
        self._worker: Worker | None = None

    def compile(self, path: str, source: bytes) -> Compiled:
        reply = self._reply(path, {"path": path, "source": base64.b64encode(source).decode()})
        if "error" in reply:
            raise CommandError(reply["error"])
        scopes = {name: Scope(*parts) for name, parts in reply["scopes"].items()}
        return Compiled(base64.b64decode(reply["bytecode"]), scopes)

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with contextlib.suppress(OSError), worker:
                worker.kill()

    @cached_property
    def _toolchain(self) -> tuple[Command, bytes]:
        """The worker's command, and its version: patch releases write slightly different code."""
        # The bytecode depends on the worker, and on the flags in the two files that start it.
        makers = _WORKER, _NODE_WORKER, Path(__file__)
        script = hashlib.sha256(b"".join(map(Path.read_bytes, makers))).digest()
        python = sys.executable if sys.version_info[:2] == (3, 14) else shutil.which("python3.14")
        # Tracebacks keep their lines. Columns are of no use without the source.
        command: Command = [python or "", "-I", "-X", "no_debug_ranges", _WORKER]
        if python and (greeting := self._start(command)):
            return command, script + greeting
        if node := shutil.which("node"):  # slow to start, so it is started only on a cache miss
            command = [node, _NODE_WORKER, self._pyodide, json.dumps(runtime.LOCK_FILE)]
            return command, script + runtime.VERSION.encode()
        raise NoCompilerError

    def _start(self, command: Command) -> bytes:
        """Start a worker and return its greeting, or nothing if it cannot write our bytecode."""
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        with contextlib.suppress(OSError):
            self._worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere)
            greeting = _exchange(self._worker, b"")
            if greeting.startswith(runtime.BYTECODE_MAGIC.hex().encode()):
                return greeting
        self.close()
        return b""

    def _reply(self, subject: str, request: object) -> Any:
        _, version = self._toolchain
        line = json.dumps(request).encode()
        key = hashlib.sha256(b"\0".join([version, line])).hexdigest()
        try:
            return json.loads(zlib.decompress(cache.read(f"bytecode/{key}") or b""))
        except zlib.error:  # absent, or damaged
            reply = self._ask(subject, line)
            cache.write(f"bytecode/{key}", zlib.compress(reply, 1))
            return json.loads(reply)

    def _ask(self, subject: str, request: bytes) -> bytes:
        if not self._worker:
            self._start(self._toolchain[0])
        if not self._worker:
            raise NoCompilerError
        if reply := _exchange(self._worker, request + b"\n"):
            return reply
        self.close()  # so that `serve` starts another
        raise CommandError(f"the bytecode compiler stopped while compiling {subject}")


def _exchange(worker: Worker, request: bytes) -> bytes:
    """The worker's next line, or nothing if it has died."""
    with contextlib.suppress(OSError):
        if worker.stdin and worker.stdout:
            worker.stdin.write(request)
            worker.stdin.flush()
            line: bytes = worker.stdout.readline()
            return line if line.endswith(b"\n") else b""
    return b""
