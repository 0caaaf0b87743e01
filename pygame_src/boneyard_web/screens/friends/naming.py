"""The name that a player gives at a table."""

from collections.abc import Callable

from boneyard_web.friends import deeds, joining
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.ports import Cancel
from boneyard_web.screens.context import Context
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.names import MAX_NAME, tidy
from boneyard_web.ui.text import _
from boneyard_web.ui.widgets import field

_PAUSE_MS = 1500  # or every letter would be a message


class NameField:
    def __init__(self, context: Context, opened: OpenTable) -> None:
        self._context, self._opened = context, opened
        self._usual = joining.usual_name(context.saves)
        self._typed: str | None = None
        self._cancel: Cancel | None = None
        self.paused: Callable[[], object] = tuple

    @property
    def is_typing(self) -> bool:
        return self._cancel is not None

    @property
    def name(self) -> str:
        return tidy(self._shown)[:MAX_NAME]

    def render(self) -> Node:
        name = el(
            "input",
            value=self._shown,
            change=self._type,
            maxlength=MAX_NAME,
            placeholder=_("Optional"),
            autocomplete="nickname",
            dir="auto",
        )
        return field(_("Your name"), name)

    def settle(self) -> None:
        """Tell the table now."""
        if self._cancel:
            self._cancel()
        self._cancel = None
        place, name = self._opened.place, self.name
        if self._typed is not None and place and place.me and place.me.name != name:
            joining.remember_name(self._context.saves, name)
            self._opened.act(lambda table: deeds.rename(table, name))

    @property
    def _shown(self) -> str:
        me = self._opened.place.me if self._opened.place else None
        return self._typed if self._typed is not None else me.name if me else self._usual

    def _type(self, name: str) -> None:
        def pause() -> None:
            self.settle()
            self.paused()

        if self._cancel:
            self._cancel()
        self._typed, self._cancel = name, self._context.host.later(_PAUSE_MS, pause)
