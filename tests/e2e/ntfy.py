"""A real ntfy on loopback, set up as the manual tells the sysop to."""

import http.client
import re

from tests.e2e.programs import ROOT, Program

MANUAL = (ROOT / "docs" / "messages.md").read_text(encoding="utf-8")


class Ntfy(Program):
    def __init__(self, program, folder, manual=MANUAL):
        super().__init__(folder)
        self.url = f"http://127.0.0.1:{self.port}"
        self.topic = f"{self.url}/boneyard"
        self.cache = folder / "cache.db"
        self._program = program
        options = re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1]
        assert '"127.0.0.1:2586"' in options
        self._options = options.replace("2586", str(self.port))
        self._options = self._options.replace("/var/lib/ntfy", folder.as_posix())

    def start(self, change=lambda options: options):
        file = self.folder / "server.yml"
        file.write_text(change(self._options))
        self.run([self._program, "serve", "--config", file])

    def post(self, body, topic="boneyard"):
        """As some other program would. Gives the status."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        try:
            connection.request("POST", f"/{topic}", body.encode())
            return connection.getresponse().status
        finally:
            connection.close()
