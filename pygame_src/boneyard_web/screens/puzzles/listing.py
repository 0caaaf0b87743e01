"""The sets of puzzles, with how far the player has come in each."""

from typing import NamedTuple

from boneyard_web.database.reading import Reading
from boneyard_web.ports import Span
from boneyard_web.screens.context import Context
from boneyard_web.screens.puzzles.sets import GRADES, OWN, due_among, names_in, unsolved_in
from boneyard_web.screens.screen import Screen
from boneyard_web.storage.mistakes import MISTAKES, unsolved_of
from boneyard_web.storage.solved import REST_HOURS, SOLVED
from boneyard_web.ui.markup import Child, Node, el
from boneyard_web.ui.text import _, ngettext, say
from boneyard_web.ui.widgets import disclosure, page


class _Left(NamedTuple):
    unsolved: dict[str, list[str]]  # by grade
    own: int  # of which only the oldest are named


class Puzzles(Screen):
    name = "puzzles"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._left = Reading(context.host, _Left({}, 0))
        self._due: dict[str, list[str]] = {}

    @property
    def title(self) -> str:
        return _("Puzzles")

    @property
    def is_busy(self) -> bool:
        return self._left.is_awaited

    @property
    def _unsolved(self) -> dict[str, list[str]]:
        return self._left.value.unsolved

    def refresh(self) -> None:
        saves = self.context.saves
        self._left.keep_up(
            (saves.options.player, saves.store.version(MISTAKES, SOLVED)), self._read
        )
        self._due = {grade: due_among(saves, names) for grade, names in self._unsolved.items()}

    async def _read(self) -> _Left:
        saves = self.context.saves
        unsolved = {grade: await unsolved_in(saves, grade) for grade in (*GRADES, OWN)}
        own = await saves.store.count(Span(unsolved_of(saves.roster.find(saves.options.player))))
        return _Left(unsolved, max(own, len(unsolved[OWN])))

    def render(self) -> Child:
        if not self._left.has_come:
            return page(self.title)
        notes = {
            "1": _("A careful look will find it."),
            "2": _("Mind who has passed, and what is still out."),
            "3": _("The move that looks best is not."),
        }
        about = _(
            "Each has one move that is clearly best, on what your seat can know. "
            "It is solved when you find that move at the first try. "
            "Otherwise it comes round again after {hours} hours.",
            hours=REST_HOURS,
        )
        cards = [self._grade(grade, note) for grade, note in notes.items()]
        own = [self._own()]
        return page(self.title, el("p", about), own + cards if self._due[OWN] else cards + own)

    def _grade(self, grade: str, note: str) -> Node:
        names, left = names_in(grade), self._unsolved[grade]
        done = len(names) - len(left)

        def link(number: int, name: str) -> Node:
            label = _("Puzzle {number}") if name in left else _("Puzzle {number}, solved")
            return el(
                "a.button",
                str(number),
                href=f"#puzzle={name}",
                aria_label=label.format(number=number),
                data_verdict=None if name in left else "won",
            )

        every = el(
            "div.numbers",
            (link(n, name) for n, name in enumerate(names, start=1)),
            data_arrows="by direction",
        )
        return el(
            "section.card",
            self._heading(grade, say(GRADES[grade]), note),
            el("progress", value=done, max=len(names), aria_hidden="true"),
            disclosure(_("{done} of {all} solved", done=done, all=len(names)), every),
        )

    def _own(self) -> Node:
        left, note = self._left.value.own, _("Review a game, and its mistakes come back here.")
        if left:
            note = ngettext(
                "{count} from your reviews, until you get it right.",
                "{count} from your reviews, until you get them right.",
                left,
            )
        return el("section.card", self._heading(OWN, _("Your mistakes"), note))

    def _heading(self, grade: str, title: str, note: str) -> Node:
        due, label = self._due[grade], _("Solve: {set}", set=title)
        if self._unsolved[grade] and not due:
            note = _("What you missed comes round again within {hours} hours.", hours=REST_HOURS)
        go = due and el("a.button.primary", _("Solve"), href=f"#puzzle={due[0]}", aria_label=label)
        return el("div.way", el("div", el("h2", title), el("p.muted", note)), go or None)
