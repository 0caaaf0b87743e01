"""Backups, and data that has been set aside."""

import time
from collections.abc import Iterator

from boneyard.core.phrases import Phrase, counted, listed, series
from boneyard_web.backup.file import (
    MAX_BYTES,
    TOO_BIG,
    BackupError,
    restore,
    write_backup,
)
from boneyard_web.backup.merge import Restored
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.context import Context
from boneyard_web.screens.history.record_card import file_button
from boneyard_web.storage.quarantine import Quarantined, discard_all, everything_quarantined
from boneyard_web.storage.store import QUARANTINE
from boneyard_web.ui.markup import Node, Upload, el
from boneyard_web.ui.names import GUEST, shown
from boneyard_web.ui.text import _, ngettext, say, sentence, with_markup
from boneyard_web.ui.widgets import button, icon

MOST_LISTED = 5


class BackupCard:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._quarantined: list[Quarantined] = []

    def refresh(self) -> None:
        saves = self._context.saves
        self._quarantined = (
            everything_quarantined(saves.store) if saves.store.has_quarantined else []
        )

    def backup(self) -> Node:
        upload = Upload(MAX_BYTES, self._restore, lambda: self._refuse(TOO_BIG))
        download = button([icon("download"), _("Back up")], lambda: self._download("backup"))
        about = _(
            "Games, scores and settings live only in this browser. One file holds them all, "
            "and restoring it adds to what is here."
        )
        trouble = self._context.saves.trouble
        return el(
            "section.card.backup",
            el("h2", _("Backup")),
            el("p.muted", about),
            el("p.error", trouble, " ", _("Back up before you close this page."))
            if trouble
            else None,
            el("div.buttons", file_button(_("Restore"), upload), download),
        )

    def quarantined(self) -> Node | None:
        if not (found := self._quarantined):
            return None
        line = _("{what}: {detail}.")
        items = [
            el("li", with_markup(line, what=el("b", say(a.what)), detail=a.cause[:200]))
            for a in found[:MOST_LISTED]
        ]
        if more := found[MOST_LISTED:]:
            items.append(el("li", ngettext("And {count} more.", "And {count} more.", len(more))))
        download = [icon("download"), _("Download")]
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
                button(download, lambda: self._download("set-aside", QUARANTINE), style="primary"),
            ),
        )

    def _download(self, name: str, kind: str = "") -> None:
        day = time.strftime("%Y-%m-%d", time.localtime(self._context.host.now()))
        self._context.host.download(
            f"boneyard-{name}-{day}.json", write_backup(self._context.saves, kind)
        )

    def _ask_to_discard(self) -> None:
        def discard() -> None:
            discard_all(self._context.saves.store)
            self._context.saves.refresh()

        warning = _("It will be gone for good, unless you have downloaded it.")
        self._context.dialogs.ask(_("Discard what was set aside?"), warning, _("Discard"), discard)

    def _restore(self, data: bytes) -> None:
        try:
            restored = restore(self._context.saves, data)
        except BackupError as fault:
            self._refuse(fault.reason)
            return
        saves = self._context.saves
        report, trouble = " ".join(_report(restored, saves.options.player or GUEST)), saves.trouble
        if trouble:
            self._context.dialogs.tell(
                _("Restored, but not saved"), " ".join([report, trouble, _("Keep the file.")])
            )
        else:
            self._context.dialogs.tell(_("Backup restored"), report)

    def _refuse(self, cause: Phrase) -> None:
        self._context.dialogs.tell(
            _("This file cannot be restored"),
            " ".join([sentence(cause), _("Nothing has changed.")]),
        )


def _report(restored: Restored, playing: str) -> Iterator[str]:
    counts = {
        counted("{count} result", "{count} results"): restored.results,
        counted("{count} finished round", "{count} finished rounds"): restored.rounds,
        counted("{count} unfinished game", "{count} unfinished games"): len(restored.games),
        counted("{count} table with friends", "{count} tables with friends"): restored.tables,
    }
    if added := [words.given(count=many) for words, many in counts.items() if many]:
        yield _("Added: {things}.", things=series(added))
    else:
        yield _("It had no games or results to add.")
    for title in (GAMES[game].title for game in dict.fromkeys(restored.behind)):
        yield _("Its game of {game} waits until the one in progress here is over.", game=title)
    for old, new in list(restored.renamed.items())[:MOST_LISTED]:
        yield _("{old} is now called {new}.", old=old, new=new)
    if restored.options:
        yield _("Its options now apply here, and {name} is playing.", name=shown(playing))
    if others := [shown(name) for name in restored.players if name != playing]:
        more = counted("{count} other", "{count} others", count=len(others) - MOST_LISTED)
        names = listed([*others[:MOST_LISTED], more] if others[MOST_LISTED:] else others)
        yield _("It has games of {names}. You can choose who is playing under Scores.", names=names)
    if restored.unreadable:
        yield ngettext(
            "Set aside, as unreadable: {count} item.",
            "Set aside, as unreadable: {count} items.",
            restored.unreadable,
        )
    if restored.left_out:
        yield ngettext(
            "Left in the file, for lack of room here: {count} unreadable item.",
            "Left in the file, for lack of room here: {count} unreadable items.",
            restored.left_out,
        )
