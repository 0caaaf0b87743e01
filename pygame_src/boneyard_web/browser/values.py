"""Python's values as JavaScript's."""

from typing import Any

from js import Object
from pyodide.ffi import to_js


def js_object(**values: object) -> Any:
    return to_js(values, dict_converter=Object.fromEntries)
