"""Screens describe the page as a tree of values. Text is only ever text: there is no HTML here."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import cache
from typing import Any, NamedTuple, TypeAlias

Click = Callable[[], object]
# A value that says what is to be done. The screen that is showing performs it.
Command = Enum | tuple[object, ...]
Handler = Click | Command


class Upload(NamedTuple):
    """A file input's handler. A file past the limit is never read: `too_big` is called."""

    limit: int
    read: Callable[[bytes], object]
    too_big: Click


class Node(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: tuple["Node | str", ...]
    key: str | None  # keeps an element, with its focus and animation, as its siblings change
    handlers: dict[str, Any]


Child: TypeAlias = Node | str | Iterable["Child"] | None
_SINGLE = Node, str
_EVENTS = "click", "change", "submit", "focus", "upload", "keys"


def el(
    selector: str,
    /,
    *children: Child,
    key: str | None = None,
    click: Handler | None = None,
    change: Callable[[str], object] | None = None,
    submit: Click | None = None,
    focus: Handler | None = None,
    upload: Upload | None = None,
    keys: Mapping[str, Handler] | None = None,
    css: Mapping[str, object] | None = None,
    **attributes: object,
) -> Node:
    """An element, named as in CSS: `el("p.note", "Hello", aria_live="polite")`.

    An attribute that is None or False is left off. `css` sets custom properties, and `keys` act
    while it has the focus.
    """
    # This is half the cost of rendering, so it does nothing for what was not given.
    tag, _, classes = selector.partition(".")
    written = {}
    for name, value in attributes.items():
        if value is not None and value is not False:
            written[_hyphenated(name)] = "" if value is True else str(value)
    if classes:
        written["class"] = classes.replace(".", " ")
    if css:
        written["style"] = ";".join([f"--{name}:{value}" for name, value in css.items()])
    given, handlers = (click, change, submit, focus, upload, keys), {}
    if given.count(None) < len(given):
        handlers = {e: each for e, each in zip(_EVENTS, given, strict=True) if each is not None}
    return Node(tag, written, tuple(flatten(children)) if children else (), key, handlers)


@cache
def _hyphenated(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")


def flatten(children: Iterable[Child]) -> list[Node | str]:
    flat: list[Node | str] = []
    for child in children:
        if isinstance(child, _SINGLE):
            flat.append(child)
        elif child is not None:
            flat += flatten(child)
    return flat


def aria(state: bool) -> str:
    return "true" if state else "false"
