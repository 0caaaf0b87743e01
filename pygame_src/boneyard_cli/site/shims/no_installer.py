"""Stands in for Pyodide's package installer, and has only what its start-up asks for."""


class _Folder:
    """Not a str, which would reach JavaScript with no __str__ for it to call."""

    def __str__(self) -> str:
        return "/usr/lib"


SITE_PACKAGES = DSO_DIR = _Folder()


def init_loaded_packages() -> None:
    """The page installs none."""
