"""The device's options, as they are stored."""

from typing import Any

from boneyard_web.storage import schema as check
from boneyard_web.ui.names import MAX_NAME
from boneyard_web.ui.options import BONES, FELTS, SPEEDS, THEMES, TRIANGLES, Options

KEY = "settings"
APPEARANCE = "appearance"  # apart, since the first release rewrites `settings` without these
THEME = "theme"  # a bare word, for the loader to read before Python runs
LANGUAGE = "language"  # a bare tag, which web/language.js keeps

# The options that each key holds.
FIELDS = {
    KEY: ("player", "sound", "assist", "auto_draw", "sort", "speed", "theme", "learned"),
    APPEARANCE: ("felt", "bones", "triangles", "large_tiles"),
}
_CHOICES = {
    "speed": tuple(SPEEDS),
    "theme": THEMES,
    "felt": FELTS,
    "bones": BONES,
    "triangles": TRIANGLES,
}


def write_options(key: str, options: Options) -> str:
    fields = ((name, getattr(options, name)) for name in FIELDS[key])
    return check.write_document(**{k: sorted(v) if type(v) is frozenset else v for k, v in fields})


def read_options(key: str, text: str, others: Options) -> tuple[Options, ValueError | None]:
    """`others` with that key's valid options added, and what is wrong with the rest."""
    try:
        stored = check.read_document(text)
    except ValueError as damage:
        return others, damage
    valid: dict[str, Any] = {}
    fault: ValueError | None = None
    for name in filter(stored.__contains__, FIELDS[key]):
        try:
            valid[name] = _read_option(name, stored[name])
        except ValueError as damage:
            fault = damage
    return others._replace(**valid), fault


def read_name(value: Any) -> str:
    return check.text(value, "a name", MAX_NAME)


def _read_option(name: str, value: Any) -> object:
    what, usual = f"the setting '{name}'", getattr(Options(), name)
    if name == "player":
        return read_name(value)
    if name in _CHOICES:
        return check.one_of(value, what, _CHOICES[name])
    if isinstance(usual, frozenset):
        return frozenset(check.each(value, what, lambda word: check.text(word, what, 100)))
    check.require(type(value) is type(usual), what)
    return value
