"""The two archives of Python that the page imports from: the library and the app.

The library has an archive of its own so that it stays cached from one release to the next.
"""

import io
import marshal
import re
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from boneyard_cli.errors import CommandError
from boneyard_cli.site.compiler import Compiler, Scope
from boneyard_cli.site.finder import Finder
from boneyard_cli.site.runtime import BYTECODE_MAGIC, Runtime

ENTRY = "boneyard_web.browser.main"
SHIMS = {
    "asyncio/__init__.py": "asyncio_index.py",
    "pyodide/_package_loader.py": "no_installer.py",
    "sitecustomize.py": "importer.py",
}

# What the runtime's C and JavaScript ask for by name, which no Python code shows.
_RUNTIME = Scope(
    imports=[
        *(f"encodings.{codec}" for codec in ("ascii", "latin_1", "unicode_escape", "utf_8")),
        *(f"_pyodide.{name}" for name in ("_future_helper", "docstring", "jsbind")),
        *(f"pyodide.{name}" for name in ("_package_loader", "code", "ffi")),
        *("_pylong", "copyreg", "numbers", "sitecustomize", "threading", "traceback", "warnings"),
        # And all of asyncio, since its shim imports by name too.
        *(f"asyncio.{name}" for name in ("graph", "runners", "taskgroups", "threads")),
        *(f"asyncio.{name}" for name in ("subprocess", "unix_events")),
    ],
    words=["format_exception", "print_exception"],
)
# Python needs these before it runs the importer.
FIRST = ("encodings/__init__", "encodings/aliases", "encodings/utf_8", "sitecustomize", "types")
# Built into the runtime, where a file of the same name would never be read.
_FROZEN = """
    _collections_abc _sitebuiltins abc codecs genericpath importlib/_bootstrap
    importlib/_bootstrap_external io ntpath os posixpath runpy site stat zipimport
"""


class Archives(NamedTuple):
    library: bytes
    app: bytes


def as_bytecode(runtime: Runtime, packages: Iterable[Path], compiler: Compiler) -> Archives:
    """Only what is needed. The library is found first, so that our code has no bearing on it."""
    own = _own_sources(packages)
    finder = Finder(_library_sources(runtime) | own, _built_in(runtime), compiler.compile)
    library = finder.follow(_RUNTIME)
    app = finder.follow(Scope([path.removesuffix(".py").replace("/", ".") for path in own], []))
    header = BYTECODE_MAGIC + bytes(12)  # the zeros say nothing of a source file
    first = {f"{stem}.pyc": header + library[f"{stem}.pyc"] for stem in FIRST}
    return _archives(first, library, app)


def as_source(runtime: Runtime, packages: Iterable[Path]) -> Archives:
    """Everything, since an older Python cannot even parse the library to see what it imports."""
    library = _library_sources(runtime)
    first = {f"{stem}.py": library[f"{stem}.py"] for stem in FIRST}
    return _archives(first, library, _own_sources(packages))


def _library_sources(runtime: Runtime) -> dict[str, bytes]:
    folder = Path(__file__).with_name("shims")
    shims = {path: (folder / name).read_bytes() for path, name in SHIMS.items()}
    return _unzip(runtime.files["python_stdlib.zip"]) | shims


@lru_cache(maxsize=1)
def _unzip(stdlib: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(stdlib)) as archive:
        names = {name for name in archive.namelist() if name.endswith(".py")}
        names -= {f"{module}.py" for module in _FROZEN.split()}
        return {name: archive.read(name) for name in names}


def _built_in(runtime: Runtime) -> set[str]:
    """The modules that the page has with no file."""
    in_c = re.findall(rb"PyInit_(\w+)", runtime.files["pyodide.asm.wasm"])
    others = "__main__ builtins js marshal pyodide_js sys"
    return {*map(bytes.decode, in_c), *_FROZEN.split(), *others.split()}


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


def _archives(
    first: Mapping[str, bytes], library: Mapping[str, bytes], app: Mapping[str, bytes]
) -> Archives:
    """Pyodide takes a zip for its library. The importer in it reads the rest, which is quicker."""
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, content in {**first, "library": _marshal(library)}.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or Windows would build other bytes
            archive.writestr(entry, content)
    return Archives(_deflate(zipped.getvalue()), _deflate(_marshal(app)))


def _marshal(files: Mapping[str, bytes]) -> bytes:
    """Later versions of the format would give other bytes under another Python."""
    return marshal.dumps(dict(sorted(files.items())), 2)


@lru_cache(maxsize=4)
def _deflate(plain: bytes) -> bytes:
    """Not gzip, which some hosts label with Content-Encoding, so that other bytes would arrive."""
    return zlib.compress(plain, 9)
