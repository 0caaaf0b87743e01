"""Files of an npm package: fetched once, checked by hash on every use, and cached."""

import hashlib
import http.client
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from boneyard_cli.errors import CommandError
from boneyard_cli.site import cache


@dataclass(frozen=True)
class Package:
    title: str
    name: str  # on npm
    version: str
    sha256: Mapping[str, str]  # of each file that is used
    cdn: str  # a folder that has the same files

    @property
    def stem(self) -> str:
        """What npm calls its archive, and the cache its folder."""
        return f"{self.name.removeprefix('@').replace('/', '-')}-{self.version}"

    def obtain(self) -> dict[str, bytes]:
        """The files from the cache; else from npm, or the CDN."""
        if files := self.cached():
            return files
        print(f"Fetching {self.title} {self.version}, once…", file=sys.stderr)
        files = self._download()
        for name, content in files.items():
            cache.write(f"{self.stem}/{name}", content)
        return files

    def cached(self) -> dict[str, bytes] | None:
        files = {name: cache.read(f"{self.stem}/{name}") or b"" for name in self.sha256}
        return None if self._first_wrong(files) else files

    def checked(self, files: dict[str, bytes], origin: str) -> dict[str, bytes]:
        if name := self._first_wrong(files):
            raise CommandError(
                f"{name} from {origin} has the wrong hash: "
                f"it is damaged, or not {self.title} {self.version}"
            )
        return files

    def _first_wrong(self, files: dict[str, bytes]) -> str | None:
        found = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
        return next((name for name in self.sha256 if found[name] != self.sha256[name]), None)

    def _download(self) -> dict[str, bytes]:
        causes = []
        for origin, fetch in (("npm", self._from_npm), (self.cdn, self._from_cdn)):
            try:
                return self.checked(fetch(), origin)
            except CommandError as error:
                causes.append(str(error))
        raise CommandError(f"{'; '.join(causes)}. With no network, use --pyodide DIR")

    def _from_npm(self) -> dict[str, bytes]:
        if not (npm := shutil.which("npm")):
            raise CommandError("npm is not on PATH")
        wanted = f"{self.name}@{self.version}"
        # With npm's own patience, a machine that is offline would wait for over a minute.
        command = [npm, "pack", wanted, "--loglevel=error", "--fetch-retries=0"]
        try:
            with tempfile.TemporaryDirectory() as scratch:
                subprocess.run(command, cwd=scratch, capture_output=True, check=True)
                with tarfile.open(Path(scratch, f"{self.stem}.tgz")) as tar:
                    members = {name: tar.extractfile(f"package/{name}") for name in self.sha256}
                    return {name: file.read() if file else b"" for name, file in members.items()}
        except subprocess.CalledProcessError as error:
            said = error.stderr.decode(errors="replace").strip().splitlines() or ["no reason given"]
            raise CommandError(f"npm could not fetch {self.title} ({said[0]})") from error
        except (OSError, EOFError, KeyError, tarfile.TarError, zlib.error) as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"npm gave no usable {self.title} ({cause})") from error

    def _from_cdn(self) -> dict[str, bytes]:
        files = {}
        for name in self.sha256:
            try:
                with urllib.request.urlopen(self.cdn + name, timeout=30) as reply:
                    files[name] = reply.read()
            except (OSError, http.client.HTTPException) as error:
                cause = getattr(error, "reason", error)
                raise CommandError(f"cannot download {self.cdn}{name} ({cause})") from error
        return files
