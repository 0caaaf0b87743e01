"""The pinned Pyodide runtime: fetched once, checked by hash on every use, and cached."""

import hashlib
import http.client
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
import zlib
from dataclasses import dataclass
from pathlib import Path

from boneyard_cli.errors import CommandError
from boneyard_cli.site import cache

# 314.0.8 lacks this release's guard against a crash on iOS 18.
VERSION = "314.0.7"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
SHA256 = {
    "pyodide.mjs": "6f1d60f7bf529beb300f0f47983c921d3982363640ba20af0e38efdddbc66109",
    "pyodide.asm.mjs": "f7cdc8ece80678ceb712f8e65ebe6d3a83203a180c399865f49612a051693635",
    "pyodide.asm.wasm": "cc36e3cab04fdfc9a63ff13eb52eae2b911bf46c025cc7b281f394bd3de1d5e6",
    "python_stdlib.zip": "fa1957e5777068fc4f7437f96d860ae2fbe9c19732ba06c84e004ec16dd7dd7a",
}
BYTECODE_MAGIC = b"+\x0e\r\n"  # Python 3.14's
# Stands in for Pyodide's list of packages, none of which is used.
LOCK_FILE = {"info": {"python": "3.14.2", "abi_version": "2026_0"}, "packages": {}}


@dataclass(frozen=True)
class Runtime:
    folder: Path
    files: dict[str, bytes]


def obtain(given: Path | None = None) -> Runtime:
    """The runtime in the given folder; else the cached one; else one from npm, or the CDN."""
    if given:
        return Runtime(given.absolute(), _checked(_read(given), str(given)))
    home = f"pyodide-{VERSION}"
    files = {name: cache.read(f"{home}/{name}") or b"" for name in SHA256}
    if _first_wrong(files):
        print(f"Fetching Pyodide {VERSION}, once…", file=sys.stderr)
        files = _download()
        for name, content in files.items():
            cache.write(f"{home}/{name}", content)
    return Runtime(cache.folder() / home, files)


def _download() -> dict[str, bytes]:
    causes = []
    for origin, fetch in (("npm", _from_npm), (CDN, _from_cdn)):
        try:
            return _checked(fetch(), origin)
        except CommandError as error:
            causes.append(str(error))
    raise CommandError(f"{'; '.join(causes)}. With no network, use --pyodide DIR")


def _first_wrong(files: dict[str, bytes]) -> str | None:
    return next((n for n in SHA256 if hashlib.sha256(files[n]).hexdigest() != SHA256[n]), None)


def _checked(files: dict[str, bytes], origin: str) -> dict[str, bytes]:
    if name := _first_wrong(files):
        raise CommandError(
            f"{name} from {origin} has the wrong hash: it is damaged, or not Pyodide {VERSION}"
        )
    return files


def _read(folder: Path) -> dict[str, bytes]:
    try:
        return {name: (folder / name).read_bytes() for name in SHA256}
    except OSError as error:
        raise CommandError(
            f"cannot read {error.filename}: {error.strerror}. "
            f"--pyodide needs a folder with the files of Pyodide {VERSION}"
        ) from error


def _from_npm() -> dict[str, bytes]:
    if not (npm := shutil.which("npm")):
        raise CommandError("npm is not on PATH")
    # With npm's own patience, a machine that is offline would wait for over a minute.
    command = [npm, "pack", f"pyodide@{VERSION}", "--loglevel=error", "--fetch-retries=0"]
    try:
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run(command, cwd=scratch, capture_output=True, check=True)
            with tarfile.open(Path(scratch, f"pyodide-{VERSION}.tgz")) as tar:
                members = {name: tar.extractfile(f"package/{name}") for name in SHA256}
                return {name: file.read() if file else b"" for name, file in members.items()}
    except subprocess.CalledProcessError as error:
        said = error.stderr.decode(errors="replace").strip().splitlines() or ["no reason given"]
        raise CommandError(f"npm could not fetch Pyodide ({said[0]})") from error
    except (OSError, EOFError, KeyError, tarfile.TarError, zlib.error) as error:
        cause = str(error).partition("\n")[0]
        raise CommandError(f"npm gave no usable Pyodide ({cause})") from error


def _from_cdn() -> dict[str, bytes]:
    files = {}
    for name in SHA256:
        try:
            with urllib.request.urlopen(CDN + name, timeout=30) as reply:
                files[name] = reply.read()
        except (OSError, http.client.HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise CommandError(f"cannot download {CDN}{name} ({cause})") from error
    return files
