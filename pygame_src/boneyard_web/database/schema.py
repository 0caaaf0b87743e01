"""Versioned JSON, read on the assumption that anything may have happened to it."""

import json
import re
from collections.abc import Callable, Container
from itertools import accumulate
from typing import Any, TypeVar

from boneyard_web.ui.names import MAX_NAME

FORMAT = 1
MAX_DEPTH = 16
LAST_TIME = 10**13 - 1  # in milliseconds since 1970

T = TypeVar("T")
Document = dict[str, Any]


class DamagedError(ValueError):
    """Data that no release could have written."""


class NewerError(ValueError):
    """Data that only a later release can read."""


_ENCODER = json.JSONEncoder(separators=(",", ":"))


def dump(value: object) -> str:
    return _ENCODER.encode(value)


def parse(source: str) -> Any:
    # The parser recurses, and a deep enough nest would overflow the page's stack.
    if source.count("[") + source.count("{") > MAX_DEPTH:
        brackets = re.sub(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[^"\[\]{}]+', "", source)
        depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
        if any(depth > MAX_DEPTH for depth in depths):
            raise DamagedError("it is nested too deeply")
    try:
        return json.loads(source)
    except json.JSONDecodeError as fault:
        place = f"line {fault.lineno}, column {fault.colno}"
        raise DamagedError(f"it is cut off or altered at {place}") from fault
    except ValueError as fault:
        raise DamagedError("it holds a number that is too long") from fault


def write_document(**fields: object) -> str:
    return dump({"format": FORMAT, **fields})


def read_document(source: str, newest: int = FORMAT) -> Document:
    document = mapping(parse(source), "it")
    check_format(document.pop("format", None), newest)
    return document


def check_format(version: object, newest: int = FORMAT) -> None:
    if (number := whole(version, "its format", 1, 10**9)) > newest:
        raise NewerError(f"it has format {number}, and this release reads up to {newest}")


def require(sound: bool, what: str) -> None:
    if not sound:
        raise DamagedError(f"{what} is missing or wrong")


def whole(value: Any, what: str, lowest: int = -(10**6), highest: int = 10**6) -> int:
    require(type(value) is int and lowest <= value <= highest, what)
    return int(value)


def moment(value: Any) -> int:
    return whole(value, "the time", 0, LAST_TIME)


def flag(value: Any, what: str) -> bool:
    require(type(value) is bool, what)
    return bool(value)


def text(value: Any, what: str, longest: int) -> str:
    require(type(value) is str and len(value) <= longest, what)
    return str(value)


def token(value: Any, what: str = "the id") -> str:
    """An id, a salt or a name of our own: safe in a key."""
    word = text(value, what, 64)
    require(word.isascii() and word.replace("-", "").replace("_", "").isalnum(), what)
    return word


def one_of(value: Any, what: str, choices: Container[str]) -> Any:
    require(type(value) is str and value in choices, what)
    return value


def mapping(value: Any, what: str) -> Document:
    if type(value) is not dict:
        raise DamagedError(f"{what} is not a set of named values")
    return value


def row(value: Any, what: str, length: int) -> list[Any]:
    """A list of exactly that length."""
    require(type(value) is list and len(value) == length, what)
    return list(value)


def each(value: Any, what: str, read: Callable[[Any], T], most: int = 10_000) -> tuple[T, ...]:
    require(type(value) is list and len(value) <= most, what)
    return tuple(map(read, value))


def read_name(value: Any) -> str:
    return text(value, "a name", MAX_NAME)
