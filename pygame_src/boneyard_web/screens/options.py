"""The Options menu."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from boneyard.core.phrases import phrase
from boneyard_web.ports import Host
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.dialogs import Dialog, Dialogs
from boneyard_web.ui.markup import Click, Node, el
from boneyard_web.ui.text import _, catalogue
from boneyard_web.ui.widgets import field, halves, icon, select, switch

T = TypeVar("T")


def open_options(host: Host, saves: Saves, dialogs: Dialogs, changed: Click) -> None:
    def choose(name: str, value: object) -> None:
        saves.preferences.change(**{name: value})
        changed()

    def toggle(name: str, label: str, note: str = "") -> Node:
        is_on = getattr(saves.options, name)
        return switch(label, note, is_on, partial(choose, name, not is_on))

    def choice(name: str, label: str, values: Mapping[str, str]) -> Node:
        now = getattr(saves.options, name)
        return field(label, select(values.items(), now, partial(choose, name)))

    def samples(
        name: str, label: str, picture: Callable[[T], Node], values: Mapping[T, str]
    ) -> Node:
        def sample(value: T, caption: str) -> Node:
            radio = el(
                "input",
                type="radio",
                name=name,
                checked=value == getattr(saves.options, name),
                # Arrow keys click it too. The page is redrawn after a click, which undoes a change.
                click=partial(choose, name, value),
            )
            return el("label.sample", radio, picture(value), el("span", caption))

        row = el("div", (sample(value, caption) for value, caption in values.items()))
        return el("fieldset.samples", el("legend", label), row, key=name)

    def play() -> Node:
        speeds = {
            "slow": _("Slow"),
            "normal": _("Normal"),
            "fast": _("Fast"),
            "instant": _("Instant"),
        }
        themes = {"system": _("System"), "light": _("Light"), "dark": _("Dark")}
        return el(
            "div.switches",
            toggle("sound", _("Sound")),
            toggle("assist", _("Assist"), _("Marks what fits, and where")),
            toggle("auto_draw", _("Draw and pass for me"), _("When nothing else can be done")),
            toggle("sort", _("Sort my hand")),
            el("div.row", choice("speed", _("Speed"), speeds), choice("theme", _("Theme"), themes)),
        )

    def appearance() -> Node:
        bones = {"black": _("Black pips"), "coloured": _("Colours"), "numerals": _("Numerals")}
        felts = {"green": _("Green"), "blue": _("Blue"), "wine": _("Wine"), "slate": _("Slate")}
        return el(
            "div.appearance",
            samples("bones", _("Bones"), _bone, bones),
            samples(
                "triangles", _("Triangles"), _triangle, {"black": _("Black"), "ivory": _("Ivory")}
            ),
            samples("large_tiles", _("Tile size"), _size, {False: _("Normal"), True: _("Large")}),
            samples("felt", _("Felt"), _felt, felts),
        )

    dialogs.current = Dialog(
        phrase("Options"),
        lambda: [play(), appearance()],
        "menu.options",
        corner=partial(_languages, host),
    )


def _languages(host: Host) -> Node:
    now = catalogue.language.tag
    named = host.languages.items()
    choices = (el("option", name, value=tag, lang=tag, selected=tag == now) for tag, name in named)
    chooser = el("select", choices, aria_label=_("Language"), data_chooses_language=True)
    return el("label.languages", icon("globe"), chooser)


def _bone(style: str) -> Node:
    return _picture(el("span.bone.flat", halves((3, 5))), data_bones=style)


def _triangle(style: str) -> Node:
    corners = (el("i", data_number=number) for number in (1, 3, 5))
    return _picture(el("span.triangle", corners), data_triangles=style)


def _size(is_large: bool) -> Node:
    return _picture(el("span.bone.flat", halves((1, 2)), css={"w": "25px" if is_large else "17px"}))


def _felt(felt: str) -> Node:
    return _picture(data_felt=felt)


def _picture(*tiles: Node, **appearance: Any) -> Node:
    return el("span.picture", tiles, aria_hidden="true", **appearance)
