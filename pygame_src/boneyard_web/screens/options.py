"""The Options menu."""

from collections.abc import Mapping
from functools import partial

from boneyard_web.storage.saves import Saves
from boneyard_web.ui.dialogs import Dialogs
from boneyard_web.ui.markup import Click, Node, el
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import field, select


def open_options(saves: Saves, dialogs: Dialogs, changed: Click) -> None:
    def choose(name: str, value: object) -> None:
        saves.change_options(**{name: value})
        changed()

    def switch(name: str, label: str, note: str = "") -> Node:
        is_on = getattr(saves.options, name)
        box = el(
            "input", type="checkbox", checked=is_on, change=lambda _on: choose(name, not is_on)
        )
        return el("label.switch", el("span", label, el("small", note) if note else None), box)

    def choice(name: str, label: str, values: Mapping[str, str]) -> Node:
        now = getattr(saves.options, name)
        return field(label, select(values.items(), now, partial(choose, name)))

    def body() -> list[Node]:
        speeds = {
            "slow": _("Slow"),
            "normal": _("Normal"),
            "fast": _("Fast"),
            "instant": _("Instant"),
        }
        themes = {"system": _("System"), "light": _("Light"), "dark": _("Dark")}
        return [
            switch("sound", _("Sound")),
            switch("assist", _("Assist"), _("Marks what fits, and where")),
            switch("auto_draw", _("Draw automatically"), _("When nothing else can be done")),
            switch("sort", _("Sort my hand")),
            el("div.row", choice("speed", _("Speed"), speeds), choice("theme", _("Theme"), themes)),
        ]

    dialogs.open(_("Options"), body, "menu")
