"""The pinned Pyodide runtime."""

from dataclasses import dataclass
from pathlib import Path

from boneyard_cli.errors import CommandError
from boneyard_cli.site import cache
from boneyard_cli.site.pinned import Package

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
    package = Package("Pyodide", "pyodide", VERSION, SHA256, CDN)
    if given:
        return Runtime(given.absolute(), package.checked(_read(given), str(given)))
    return Runtime(cache.folder() / package.stem, package.obtain())


def _read(folder: Path) -> dict[str, bytes]:
    try:
        return {name: (folder / name).read_bytes() for name in SHA256}
    except OSError as error:
        raise CommandError(
            f"cannot read {error.filename}: {error.strerror}. "
            f"--pyodide needs a folder with the files of Pyodide {VERSION}"
        ) from error
