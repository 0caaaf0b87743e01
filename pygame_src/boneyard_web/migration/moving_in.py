"""Moving what an earlier release left in localStorage into the database.

The keys are removed only once their records are safely on disk. If the page closes before then,
the next start merges them again, and that changes nothing.
"""

from contextlib import suppress

from boneyard_web.belongings.contents import Contents
from boneyard_web.belongings.merging import Merger
from boneyard_web.belongings.survey import survey_of
from boneyard_web.database.draft import Batch
from boneyard_web.database.kind import kind_name
from boneyard_web.database.pace import Pace, in_lots
from boneyard_web.migration import PREFIX
from boneyard_web.migration.format_2 import read_items
from boneyard_web.ports import LocalStorage, StorageError
from boneyard_web.storage.saves import Saves

_NAMING = ("player", "players")  # these go last, since they say whose the rest is


async def move_in(saves: Saves, old: LocalStorage, keys: list[str], pace: Pace) -> None:
    """If the database refuses, they are played from memory, and stay for the next start."""
    store, found = saves.store, {key: old.get(key) for key in keys}
    items = {key.removeprefix(PREFIX): text for key, text in found.items() if text is not None}

    async def plan() -> Batch:
        contents = Contents(is_backup=False)
        await read_items(items, contents, saves.seed.value, pace, until=0.3)
        survey = await survey_of(saves, contents, pace, until=0.35)
        return await Merger(saves, survey).plan(pace)

    try:
        await store.transact(plan, pace)
    except StorageError:
        with suppress(StorageError):
            store.add_all(await plan())
            await store.in_step()
        return
    for lot in in_lots(sorted(items, key=lambda key: kind_name(key) in _NAMING)):
        for key in lot:
            if old.get(PREFIX + key) == items[key]:  # or else an old tab has written there since
                old.remove(PREFIX + key)
        await pace.after()
