"""Imports the page's modules from memory. Python runs this as it starts, as `sitecustomize`.

So it can import only what is built into the runtime, or `archives.FIRST` lists.
"""

import gc
import marshal
import sys
from _frozen_importlib import ModuleSpec
from types import ModuleType

files: dict[str, bytes] = {}  # by path: bytecode, or source if the build had no compiler

# What asyncio and traceback import, but take nothing from as they start, except these constants.
_SELDOM_USED: dict[str, dict[str, object]] = {
    "_colorize": {},
    "codeop": {},
    "concurrent.futures": {
        name: name for name in ("FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED")
    },
    "logging": {"DEBUG": 10},
    "signal": {},
    "socket": {"AF_UNSPEC": 0, "AI_PASSIVE": 1},
    "subprocess": {"PIPE": -1},
}
_ASKED_BY_IMPORT = ("__class__", "__name__", "__path__", "__spec__")


def _run(module: ModuleType) -> None:
    path = str(module.__file__)
    if path.endswith(".pyc"):
        exec(marshal.loads(files[path]), vars(module))
    else:
        exec(compile(files[path], path, "exec"), vars(module))


class _Waiting(ModuleType):
    """A module that has been imported, and runs once something is taken from it."""

    def __getattribute__(self, name: str) -> object:
        if name in _ASKED_BY_IMPORT or name in _SELDOM_USED.get(str(self.__name__), ()):
            return super().__getattribute__(name)
        self.__class__ = ModuleType  # type: ignore[assignment]
        _run(self)
        return getattr(self, name)


class _Importer:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        for ending in (".pyc", "/__init__.pyc", ".py", "/__init__.py"):
            if stem + ending in files:
                path, is_package = stem + ending, "/" in ending
                spec = ModuleSpec(name, self, origin=path, is_package=is_package)  # type: ignore[arg-type]
                spec.has_location = True
                return spec
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        """An ordinary one."""

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if name.startswith("boneyard") or name in _SELDOM_USED:
            vars(module).update(_SELDOM_USED.get(name, {}))
            module.__class__ = _Waiting
        else:
            _run(module)


async def start(app: bytes, entry: str) -> None:
    """For web/loader.js, once it has the app's archive."""
    files.update(marshal.loads(app))
    await __import__(entry, fromlist=["start"]).start()
    gc.freeze()  # what is loaded stays, so a collection during play need not pause for it


if __name__ == "sitecustomize":
    files.update(marshal.loads(globals()["__loader__"].get_data("library")))
    sys.meta_path.insert(-1, _Importer())  # after what is built in, and before any folder
