"""Backups, and data that has been set aside."""

import time
from typing import TYPE_CHECKING

from boneyard_web.backup.file import (
    MAX_BYTES,
    TOO_BIG,
    BackupError,
    restore,
    write_backup,
)
from boneyard_web.backup.merge import Restored
from boneyard_web.games.words import listed
from boneyard_web.play.contest import GAMES, GUEST
from boneyard_web.screens.history.record_card import file_button
from boneyard_web.storage.quarantine import discard_all, everything_aside
from boneyard_web.storage.store import ASIDE
from boneyard_web.ui.markup import Node, Upload, el
from boneyard_web.ui.widgets import button, count, icon, sentence

if TYPE_CHECKING:
    from boneyard_web.app.shell import App

MOST_LISTED = 5


class BackupCard:
    def __init__(self, app: "App") -> None:
        self._app = app

    def backup(self) -> Node:
        upload = Upload(MAX_BYTES, self._restore, lambda: self._refuse(str(TOO_BIG)))
        download = button([icon("download"), "Back up"], lambda: self._download("backup"))
        about = (
            "Games, scores and settings live only in this browser. One file holds them all, "
            "and restoring it adds to what is here."
        )
        trouble = self._app.saves.trouble
        return el(
            "section.card.backup",
            el("h2", "Backup"),
            el("p.muted", about),
            el("p.error", f"{trouble} Back up before you close this page.") if trouble else None,
            el("div.buttons", file_button("Restore", upload), download),
        )

    def aside(self) -> Node | None:
        if not self._app.saves.set_aside:
            return None
        found = everything_aside(self._app.saves.store)
        items = [el("li", el("b", a.what), f": {a.cause[:200]}.") for a in found[:MOST_LISTED]]
        if more := found[MOST_LISTED:]:
            items.append(el("li", f"And {len(more)} more."))
        download = [icon("download"), "Download"]
        return el(
            "section.card.aside",
            el("h2", "Set aside"),
            el(
                "p", "This is damaged, or from a newer release. It is kept exactly as it was found."
            ),
            el("ul", items),
            el(
                "div.buttons",
                button("Discard", self._ask_to_discard),
                button(download, lambda: self._download("set-aside", ASIDE), style="primary"),
            ),
        )

    def _download(self, name: str, kind: str = "") -> None:
        day = time.strftime("%Y-%m-%d", time.localtime(self._app.host.now()))
        self._app.host.download(f"boneyard-{name}-{day}.json", write_backup(self._app.saves, kind))

    def _ask_to_discard(self) -> None:
        def discard() -> None:
            discard_all(self._app.saves.store)
            self._app.saves.refresh()

        warning = "It will be gone for good, unless you have downloaded it."
        self._app.ask("Discard what was set aside?", warning, "Discard", discard)

    def _restore(self, data: bytes) -> None:
        try:
            restored = restore(self._app.saves, data)
        except BackupError as fault:
            self._refuse(str(fault))
            return
        saves = self._app.saves
        report, trouble = _report(restored, saves.options.player or GUEST), saves.trouble
        if trouble:
            self._app.tell("Restored, but not saved", f"{report} {trouble} Keep the file.")
        else:
            self._app.tell("Backup restored", report)

    def _refuse(self, cause: str) -> None:
        self._app.tell("This file cannot be restored", f"{sentence(cause)} Nothing has changed.")


def _report(restored: Restored, playing: str) -> str:
    counts = {
        "result": restored.results,
        "finished round": restored.rounds,
        "unfinished game": len(restored.games),
    }
    added = ", ".join(count(many, noun) for noun, many in counts.items() if many)
    lines = [f"Added: {added}." if added else "It had no games or results to add."]
    lines += [
        f"Its game of {GAMES[game].title} waits until the one in progress here is over."
        for game in dict.fromkeys(restored.behind)
    ]
    lines += [f"{old} is now called {new}." for old, new in restored.renamed.items()][:MOST_LISTED]
    if restored.options:
        lines.append(f"Its options now apply here, and {playing} is playing.")
    if others := [name for name in restored.players if name != playing]:
        more = [count(len(others) - MOST_LISTED, "other")] if others[MOST_LISTED:] else []
        names = listed(others[:MOST_LISTED] + more)
        lines.append(f"It has games of {names}. You can choose who is playing under Scores.")
    if restored.unreadable:
        lines.append(f"Set aside, as unreadable: {count(restored.unreadable, 'item')}.")
    if restored.left_out:
        many = count(restored.left_out, "unreadable item")
        lines.append(f"Left in the file, for lack of room here: {many}.")
    return " ".join(lines)
