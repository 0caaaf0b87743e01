"""Hints and undo, and what they cost."""

from dataclasses import replace
from typing import TYPE_CHECKING

from boneyard.core.moves import Action, Move
from boneyard.core.tiles import spell
from boneyard.core.view import AnyView
from boneyard_web.games.kinds import handling_for
from boneyard_web.play.dealer import ponder
from boneyard_web.ports import Cancel
from boneyard_web.ui.markup import Click
from boneyard_web.ui.widgets import sentence

if TYPE_CHECKING:
    from boneyard.coach import Advice
    from boneyard_web.screens.table.screen import Table

_NO_CHOICE = "Nothing to undo: you have had no choice yet."


def in_words(move: Move, view: AnyView) -> str:
    if isinstance(move, Action):
        return "pick a tile" if move is Action.DRAW and view.rules.drawing.ends_turn else str(move)
    ways = sum(not isinstance(m, Action) and m.tile == move.tile for m in view.legal_moves)
    where = handling_for(view.rules).look.whereabouts(view, move) if ways > 1 else ""
    return f"play {spell(move.tile)} {where}".strip()


def percent(chance: float) -> str:
    return f"{round(chance * 100)}%"


class Coaching:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._cancel: Cancel = lambda: None
        self.move: Move | None = None  # as advised for this position
        self.advice = ""  # the same in words, which stand for as long as the position does

    def forget(self) -> None:
        self._cancel()
        self.move, self.advice = None, ""

    def hint(self) -> None:
        table, view = self._table, self._table.dealer.view
        if not table.dealer.may_move:
            table.explain_wait()
        elif self._would_cost and table.handling.assist and len(view.legal_moves) == 1:
            # Assist has shown this much already, so it is not worth a game's score.
            table.say(f"No hint is needed: you can only {in_words(view.legal_moves[0], view)}.")
        else:
            self._with_warning("Take a hint?", "Show the hint", self._think)

    def undo(self) -> None:
        dealer = self._table.dealer
        if dealer.may_undo:
            self._with_warning("Undo your move?", "Undo", dealer.undo)
        elif len(dealer.contest.people) > 1:
            self._table.say("There is no undo when people play each other.")
        else:
            self._table.say("The result stands." if dealer.is_finished else _NO_CHOICE)

    @property
    def _would_cost(self) -> bool:
        contest = self._table.dealer.contest
        return contest.has_hi_score and not contest.assisted

    def _with_warning(self, question: str, yes: str, then: Click) -> None:
        if not self._would_cost:
            then()
            return
        cost = (
            "After a hint or an undo, this game adds nothing to your Hi-Score. A loss still counts."
        )
        self._table.ask(question, cost, yes, then)

    def _think(self) -> None:
        from boneyard.coach import advise

        table, dealer = self._table, self._table.dealer
        if dealer.may_move and dealer.change(replace(dealer.contest, assisted=True)):
            table.say("Thinking of a hint…")
            thoughts = advise(dealer.view, [name.phrase for name in table.names])
            self._cancel = ponder(table.app.host, thoughts, self._show)

    def _show(self, advice: "Advice") -> None:
        table, move = self._table, advice.move
        self.move = move
        table.handling.put_back()
        if isinstance(move, Action):
            table.app.host.focus(f"[data-move={move}]")
        else:
            table.handling.suggest(move.tile)
            table.app.host.reveal(f'[data-tile="{spell(move.tile)}"]')
        deed = sentence(f"{in_words(move, table.dealer.view)}: {advice.reason}")
        self.advice = f"{deed} Your chance: {percent(advice.chance)}."
