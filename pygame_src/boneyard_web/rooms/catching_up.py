"""What to send a member whose books are behind."""

from collections.abc import Awaitable, Callable

from boneyard_web.rooms.books import TALK, Book, Index, Mark, mark_of, shared
from boneyard_web.rooms.entries import Entry

MOST_IN_AN_ANSWER = 200  # entries, which make about eight messages


async def owed(
    ours: Index, theirs: Index, read: Callable[[str], Awaitable[Book]], turn: int
) -> list[Entry]:
    """`turn` goes up with each answer."""
    found: list[Entry] = []
    talk = sorted(name for name in theirs if name.startswith(TALK))
    for name, mark in shared(ours).items():
        had = theirs.get(name, Mark())
        is_too_old = name.startswith(TALK) and len(talk) > 1 and name < talk[0]
        if had != mark and had.size <= mark.size and not is_too_old:
            found += _lacked(await read(name), had, turn)
        if len(found) >= MOST_IN_AN_ANSWER:
            break
    return found[:MOST_IN_AN_ANSWER]


def _lacked(book: Book, had: Mark, turn: int) -> tuple[Entry, ...]:
    """Most often they have its start. If not, each part is tried in turn, from the end."""
    entries = book.entries
    if mark_of(entries[: had.size]) == had or not had.size:
        return entries[had.size :]
    ends = range(len(entries), 0, -MOST_IN_AN_ANSWER)
    end = ends[turn % len(ends)]
    return entries[max(0, end - MOST_IN_AN_ANSWER) : end]
