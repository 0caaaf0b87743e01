"""Changed programs, for the simulation. Each alters what an honest device was about to sign."""

from boneyard.core.moves import Action
from boneyard_web.friends.duties import Deed, Duties, seen_by
from boneyard_web.friends.events import Opened, Played
from boneyard_web.friends.log import hash_of_offer
from boneyard_web.friends.open_table import OpenTable
from boneyard_web.sealing.deck import Shuffle
from tests.ui.party import ARITHMETIC, done


def with_body(deed, **changes):
    return deed._replace(body=deed.body._replace(**changes))


def flipped(data):
    return bytes([data[0] ^ 1]) + data[1:]


def _is_first(deed, kind):
    """A deal that is made ahead may never be played."""
    return isinstance(deed.body, kind) and deed.book.startswith("1-")


def _plays(place, deed):
    """If it is a play in mid-round, all that the table would take in its place."""
    shared = place.table.latest.shared
    if not (isinstance(deed.body, Played) and shared.played.steps) or deed.body.move in {*Action}:
        return []
    played, seat = shared.played, deed.body.seat
    return shared.rules.plays(played.board, played.view(seat).unseen, seat)


def _instead(deed, move):
    return with_body(deed, move=str(move), offer=b"")._replace(offer=b"")


def _held(place, seat):
    return place.table.findings.known(place.table.latest.shared, seat).values()


def holds_back_a_fit(place, deed):
    if not _plays(place, deed):
        return []
    shared = place.table.latest.shared
    legal = seen_by(place.table, shared, deed.body.seat).legal_moves
    false = (move for move in Action if move not in legal and _is_taken(shared, deed, move))
    return [_instead(deed, move) for move in false][:1]


def _is_taken(shared, deed, move):
    try:
        return shared.after(shared.tip, deed.body._replace(move=str(move)))
    except ValueError:
        return None


def plays_what_it_lacks(place, deed):
    lacked = [p for p in _plays(place, deed) if p.tile not in _held(place, deed.body.seat)]
    return [_instead(deed, play) for play in lacked[:1]]


def shuffles_in_a_duplicate(_place, deed):
    if not _is_first(deed, Shuffle):
        return []
    return [with_body(deed, points=deed.body.points[:1] + deed.body.points[:-1])]


def shuffles_in_a_blinded_copy(_place, deed):
    if not _is_first(deed, Shuffle):
        return []
    copy = done(ARITHMETIC.times(deed.body.points[:1], 2))
    return [with_body(deed, points=deed.body.points[:-1] + copy)]


def sends_a_false_lock(_place, deed):
    if not (_is_first(deed, Shuffle) and deed.body.wrapped):
        return []
    return [with_body(deed, wrapped=tuple(map(flipped, deed.body.wrapped)))]


def sends_a_false_opening(_place, deed):
    if not _is_first(deed, Opened):
        return []
    return [with_body(deed, points=tuple(map(flipped, deed.body.points)))]


def stops_a_bad_round(place, deed):
    if not _plays(place, deed):
        return []
    duties = Duties(ARITHMETIC, place.key, place.table, place.table.latest.shared)
    return [done(duties._reveal(lambda *_: True, is_challenge=True))]


def sends_a_false_offer(_place, deed):
    if not deed.offer:
        return []
    rigged = deed.offer[::-1]
    return [with_body(deed, offer=hash_of_offer(rigged))._replace(offer=rigged)]


def signs_two_moves(place, deed):
    held = [p for p in _plays(place, deed) if p.tile in _held(place, deed.body.seat)]
    others = [_instead(deed, play) for play in held if str(play) != deed.body.move]
    return [deed, others[0]] if others else []


def replays_old_events(place, deed):
    old = [e for e in place.table.log[deed.book].rooted if e.author == place.table.own]
    return [deed, *(Deed(e.book, e.body) for e in old)] if _plays(place, deed) and old else []


def withholds_its_locks(_place, deed):
    """From then on. `Cheat` sees to that."""
    return [deed] if isinstance(deed.body, Played) else []


FOUND_OUT = (
    *(holds_back_a_fit, plays_what_it_lacks, shuffles_in_a_duplicate, shuffles_in_a_blinded_copy),
    *(sends_a_false_lock, sends_a_false_opening, stops_a_bad_round),
)
TRICKS = (*FOUND_OUT, sends_a_false_offer, signs_two_moves, replays_old_events, withholds_its_locks)


class Cheat:
    """Whoever has the first or second chance to play the trick. They play it once."""

    def __init__(self, trick, source, monkeypatch):
        self.trick, self.key, self.events = trick, None, frozenset()
        # Some tricks take a third person, or a boneyard that may not be drawn from at will.
        is_choosy = trick in (holds_back_a_fit, sends_a_false_lock, sends_a_false_offer)
        self.game = "draw" if is_choosy else None
        self.fewest = 3 if trick is sends_a_false_lock else 2
        chances = iter([source.random() < 0.5])
        carry_out, reveal = OpenTable.carry_out, Duties._reveal

        def carry_out_falsely(opened, outcome):
            before = opened.place
            false = isinstance(outcome, Deed) and not self.key and trick(before, outcome)
            if not (false and next(chances, True)):
                carry_out(opened, outcome)
                return
            for each in false:
                carry_out(opened, each)
            self.key, self.events = before.key, opened.place.table.log.ids - before.table.log.ids

        def withhold(duties, *arguments, **options):
            if self.is_withholding and duties._key == self.key:
                return None
            return (yield from reveal(duties, *arguments, **options))

        monkeypatch.setattr(OpenTable, "carry_out", carry_out_falsely)
        monkeypatch.setattr(Duties, "_reveal", withhold)

    @property
    def is_withholding(self):
        return bool(self.key) and self.trick is withholds_its_locks
