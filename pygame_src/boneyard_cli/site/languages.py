"""Reads the gettext catalogues of web/languages, and makes each into scripts for the page."""

import json
import re
from ast import literal_eval
from collections.abc import Iterator
from gettext import c2py
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from boneyard_cli.errors import CommandError

OWN_NAME = "the name of this language\x04English"
PARTS = ON_THE_PAGE, IN_THE_GAME = "page", "game"  # an entry's `#.` comments say where it is used

_STRING = r'"(?:[^"\\]|\\["\\nt])*"'
_LINE = re.compile(rf"(?:(msgctxt|msgid|msgid_plural|msgstr(?:\[\d\])?)\s*)?({_STRING})")
_TAG = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})*")


class Entry(NamedTuple):
    line: int
    key: str  # the English, after any context and a \x04, as gettext has it
    plural: str | None
    forms: list[str]
    notes: set[str]  # its flags, and the lines of its `#.` comments

    @property
    def is_translated(self) -> bool:
        return all(self.forms) and "fuzzy" not in self.notes


class Language(NamedTuple):
    tag: str
    name: str
    page: dict[str, Any]
    game: dict[str, Any]  # the key "" has the rule for plurals

    def script(self, part: str) -> bytes:
        words = json.dumps(getattr(self, part), ensure_ascii=False, separators=(",", ":"))
        # The byte-order mark makes browsers read it as UTF-8, whatever the server says.
        return f'language.parts["{self.tag} {part}"] = {words};\n'.encode("utf-8-sig")


def read_languages(folder: Path) -> list[Language]:
    return [read_language(path) for path in sorted(folder.glob("[!.]*.po"))]


def read_language(path: Path) -> Language:
    """What is not yet translated is left out, and shows in English."""
    try:
        tag = path.stem.replace("_", "-")
        if not _TAG.fullmatch(tag) or tag == "en":
            raise ValueError("its name must be a language's tag, such as fr.po or pt-BR.po")
        return _language(tag, list(entries_in(path.read_text(encoding="utf-8-sig"))))
    except ValueError as fault:
        raise CommandError(f"{path.name}: {fault}") from fault


def entries_in(text: str) -> Iterator[Entry]:
    fields: dict[str, str] = {}
    notes: set[str] = set()
    start, field = 0, ""
    for number, line in enumerate(map(str.strip, [*text.split("\n"), "#"]), start=1):
        if line.startswith(("#", "msgctxt", "msgid")) and field.startswith("msgstr"):
            yield _entry(start, fields, notes)
            fields, notes, field = {}, set(), ""
        if line.startswith("#~"):  # obsolete, with its flags
            notes = set()
        elif line.startswith(("#.", "#,")):
            notes.update(map(str.strip, line[2:].split(",")))
        elif line and not line.startswith("#"):
            found = _LINE.fullmatch(line)
            if not found or found[1] in fields or not (found[1] or field):
                raise ValueError(f'line {number}: expected the likes of msgstr "text"')
            start, field = start if fields else number, found[1] or field
            fields[field] = fields.get(field, "") + literal_eval(found[2])
    if fields:
        raise ValueError(f"line {start}: this entry has no msgstr")


def placeholders(text: str) -> set[str]:
    parts = Formatter().parse(text)
    return {f"{name}{how or ''}{spec}" for _, name, spec, how in parts if name is not None}


def _entry(line: int, fields: dict[str, str], notes: set[str]) -> Entry:
    if "msgid" not in fields:
        raise ValueError(f"line {line}: this entry has no msgid")
    key = "\x04".join(fields[name] for name in ("msgctxt", "msgid") if name in fields)
    forms = [text for name, text in sorted(fields.items()) if name.startswith("msgstr")]
    return Entry(line, key, fields.get("msgid_plural"), forms, notes)


def _language(tag: str, entries: list[Entry]) -> Language:
    header = next((entry.forms[0] for entry in entries if not entry.key), "")
    if not (plurals := re.search(r"nplurals=(\d);\s*plural=([^;\n]+)", header)):
        raise ValueError("its header has no Plural-Forms")
    count, rule = int(plurals[1]), plurals[2]
    if max(map(c2py(rule), range(200))) >= count:
        raise ValueError("its Plural-Forms asks for more forms than its nplurals")
    parts: dict[str, dict[str, Any]] = {ON_THE_PAGE: {}, IN_THE_GAME: {"": rule}}
    name = tag
    for entry in entries:
        if entry.key and entry.is_translated:
            _check(entry, count)
            for part in entry.notes & parts.keys() or [IN_THE_GAME]:
                if entry.forms != [entry.key]:
                    parts[part][entry.key] = entry.forms if entry.plural else entry.forms[0]
            name = entry.forms[0] if entry.key == OWN_NAME else name
    return Language(tag, name, **parts)


def _check(entry: Entry, count: int) -> None:
    """A wrong placeholder would stop a game. {name} may stand for {Name}, which is capitalised."""
    if len(entry.forms) != (count if entry.plural else 1):
        raise ValueError(f"line {entry.line}: this entry has the wrong number of forms")
    needed = placeholders(entry.plural or entry.key)
    allowed = [needed, {"name" if each == "Name" else each for each in needed}]
    for form in entry.forms:
        try:
            is_sound = placeholders(form) in allowed
        except ValueError:  # a lone brace
            is_sound = False
        if not is_sound:
            listed = " ".join(f"{{{each}}}" for each in sorted(needed)) or "none"
            raise ValueError(f"line {entry.line}: its placeholders must be the English's: {listed}")
