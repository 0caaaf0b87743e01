"""The pinned JavaScript libraries, which the page imports only at a table with friends."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from boneyard_cli.site.pinned import Package

CDN = "https://cdn.jsdelivr.net/npm/"


@dataclass(frozen=True)
class Library:
    """One ES module, with no imports."""

    name: str  # for the page's `importLibrary`
    purpose: str
    npm_name: str
    version: str
    module: str
    sha256: str

    @property
    def file_name(self) -> str:
        return f"{self.name}.js"

    @property
    def package(self) -> Package:
        cdn = f"{CDN}{self.npm_name}@{self.version}/"
        return Package(self.npm_name, self.npm_name, self.version, {self.module: self.sha256}, cdn)


# Not its smaller "nano" module, whose codes all begin with a character set that some readers show.
QR = Library(
    name="qr",
    purpose="QR codes",
    npm_name="lean-qr",
    version="2.7.4",
    module="index.mjs",
    sha256="0ce41cd6f92cc23cf057a1df7e1b3876767d678665dd65af4e1d22b4fad967dc",
)
SECP256K1 = Library(
    name="secp256k1",
    purpose="tables with friends",
    npm_name="@noble/secp256k1",
    version="3.2.0",
    module="index.js",
    sha256="ba5aadb469e9208f2da1c9878ab6bb93d2c894f84e6c7ebf9dbf9462741b9fb7",
)


def obtain(wanted: Iterable[Library], given: Path | None = None) -> dict[Library, bytes]:
    """With a folder given nothing is downloaded, and so some may be left out, with a warning."""
    if not given:
        return {library: library.package.obtain()[library.module] for library in wanted}
    found = {library: _at_hand(library, given) for library in wanted}
    if missing := [library for library, content in found.items() if not content]:
        print(
            f"warning: this site will lack {' and '.join(each.purpose for each in missing)}: "
            f"there is no {' or '.join(each.file_name for each in missing)} "
            "in the --pyodide folder or the cache",
            file=sys.stderr,
        )
    return {library: content for library, content in found.items() if content}


def _at_hand(library: Library, folder: Path) -> bytes | None:
    path = folder / library.file_name
    if path.exists():
        files = library.package.checked({library.module: path.read_bytes()}, str(path))
        return files[library.module]
    return (library.package.cached() or {}).get(library.module)
