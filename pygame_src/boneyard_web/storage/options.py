"""The device's options, as they are stored."""

from typing import Any

from boneyard_web.storage import schema as check
from boneyard_web.ui.names import MAX_NAME
from boneyard_web.ui.options import SPEEDS, THEMES, Options

KEY = "settings"
THEME = "theme"  # a bare word, for the loader to read before Python runs


def write_options(options: Options) -> str:
    fields = options._asdict().items()
    return check.write_document(**{k: sorted(v) if type(v) is frozenset else v for k, v in fields})


def read_options(text: str) -> tuple[Options, ValueError | None]:
    """The sound options, and what is wrong with the others."""
    try:
        stored = check.read_document(text)
    except ValueError as damage:
        return Options(), damage
    sound: dict[str, Any] = {}
    fault: ValueError | None = None
    for name in stored.keys() & Options._fields:
        try:
            sound[name] = _read_option(name, stored[name])
        except ValueError as damage:
            fault = damage
    return Options(**sound), fault


def read_name(value: Any) -> str:
    return check.text(value, "a name", MAX_NAME)


def _read_option(name: str, value: Any) -> object:
    what, usual = f"the setting '{name}'", getattr(Options(), name)
    if name == "player":
        return read_name(value)
    if name in ("speed", "theme"):
        return check.one_of(value, what, SPEEDS if name == "speed" else THEMES)
    if isinstance(usual, frozenset):
        return frozenset(check.each(value, what, lambda word: check.text(word, what, 100)))
    check.require(type(value) is type(usual), what)
    return value
