"""Small parts that many screens share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from boneyard_web.ui.markup import Child, Click, Node, el
from boneyard_web.ui.names import tidy


def icon(name: str) -> Node:
    """One of the symbols in web/icons.html."""
    return el("svg.icon", el("use", href=f"#icon-{name}"), aria_hidden="true")


def button(label: Child, click: Click, *, style: str = "", **attributes: Any) -> Node:
    """`style` is "primary", "danger" or "quiet"."""
    return el(f"button{style and '.'}{style}", label, click=click, type="button", **attributes)


def icon_button(name: str, label: str, click: Click, **attributes: Any) -> Node:
    return button(icon(name), click, style="round", aria_label=label, title=label, **attributes)


def home_link() -> Node:
    return el("a.button.round", icon("back"), href="#", aria_label="Home", title="Home")


def person(name: str) -> Node:
    """A name in any script, kept from turning round the text beside it."""
    return el("bdi", tidy(name))


def field(label: Child, control: Node) -> Node:
    return el("label.field", el("span", label), control)


def select(
    options: Iterable[tuple[str, str]], value: str, change: Callable[[str], object], **more: Any
) -> Node:
    """Options are (value, label)."""
    choices = (el("option", label, value=option) for option, label in options)
    return el("select", choices, value=value, change=change, **more)


def page(title: str, *content: Child) -> Node:
    """A screen to read: a heading with the way home, and a column that scrolls."""
    heading = el("h1", title, tabindex=-1, data_rest=True)
    column = el("div.scroll", el("div.column", *content), tabindex=0)
    return el("main.page", el("header", home_link(), heading), column, key=title)


def face(tile: Sequence[int], **attributes: Any) -> Node:
    """A picture of a tile. It needs a name from the element around it."""
    if len(tile) == 2:
        return el("span.bone", (el("i", data_pips=n) for n in tile), **attributes)
    return el("span.triangle", (el("i", data_number=n) for n in tile), **attributes)


def unread_badge(unread: int) -> Node | None:
    return el("span.badge", str(unread), el("span.hidden", " unread")) if unread else None


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def number(points: int) -> str:
    return signed(points).removeprefix("+")


def count(many: int, noun: str) -> str:
    return f"{many} {noun}{'' if many == 1 else 's'}"


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."
