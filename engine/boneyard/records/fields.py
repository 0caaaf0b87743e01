"""From a file as people save it to the keys of a record. What the values mean is not known here."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from boneyard.core.notation import plain
from boneyard.core.refusals import RecordError

MAX_BYTES = 64 * 1024
KEYS = ("format", "game", "rules", "blocked", "players", "leader", "deal", "moves")

_KEY = re.compile(r"(?!(?:draw|pick|pass)\b)([a-z][a-z0-9_ -]{0,30}+)[\s\"'*]*+[:=][\s\"'*]*+")
_NEXT_KEY = re.compile(rf"(?<=[\s,;])(?=(?:{'|'.join(KEYS)})\s*+[:=])")
# What chat, lists and spreadsheets put round a line. Mail also puts ">" before it.
_WRAPPING = " \t`*•\"'“”‘’\0\x1a"
_COLOUR = re.compile(r"\x1b\[[0-9;]*+m")  # copied from a terminal
_DASHES = re.compile(r"[-=_~]{3,}+$|-\s(?!\s*+\d(?!\s*+[-/|:]|\d))")  # a ruled line, or a bullet


class Field(NamedTuple):
    line: int
    text: str  # keeps its line breaks, so that a fault can be placed

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", 0, offset)


class Note(NamedTuple):
    """A line that the game does not depend on: a title, or part of a key that is not in KEYS."""

    line: int
    key: str
    text: str


def read_fields(source: str | bytes) -> tuple[dict[str, Field], list[Note]]:
    starts: dict[str, int] = {}
    values: dict[str, list[str]] = {}
    notes = []
    current = ""
    for line, key, text in _entries(decode(source)):
        if key in starts:
            raise RecordError(f"line {line}: '{key}' was already given on line {starts[key]}")
        if key in KEYS:
            starts[key], values[key] = line, []
        current = key or current
        if current in KEYS:
            values[current].append(text)
        elif text:
            notes.append(Note(line, key, text))
    return {key: Field(starts[key], "\n".join(values[key])) for key in starts}, notes


def decode(source: str | bytes) -> str:
    if not isinstance(source, str | bytes | bytearray):
        raise RecordError(f"a record is text or bytes, not {type(source).__name__}")
    data = source[: MAX_BYTES + 1]
    if len(data.encode(errors="replace") if isinstance(data, str) else data) > MAX_BYTES:
        raise RecordError(f"a record is at most {MAX_BYTES // 1024} KB, and this is longer")
    if isinstance(data, str):
        return data
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b":\0" in data or b"\0:" in data:  # UTF-16 without its mark
        big_endian = data[::2].count(0) > data[1::2].count(0)
        return data.decode("utf-16-be" if big_endian else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        marked = data.startswith(codecs.BOM_UTF8)
        return data.decode("utf-8" if marked else "cp1252", errors="replace")


def _entries(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line's number, its key if it has one, and the rest of it."""
    # A trip through two programs can leave Windows line ends with a second CR.
    text = _COLOUR.sub("", plain(text)).replace("\r\r\n", "\n")
    if not text.strip():
        raise RecordError("the record is empty")
    for number, raw in enumerate(text.splitlines(), start=1):
        line = _unwrap(raw.partition("#")[0])
        # A one-line text box joins the lines that are pasted into it.
        for part in _NEXT_KEY.split(line) if _split_key(line)[0] in KEYS else [line]:
            yield number, *_split_key(part)


def _unwrap(line: str) -> str:
    if line.startswith('"'):
        line = line.rstrip(",;")  # a spreadsheet's empty cells
    line = line.lstrip(_WRAPPING + ">").rstrip(_WRAPPING)
    dashes = _DASHES.match(line)
    return line[dashes.end() :].lstrip(_WRAPPING) if dashes else line


def _split_key(line: str) -> tuple[str, str]:
    found = _KEY.match(line)
    return (found[1].strip(), line[found.end() :]) if found else ("", line)
