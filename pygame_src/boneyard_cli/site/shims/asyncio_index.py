"""Stands in for asyncio/__init__.py, which imports every part of asyncio, sockets and all.

This has the same names from the same parts, but imports a part only once it is needed.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

# A name is looked for in each in turn, so those that a page has no use for come last.
_PARTS = """
    events futures tasks exceptions coroutines locks queues timeouts runners taskgroups threads
    graph protocols transports streams subprocess base_events unix_events
"""


def __getattr__(name: str) -> Any:
    if name == "DefaultEventLoopPolicy":  # for Pyodide's, which needs none of the one for Unix
        return import_module("asyncio.events")._BaseDefaultEventLoopPolicy  # noqa: SLF001
    if find_spec(f"asyncio.{name}"):
        return import_module(f"asyncio.{name}")
    for part in () if name.startswith("__") else _PARTS.split():
        if name in (module := import_module(f"asyncio.{part}")).__all__:
            return globals().setdefault(name, getattr(module, name))
    raise AttributeError(f"module 'asyncio' has no attribute {name!r}")
