"""What web/language.js has chosen, and the browser's formats for it."""

from functools import lru_cache

from js import JSON, window

from boneyard_web.ports import Language

_FIRST_GROUPED = 10_000


def offered() -> dict[str, str]:
    return {tag: each["name"] for tag, each in window.language.offered.to_py().items()}


def chosen() -> Language:
    tag, region = window.language.tag, locale()
    words = getattr(window.language.parts, f"{tag} game", None)

    @lru_cache(maxsize=1024)
    def number(value: float, **style: object) -> str:
        if not style and type(value) is int and 0 <= value < _FIRST_GROUPED:
            return str(value)  # as Intl would give, whose first use is slow
        # Counts within sentences are plain digits, which these must look like.
        options = {"numberingSystem": "latn", "useGrouping": "min2", **style}
        return str(window.Intl.NumberFormat.new(region, **options).format(value))

    return Language(tag, "{}" if words is None else JSON.stringify(words), number)


def locale() -> str:
    """The browser's own variety of it, if it has one: Mexico writes 1.5, and Spain 1,5."""
    return str(window.language.locale())
