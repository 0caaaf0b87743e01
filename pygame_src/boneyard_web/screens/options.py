"""The Options menu."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from boneyard.core.phrases import phrase
from boneyard_web.ports import Host
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.announcer import Announcer
from boneyard_web.ui.dialogs import Dialog, Dialogs
from boneyard_web.ui.markup import Click, Node, el
from boneyard_web.ui.options import AUTO_DRAW
from boneyard_web.ui.text import _, catalogue
from boneyard_web.ui.widgets import field, halves, icon, select, switch


def easy_switch(saves: Saves, note: str = "") -> Node:
    is_on = saves.options.easy_to_see
    toggle = partial(saves.preferences.change, easy_to_see=not is_on)
    return switch(_("Easy to see"), note, is_on, toggle)


def open_options(
    host: Host, saves: Saves, dialogs: Dialogs, announcer: Announcer, changed: Click
) -> None:
    def choose(name: str, value: object) -> None:
        saves.preferences.change(**{name: value})
        if name == "auto_draw":
            saves.preferences.learn(AUTO_DRAW)
        elif name == "speaks" and value:
            announcer.announce(_("Each move will be said aloud."))
        elif name == "speaks":
            announcer.hush()
        changed()

    def toggle(name: str, label: str, note: str = "") -> Node:
        is_on = getattr(saves.options, name)
        return switch(label, note, is_on, partial(choose, name, not is_on))

    def choice(name: str, label: str, values: Mapping[str, str]) -> Node:
        now = getattr(saves.options, name)
        return field(label, select(values.items(), now, partial(choose, name)))

    def samples(
        name: str, label: str, picture: Callable[[str], Node], values: Mapping[str, str]
    ) -> Node:
        def sample(value: str, caption: str) -> Node:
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

    def senses() -> Node:
        speeds = {
            "slow": _("Slow"),
            "normal": _("Normal"),
            "fast": _("Fast"),
            "instant": _("Instant"),
        }
        themes = {"system": _("System"), "light": _("Light"), "dark": _("Dark")}
        voices = {
            "none": _("No voice for this language here"),
            "online": _("By your browser’s online voice"),
        }
        return el(
            "div.switches",
            easy_switch(saves, _("Large, clear and unhurried")),
            toggle("speaks", _("Say each move"), voices.get(host.voice.speech, "")),
            toggle("sound", _("Sound")),
            el("div.row", choice("speed", _("Speed"), speeds), choice("theme", _("Theme"), themes)),
        )

    def helps() -> Node:
        return el(
            "div.switches",
            toggle("assist", _("Assist"), _("Marks what fits, and where")),
            toggle("previews", _("Preview scores"), _("What a play would earn")),
            toggle("auto_draw", _("Draw and pass for me"), _("When nothing else can be done")),
            toggle("sort", _("Sort my hand")),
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
            samples("felt", _("Felt"), _felt, felts),
        )

    dialogs.current = Dialog(
        phrase("Options"),
        lambda: [senses(), helps(), appearance()],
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


def _felt(felt: str) -> Node:
    return _picture(data_felt=felt)


def _picture(*tiles: Node, **appearance: Any) -> Node:
    return el("span.picture", tiles, aria_hidden="true", **appearance)
