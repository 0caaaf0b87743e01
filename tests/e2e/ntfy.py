"""A real ntfy on loopback, set up as the manual tells the sysop to."""

import http.client
import re
import socket
import subprocess
import time
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs" / "messages.md").read_text(encoding="utf-8")


class Ntfy:
    def __init__(self, program, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.topic = f"http://127.0.0.1:{self.port}/boneyard"
        self.cache = folder / "cache.db"
        self._program, self._folder, self._process = program, folder, None
        options = re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]
        assert '"127.0.0.1:2586"' in options
        self._options = options.replace("2586", str(self.port))
        self._options = self._options.replace("/var/lib/ntfy", folder.as_posix())

    def start(self, change=lambda options: options):
        self.stop()
        file, log = self._folder / "server.yml", self._folder / "log"
        file.write_text(change(self._options))
        with log.open("w") as output:
            command = [self._program, "serve", "--config", file]
            self._process = subprocess.Popen(command, stdout=output, stderr=output)
        deadline = time.monotonic() + 30
        while not self._is_listening():
            assert self._process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, "ntfy did not start"
            time.sleep(0.02)

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()

    def post(self, body, topic="boneyard"):
        """As some other program would. Gives the status."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        try:
            connection.request("POST", f"/{topic}", body.encode())
            return connection.getresponse().status
        finally:
            connection.close()

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
