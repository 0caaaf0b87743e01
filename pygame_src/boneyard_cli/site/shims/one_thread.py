"""Stands in for threading. Pyodide's C asks it for `local`, and nothing asks for more."""

from _thread import _local

local = _local
