"""Backups, and data that has been set aside."""

from boneyard_web.backup import writing
from boneyard_web.backup.format import MAX_BYTES, TOO_BIG
from boneyard_web.belongings import set_aside
from boneyard_web.database.aside import ASIDES, SetAside
from boneyard_web.database.pace import Pace
from boneyard_web.screens.context import Context
from boneyard_web.screens.history import restoring
from boneyard_web.screens.history.record_card import file_button
from boneyard_web.screens.working import Working
from boneyard_web.ui.markup import Node, Upload, el
from boneyard_web.ui.text import _, ngettext, say, with_markup
from boneyard_web.ui.widgets import button, icon

MOST_LISTED = 5


class BackupCard:
    def __init__(self, context: Context, working: Working) -> None:
        self._context, self._working = context, working
        self._set_aside: list[SetAside] = []

    def refresh(self) -> None:
        self._set_aside = self._context.saves.store.all(ASIDES)

    def backup(self) -> Node:
        context, working = self._context, self._working
        upload = Upload(
            MAX_BYTES,
            lambda data: restoring.offer(context, working, data),
            lambda: restoring.refuse(context, TOO_BIG),
        )
        download = button(
            [icon("download"), _("Back up")], lambda: working.start(_("Backing up…"), self._back_up)
        )
        about = _(
            "Games, scores and settings live only in this browser. One file holds them all, "
            "and restoring it adds to what is here."
        )
        trouble = context.saves.trouble
        return el(
            "section.card.backup",
            el("h2", _("Backup")),
            el("p.muted", about),
            el("p.error", trouble, " ", _("Back up before you close this page."))
            if trouble
            else None,
            el("div.buttons", file_button(_("Restore"), upload), download, key="buttons"),
            key="backup",
        )

    def set_aside(self) -> Node | None:
        if not (found := self._set_aside):
            return None
        line, items = _("{what}: {detail}."), []
        for aside in found[:MOST_LISTED]:
            what = el("b", say(set_aside.what_is(aside)))
            items.append(el("li", with_markup(line, what=what, detail=aside.cause[:200])))
        if more := found[MOST_LISTED:]:
            items.append(el("li", ngettext("And {count} more.", "And {count} more.", len(more))))
        return el(
            "section.card.aside",
            el("h2", _("Set aside")),
            el(
                "p",
                _("This is damaged, or from a newer release. It is kept exactly as it was found."),
            ),
            el("ul", items),
            el(
                "div.buttons",
                button(_("Discard"), self._ask_to_discard),
                button([icon("download"), _("Download")], self._download_aside, style="primary"),
            ),
            key="aside",
        )

    async def _back_up(self, pace: Pace) -> None:
        context = self._context
        files = await writing.write_backup(context.host, context.saves, pace)
        for number, file in enumerate(files, start=1):
            part = f"-{number}-of-{len(files)}" if files[1:] else ""
            file.download(self._working.file_name("backup", f"{part}.json"))
        if context.saves.store.is_unreadable:
            words = _(
                "The browser’s storage cannot be read, so the file may lack what was saved "
                "before. Keep any older backup too."
            )
            context.dialogs.tell(_("This backup may not be complete"), words)
        elif files[1:]:
            words = _("It is too large for one file. Keep them all, and restore each in turn.")
            context.dialogs.tell(_("This backup is in several files"), words)

    def _download_aside(self) -> None:
        host, rows = self._context.host, map(ASIDES.row_of, self._set_aside)
        file = writing.write_rows(host, self._context.saves.now(), rows)
        file.download(self._working.file_name("set-aside", ".json"))

    def _ask_to_discard(self) -> None:
        def discard() -> None:
            self._context.host.start(set_aside.discard_all(self._context.saves.store))

        warning = _("It will be gone for good, unless you have downloaded it.")
        self._context.dialogs.ask(_("Discard what was set aside?"), warning, _("Discard"), discard)
