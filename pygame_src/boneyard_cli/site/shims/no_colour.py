"""Stands in for _colorize, the terminal colours that the traceback module imports."""


class _Plain(str):
    """A theme in which every section and colour is the empty string."""

    def __getattr__(self, _name: str) -> "_Plain":
        return self


def can_colorize(**_: object) -> bool:
    return False


def get_theme(**_: object) -> _Plain:
    return _Plain()
