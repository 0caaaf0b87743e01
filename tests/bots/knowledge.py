"""What a seat can know of the other hands, from the plain rules. It shares no code with the coach.

Each hidden tile is a set of what it may be. A deal fits if each gets a different tile from its set.
"""

from functools import cache

from boneyard.core.drawing import Moment
from boneyard.core.moves import Action
from boneyard.core.tiles import opening_rank


class Knowledge:
    def __init__(self, view):
        self._view = view
        others = (seat for seat in range(view.rules.players) if seat != view.seat)
        self._hidden = [(seat, may) for seat in others for may in _face_down(view, seat)]
        self.may_hold = cache(self._may_hold)

    def may_lack(self, seat, tiles):
        return _can_be_dealt([may - tiles if s == seat else may for s, may in self._hidden])

    def _may_hold(self, seat):
        sets = [may for _, may in self._hidden]
        places = {may: n for n, (s, may) in enumerate(self._hidden) if s == seat}
        return {
            tile
            for tile in self._view.unseen
            if any(
                tile in may and _can_be_dealt([{tile}, *sets[:n], *sets[n + 1 :]])
                for may, n in places.items()
            )
        }


def _face_down(view, seat):
    rules, dealt = view.rules, set(view.rules.tiles)
    if view.forced_opening:
        opener = view.steps[0].move if view.steps else view.legal_moves[0]
        dealt = {tile for tile in dealt if opening_rank(tile) <= opening_rank(opener.tile)}
    held, doubles = [dealt] * rules.hand_size, 0
    for number, step in enumerate(view.steps):
        if step.seat != seat:
            continue
        if not isinstance(step.move, Action):
            # The tile that has been held longest leaves the most room for the others.
            held.remove(next(may for may in held if step.move.tile in may))
            doubles += len(set(step.move.tile)) == 1
            continue
        stock = view.stock_size + sum(later.move is Action.DRAW for later in view.steps[number:])
        if rules.refusal(step.board, step.move, Moment(True, stock, step.draws)):
            fitted = {play.tile for play in rules.plays(step.board, rules.tiles, seat)}
            held = [may - fitted for may in held]
        if step.move is Action.DRAW:
            held.append(set(rules.tiles))
    left = {t for t in view.unseen if len(set(t)) > 1 or doubles != rules.most_doubles}
    return [frozenset(may & left) for may in held]


def _can_be_dealt(sets):
    """By augmenting paths."""
    places = {}

    def fill(place, tried):
        for tile in sorted(sets[place], key=places.__contains__):
            if tile not in tried:
                tried.add(tile)
                if tile not in places or fill(places[tile], tried):
                    places[tile] = place
                    return True
        return False

    return all(fill(place, set()) for place in range(len(sets)))
