"""Removing a player, with all that is theirs alone."""

from boneyard_web.belongings.kinds import KINDS
from boneyard_web.database.kind import belongings_of, kind_name
from boneyard_web.database.overlay import pages
from boneyard_web.database.pace import Pace
from boneyard_web.ports import Row, Span
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import REMOVED


async def remove_player(saves: Saves, name: str, pace: Pace) -> None:
    """Their id stays, with no name, so that a backup does not bring them back unasked."""
    store, roster = saves.store, saves.roster
    if not (player := roster.find(name)):
        return
    keys: list[str] = []
    pace.stage(0.5, await store.count(span := Span(belongings_of(player))))
    async for rows in pages(store, span):
        keys += (row.key for row in rows if not _stays(saves, row, player))
        await pace.after(len(rows))
    with store.together():
        store.discard(keys)
        roster.rename(name, REMOVED)
    await store.in_step()


def _stays(saves: Saves, row: Row, leaving: str) -> bool:
    if (kind := KINDS.get(kind_name(row.key))) is None:
        return False
    try:
        record = kind.parse(row.key, row.text)
    except ValueError:
        return False
    others = (saves.roster.name(each) for each in kind.players(record) if each != leaving)
    return kind.outlives_players(record) or any(name != REMOVED for name in others)
