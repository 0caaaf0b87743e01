"""Opens the table's dialogs. Their code is imported late, so that the table shows sooner."""

from collections.abc import Callable

from boneyard_web.play.contest import Setup
from boneyard_web.play.snapshot import Snapshot
from boneyard_web.screens.context import Context
from boneyard_web.screens.table.commands import Open
from boneyard_web.screens.table.kind import Reseating
from boneyard_web.screens.table.menus import SHEETS
from boneyard_web.screens.table.state import TableState
from boneyard_web.ui.text import _, say


def open_players(
    context: Context, kind: Reseating, game: Callable[[], Snapshot], reseat: Callable[[Setup], None]
) -> None:
    from boneyard_web.screens.setup.form import SetupForm

    def done(setup: Setup) -> None:
        context.dialogs.close()
        reseat(setup)

    def note(setup: Setup) -> str:
        return kind.what_follows(game(), setup)

    rules, setup = game().view.rules, kind.setup_to_edit(game())
    form = SetupForm(
        context, rules, setup, done, kind.first_name, has_fixed_size=kind.has_fixed_size
    )
    form.open_own_seat()  # this is where a player gives their name
    context.dialogs.open(_("Players and rules"), lambda: form.render(_("Save"), note), "wide")


def open_other(context: Context, dialog: Open, state: Callable[[], TableState]) -> None:
    if dialog is Open.KEEPING_GAMES:
        context.persistence.explain()
    elif dialog in SHEETS:
        title, body, style = SHEETS[dialog]
        context.dialogs.open(say(title), lambda: body(state()), style)
