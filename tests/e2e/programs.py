"""A server that a test runs on loopback, and may stop and start again on the same port."""

import socket
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]


class Program:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.folder, self._process = folder, None

    def run(self, command):
        self.stop()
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

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
