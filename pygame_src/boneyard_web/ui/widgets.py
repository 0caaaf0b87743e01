"""Small parts that many screens share."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from boneyard_web.ui.markup import Child, Handler, Node, el
from boneyard_web.ui.names import short_name, shown
from boneyard_web.ui.text import _, figures, ngettext


def icon(name: str) -> Node:
    """One of the symbols in web/icons.html."""
    return el("svg.icon", el("use", href=f"#icon-{name}"), aria_hidden="true")


def button(label: Child, click: Handler, *, style: str = "", **attributes: Any) -> Node:
    """`style` is its classes, such as "primary" or "quiet", joined by dots."""
    return el(f"button{style and '.'}{style}", label, click=click, type="button", **attributes)


def icon_button(name: str, label: str, click: Handler, **attributes: Any) -> Node:
    return button(icon(name), click, style="round", aria_label=label, title=label, **attributes)


def back_link(route: str, label: str) -> Node:
    return el("a.button.round", icon("back"), href=f"#{route}", aria_label=label, title=label)


def home_link() -> Node:
    return back_link("", _("Home"))


def person(name: str) -> Node:
    """A name in any script, kept from turning round the text beside it."""
    return el("bdi", shown(name))


def name_tag(name: str, among: Iterable[str] = ()) -> Node:
    """On one line, and never cut: where it does not fit, the styles show a short form of it.

    `among` are the names at its table.
    """
    short = short_name(shown(name), tuple(map(shown, among)))
    return el("span.name", person(name), data_short=short)


def halves(numbers: Iterable[int]) -> list[Node]:
    """The content of a `.bone`. The styles draw the pips."""
    return [el("i", data_pips=pips) for pips in numbers]


def field(label: Child, control: Node) -> Node:
    return el("label.field", el("span", label), control)


def select(
    options: Iterable[tuple[str, str]], value: str, change: Callable[[str], object], **more: Any
) -> Node:
    """Options are (value, label)."""
    choices = (el("option", label, value=option) for option, label in options)
    return el("select", choices, value=value, change=change, **more)


def switch(label: str, note: str, is_on: bool, toggle: Callable[[], object]) -> Node:
    box = el("input", type="checkbox", checked=is_on, change=lambda _on: toggle())
    return el("label.switch", el("span", label, el("small", note) if note else None), box)


def disclosure(summary: Child, *content: Child, style: str = "disclosure") -> Node:
    """For what few players need. The browser keeps it open or shut."""
    return el(f"details.{style}", el("summary", summary), el("div", *content))


def page(title: str, *content: Child) -> Node:
    """A screen to read: a heading with the way home, and a column that scrolls."""
    heading = el("h1", title, tabindex=-1, data_rest=True)
    column = el("div.scroll", el("div.column", *content), tabindex=0)
    return el("main.page", el("header", home_link(), heading), column, key=title)


def scrolling_columns(table: Node, label: str) -> Node:
    """With very large text a table cannot fit, so it scrolls sideways, by keyboard too."""
    return el("div.columns", table, tabindex=0, role="group", aria_label=label)


def abridged(words: str, seen: str) -> list[Child]:
    """Only the part of `words` that is `seen` shows. Screen readers hear all of them."""
    before, _seen, after = words.partition(seen)
    hidden = [el("span.hidden", part) if part else None for part in (before, after)]
    return [hidden[0], seen, hidden[1]]


def unbroken(text: str) -> list[Child]:
    """No line ends within a tile's numbers."""
    pieces = re.split(r"(\d+(?:-\d+)+)", text)  # words and tiles, by turns
    return [el("span.number", piece) if n % 2 else piece or None for n, piece in enumerate(pieces)]


def unread_badge(unread: int) -> Node | None:
    words = ngettext("{count} unread", "{count} unread", unread)
    return el("span.badge", abridged(words, str(unread))) if unread else None


def messages_button(unread: int, click: Handler) -> Node:
    label = [icon("message"), el("span.hidden", _("Messages")), unread_badge(unread)]
    return button(label, click, style="round", title=_("Messages"))


def signed(points: int) -> str:
    return figures(points, signDisplay="exceptZero")


def number(points: int) -> str:
    return figures(points)


def percent(chance: float, *, with_sign: bool = False) -> str:
    return figures(chance, style="percent", signDisplay="exceptZero" if with_sign else "auto")


def banner(words: str, *answers: Child) -> Node:
    return el("div.banner", el("p", unbroken(words), role="alert"), el("div", answers), key=words)
