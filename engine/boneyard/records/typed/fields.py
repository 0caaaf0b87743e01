"""From a file as people save it to the keys of a record. What the values mean is not known here."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RecordError
from boneyard.records.decoding import decode
from boneyard.records.formats import FIRST_KEYS
from boneyard.records.reader import MAX_BYTES, Entry
from boneyard.records.typed.spellings import plain

_KEY = re.compile(r"(?!(?:draw|pick|pass)\b)([a-z][a-z0-9_ -]{0,30}+)[\s\"'*]*+[:=][\s\"'*]*+")
# A wrapped line of moves, such as "stop 3:5@1", which would otherwise be taken for a key.
_STOP_AND_MORE = re.compile(r"stop\s++(?:\d|(?:draw|pick|pass|stop)\b)")
# What chat, lists and spreadsheets put round a line. Mail also puts ">" before it.
_WRAPPING = " \t`*•\"'“”‘’\x1a"
_COLOUR = re.compile(r"\x1b\[[0-9;]*+m")  # copied from a terminal
_DASHES = re.compile(r"[-=_~]{3,}+$|-\s(?!\s*+\d(?!\s*+[-/|:]|\d))")  # a ruled line, or a bullet


class Note(NamedTuple):
    """A line that the game does not depend on: a title, or part of a key that means nothing."""

    line: int
    key: str
    text: str


def read_fields(whole: str, keys: Sequence[str]) -> tuple[dict[str, Entry], list[Note]]:
    """A value keeps its line breaks, so that a fault in it can be placed."""
    starts: dict[str, int] = {}
    values: dict[str, list[str]] = {}
    notes = []
    current = ""
    for line, key, text in _entries(whole, keys):
        if key in starts:
            reason = phrase("line {line}: '{key}' was already given on line {first}")
            raise RecordError(reason.given(line=line, key=key, first=starts[key]))
        if key in keys:
            starts[key], values[key] = line, []
        current = key or current
        if current in keys:
            values[current].append(text)
        elif text:
            notes.append(Note(line, key, text))
    return {key: Entry(starts[key], "\n".join(values[key])) for key in starts}, notes


def glance_at(whole: str, keys: Sequence[str]) -> dict[str, Entry]:
    """The values, unchecked: enough to tell the format and the rules before the real reading."""
    values: dict[str, list[str]] = {}
    current = ""
    for _, key, text in _entries(whole, keys):
        values.setdefault(current := key or current, []).append(text)
    return {key: Entry(0, "\n".join(values[key])) for key in keys if key in values}


def text_of(source: str | bytes) -> str:
    if not isinstance(source, str | bytes | bytearray):
        reason = phrase("a record is text or bytes, not {type}", type=type(source).__name__)
        raise RecordError(reason)
    data = source[: MAX_BYTES + 1]
    if len(data.encode(errors="replace") if isinstance(data, str) else data) > MAX_BYTES:
        reason = phrase("a record is at most {size} KB, and this is longer")
        raise RecordError(reason.given(size=MAX_BYTES // 1024))
    return data if isinstance(data, str) else decode(data)


def _entries(text: str, keys: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """Each line's number, its key if it has one, and the rest of it."""
    # A trip through two programs can leave Windows line ends with a second CR.
    text = _COLOUR.sub("", plain(text)).replace("\r\r\n", "\n")
    if not text.strip():
        raise RecordError(phrase("the record is empty"))
    next_key = re.compile(rf"(?<=[\s,;])(?=(?:{'|'.join(keys)})\s*+[:=])")
    knows_stop = keys != FIRST_KEYS  # in the games of format 1, such a line is a note
    in_moves = False
    for number, raw in enumerate(text.splitlines(), start=1):
        line = _unwrap(raw.partition("#")[0])
        if knows_stop and in_moves and _STOP_AND_MORE.match(line):
            yield number, "", line
            continue
        # A one-line text box joins the lines that are pasted into it.
        for part in next_key.split(line) if _split_key(line)[0] in keys else [line]:
            key, rest = _split_key(part)
            in_moves = key == "moves" if key else in_moves
            yield number, key, rest


def _unwrap(line: str) -> str:
    if line.startswith('"'):
        line = line.rstrip(",;")  # a spreadsheet's empty cells
    line = line.lstrip(_WRAPPING + ">").rstrip(_WRAPPING)
    dashes = _DASHES.match(line)
    return line[dashes.end() :].lstrip(_WRAPPING) if dashes else line


def _split_key(line: str) -> tuple[str, str]:
    found = _KEY.match(line)
    return (found[1].strip(), line[found.end() :]) if found else ("", line)
