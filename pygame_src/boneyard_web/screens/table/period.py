"""The look of its own period, which each classic may wear at the table."""

from typing import NamedTuple

from boneyard.core.phrases import Phrase, phrase
from boneyard_web.screens.table.commands import Do
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.options import DOOR, WINDOW
from boneyard_web.ui.text import _, say


class _Period(NamedTuple):
    name: str
    option: str
    label: Phrase
    note: Phrase
    tile: tuple[int, ...]  # in its picture


_PERIODS = {
    "dominoes": _Period(DOOR, "door_look", phrase("1996 look"), phrase("Bulletin board"), (3, 5)),
    "deltas": _Period(WINDOW, "window_look", phrase("1995 look"), phrase("Desktop program"), ()),
}


def in_force(state: TableState) -> str:
    period = _period_of(state)
    return period.name if period and _is_on(state, period) and not _what_wins(state) else ""


def switched(state: TableState) -> dict[str, bool]:
    """The change to the options."""
    period = _period_of(state)
    return {period.option: not _is_on(state, period)} if period else {}


def look_switch(state: TableState) -> Node | None:
    if not (period := _period_of(state)):
        return None
    return el(
        "label.switch.period",
        el(
            "span.picture",
            state.look.face(period.tile),
            data_period=period.name,
            aria_hidden="true",
        ),
        el("span", say(period.label), el("small", _what_wins(state) or say(period.note))),
        el("input", type="checkbox", checked=_is_on(state, period), click=Do.SWITCH_LOOK),
    )


def _period_of(state: TableState) -> _Period | None:
    rules = state.view.rules
    return _PERIODS[rules.game] if rules.is_classic else None


def _is_on(state: TableState, period: _Period) -> bool:
    return bool(getattr(state.options, period.option))


def _what_wins(state: TableState) -> str:
    """A way of seeing that the player needs comes before one that they like."""
    if state.options.easy_to_see:
        return _("Not with Easy to see")
    return _("Not with forced colours") if state.device.has_forced_colours else ""
