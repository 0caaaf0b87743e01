"""Gathers the facts about each play from a View."""

from boneyard.bots.instinct import facts
from boneyard.bots.instinct.facts import Facts, Sight, Tells
from boneyard.bots.instinct.outlines import outline_of, tally
from boneyard.bots.models.chain import ChainModel
from boneyard.bots.models.masks import bits_of
from boneyard.bots.search.belief import could_be_dealt
from boneyard.core.moves import Action
from boneyard.games.chain.board import Chain, Join
from boneyard.games.chain.rules import ChainView


class Reading:
    """For a seat that is to move, and will still have a bone afterwards."""

    def __init__(self, view: ChainView, model: ChainModel) -> None:
        self._view, self._model, self._bits = view, model, bits_of(view.rules.tiles)
        possible = could_be_dealt(view)
        self._tells = [Tells(view.rules.hand_size, possible, 0, possible)] * view.rules.players
        for step in view.steps:
            tells = self._tells[step.seat]
            if isinstance(step.move, Join):
                self._tells[step.seat] = self._after(tells, step.board, step.move, step.draws)
            elif step.move is Action.PASS:
                fits = model.position(step.board).fits
                self._tells[step.seat] = facts.after_being_stuck(
                    tells, fits, step.draws, step.draws
                )

    def facts_of(self, play: Join) -> tuple[Facts, list[Facts]]:
        """Those about the table, and those about each suit."""
        view, model = self._view, self._model
        suits, doubles = tuple(model.suits), tuple(model.doubles)
        hand = self._bits.mask(view.hand) ^ self._bits[play.tile]
        unseen = self._bits.mask(view.unseen)
        outline = outline_of(model, model.place(view.board, play))
        can_draw = Action.DRAW in view.rules.drawing.actions
        stock = view.stock_size - view.rules.drawing.frozen if can_draw else 0
        sight = Sight(hand, unseen, stock, outline, facts.linked(hand, suits))
        table = facts.of_the_table(sight, suits, doubles)
        by_suit = [facts.of_the_suit(sight, n, suits[n], doubles[n]) for n in range(len(suits))]
        own = self._after(self._tells[view.seat], view.board, play, view.draws)
        others = self._tells[view.seat + 1 :] + self._tells[: view.seat]
        for tells, pool in (own, unseen | hand), *((each, unseen) for each in others):
            table += facts.of_a_seat(tells, pool, outline)
            for number, suit in enumerate(suits):
                by_suit[number] += facts.of_a_seat_in_the_suit(tells, pool, number, suit)
        return table, by_suit

    def _after(self, tells: Tells, board: Chain, play: Join, draws: int) -> Tells:
        if draws:
            fits = self._model.position(board).fits
            tells = facts.after_being_stuck(tells, fits, draws, draws - 1)
        bone, shown = 0 if draws else self._bits[play.tile], tally(e.number for e in board.ends)
        return facts.after_playing(tells, bone, play.inner, play.outer, shown)
