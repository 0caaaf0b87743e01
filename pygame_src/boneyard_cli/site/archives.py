"""The two archives of Python that the page unpacks: the library and the app.

The library has an archive of its own so that it stays cached from one release to the next.
"""

import io
import marshal
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from boneyard_cli.errors import CommandError
from boneyard_cli.site.compiler import Compiler, Scope
from boneyard_cli.site.finder import Finder

ENTRY = "boneyard_web.browser.main"
PRECOMPILED = "precompiled.marshal"

# What the runtime's C and JavaScript ask for by name, which no Python code shows.
_CODECS = """
    ascii cp1252 latin_1 unicode_escape utf_8 utf_8_sig
    utf_16 utf_16_be utf_16_le utf_32 utf_32_be utf_32_le
"""
_RUNTIME = Scope(
    imports=[
        *(f"encodings.{codec}" for codec in _CODECS.split()),
        *(f"_pyodide.{name}" for name in ("_future_helper", "docstring", "jsbind")),
        *(f"pyodide.{name}" for name in ("_package_loader", "code", "ffi")),
        *("asyncio", "copyreg", "threading", "traceback", "warnings"),
    ],
    words=["format_exception", "print_exception"],
)
# Built into the runtime, where a file of the same name would never be read.
_FROZEN = """
    _collections_abc _sitebuiltins abc codecs genericpath importlib/_bootstrap
    importlib/_bootstrap_external io ntpath os posixpath runpy site stat zipimport
"""
SHIMS = {
    "_ast_unparse.py": "unused.py",  # by annotationlib, to write out an annotation
    "_colorize.py": "no_colour.py",
    "_pydatetime.py": "unused.py",  # by datetime, which has the same in C
    "asyncio/__init__.py": "promises.py",
    "difflib.py": "unused.py",  # by traceback, to guess at a misspelt keyword
    "hashlib.py": "sha256_only.py",
    "ipaddress.py": "unused.py",  # by urllib.parse
    "locale.py": "unused.py",  # by gettext
    "pyodide/_package_loader.py": "no_setup.py",
    "pyodide/webloop.py": "no_setup.py",
    "threading.py": "one_thread.py",
    "tracemalloc.py": "unused.py",  # by warnings
}


class Archives(NamedTuple):
    library: bytes
    app: bytes


def as_bytecode(stdlib: bytes, packages: Iterable[Path], compiler: Compiler) -> Archives:
    """Only what is needed. The library is found first, so that our code has no bearing on it."""
    library, own = _sources(stdlib, packages)
    finder = Finder(library | own, compiler.compile)
    runtime, app = finder.follow(_RUNTIME), finder.follow(Scope([ENTRY], []))
    defining = {path: code for path, code in app.items() if _defines_classes(path)}
    app[PRECOMPILED] = compiler.precompile(defining)
    return Archives(_pack(runtime), _pack(app))


def as_source(stdlib: bytes, packages: Iterable[Path]) -> Archives:
    """Everything, since an older Python cannot even parse the library to see what it imports."""
    library, own = _sources(stdlib, packages)
    return Archives(_pack(library), _pack(own | {PRECOMPILED: marshal.dumps({})}))


def _defines_classes(path: str) -> bool:
    """Our modules that need no browser, and the page's own `dataclasses`."""
    return path.startswith(("boneyard", "dataclasses")) and not path.startswith(
        "boneyard_web/browser/"
    )


def _sources(stdlib: bytes, packages: Iterable[Path]) -> tuple[dict[str, bytes], dict[str, bytes]]:
    folder = Path(__file__).with_name("shims")
    shims = {path: (folder / name).read_bytes() for path, name in SHIMS.items()}
    return _library_sources(stdlib) | shims, _own_sources(packages)


@lru_cache(maxsize=1)
def _library_sources(stdlib: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(stdlib)) as archive:
        names = {name for name in archive.namelist() if name.endswith(".py")}
        names -= {f"{module}.py" for module in _FROZEN.split()}
        return {name: archive.read(name) for name in names}


def _own_sources(packages: Iterable[Path]) -> dict[str, bytes]:
    sources = {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for package in packages
        for path in package.rglob("*.py")
        if path.stem.isidentifier()  # not an editor's lock file
    }
    if (entry := ENTRY.replace(".", "/") + ".py") not in sources:
        raise CommandError(f"{entry} is missing")
    return sources


def _pack(files: Mapping[str, bytes]) -> bytes:
    """A tar, compressed as one: smaller than a zip, and the browser can inflate it by itself."""
    plain = io.BytesIO()
    with tarfile.open(fileobj=plain, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name, content in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return _deflate(plain.getvalue())


@lru_cache(maxsize=4)
def _deflate(plain: bytes) -> bytes:
    """Not gzip, which some hosts label with Content-Encoding, so that other bytes would arrive."""
    return zlib.compress(plain, 9)
