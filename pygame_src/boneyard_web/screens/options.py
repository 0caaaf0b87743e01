"""The Options menu."""

from functools import partial
from typing import TYPE_CHECKING

from boneyard_web.ui.markup import Click, Node, el
from boneyard_web.ui.options import SPEEDS, THEMES
from boneyard_web.ui.widgets import field, select

if TYPE_CHECKING:
    from boneyard_web.app.shell import App

_SWITCHES = {
    "sound": ("Sound", ""),
    "assist": ("Assist", "Marks what fits, and where"),
    "auto_draw": ("Draw automatically", "When nothing else can be done"),
    "sort": ("Sort my hand", ""),
}


def open_options(app: "App", changed: Click = lambda: None) -> None:
    def choose(name: str, value: object) -> None:
        app.saves.change_options(**{name: value})
        changed()

    def switch(name: str, label: str, note: str) -> Node:
        is_on = getattr(app.saves.options, name)
        box = el("input", type="checkbox", checked=is_on, change=lambda _: choose(name, not is_on))
        return el("label.switch", el("span", label, el("small", note) if note else None), box)

    def choice(name: str, values: list[str]) -> Node:
        options = [(value, value.capitalize()) for value in values]
        now = getattr(app.saves.options, name)
        return field(name.capitalize(), select(options, now, partial(choose, name)))

    def body() -> list[Node]:
        choices = el("div.row", choice("speed", list(SPEEDS)), choice("theme", list(THEMES)))
        return [*(switch(name, *words) for name, words in _SWITCHES.items()), choices]

    app.open_dialog("Options", body, "menu")
