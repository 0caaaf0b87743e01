"""All that web/service-worker.js may say of a push, since it cannot trust the push's own words."""

from collections.abc import Collection, Mapping

from boneyard_web.database.schema import dump
from boneyard_web.ui.text import _
from boneyard_web.waking.post import sentences


def briefing(titles: Mapping[str, str], awaited: Collection[str]) -> str:
    return dump(
        {
            "titles": dict(titles),
            "awaited": sorted(awaited),
            "reasons": sentences(),
            "expiring": _("Open Boneyard to go on being told of your turn."),
            "other": _("Open Boneyard to see what is new."),
        }
    )
