"""A server that a test runs on loopback, and may stop and start again on the same port."""

import socket
import subprocess
import time
import weakref
from pathlib import Path

ROOT = Path(__file__).parents[2]


class Program:
    def __init__(self, folder):
        self.folder, self._process, self.port = folder, None, 0
        self._keep_port()

    def run(self, command):
        self.stop()
        self._release_port()
        log = self.folder / f"{self.port}.log"
        with log.open("w") as output:
            self._process = subprocess.Popen(command, stdout=output, stderr=output, cwd=ROOT)
        deadline = time.monotonic() + 30
        while not self._is_listening():
            assert self._process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, f"{command[0]} did not start"
            time.sleep(0.02)

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None
            self._keep_port()

    def _keep_port(self):
        """Or another server might be given it. Nothing listens, so a page is refused."""
        keeper = socket.socket()
        self._release_port = weakref.finalize(self, keeper.close)
        keeper.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        keeper.bind(("127.0.0.1", self.port))
        self.port = keeper.getsockname()[1]

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
