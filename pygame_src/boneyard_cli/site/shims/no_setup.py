"""Stands in for Pyodide's event loop and its package installer, leaving what its start-up calls."""


class _Folder:
    """Not a str, which would reach JavaScript with no __str__ for it to call."""

    def __str__(self) -> str:
        return "/usr/lib"


SITE_PACKAGES = DSO_DIR = _Folder()


def init_loaded_packages() -> None:
    """The page installs none."""


def _initialize_event_loop() -> None:
    """The page runs on the browser's own timers."""
