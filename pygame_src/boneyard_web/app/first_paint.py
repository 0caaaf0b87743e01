"""What the page's first script needs to know, noted where it can read it at once."""

from datetime import date, timedelta

from boneyard_web.daily import KIND as DAILY
from boneyard_web.daily import days, unfinished
from boneyard_web.database import schema
from boneyard_web.ports import Host
from boneyard_web.storage.saves import Saves

KEY = "boneyard:first-paint"
_ALWAYS = date.min.isoformat(), date.max.isoformat()


class FirstPaint:
    def __init__(self, host: Host, saves: Saves) -> None:
        self._host, self._saves = host, saves
        self._basis: object = None

    def keep_up(self, *, has_tables: bool) -> None:
        saves, store, options = self._saves, self._saves.store, self._saves.options
        has_games = has_tables or bool(saves.shelf.unfinished())
        again = len(saves.shelf.played_lately())
        basis = options, again, None if has_games else store.version(DAILY)
        if basis == self._basis or store.is_unreadable:
            return
        self._basis, storage = basis, self._host.local_storage
        noted = {
            "theme": None if options.theme == "system" else options.theme,
            "felt": options.felt,
            "bones": options.bones,
            "triangles": options.triangles,
            "easy": options.easy_to_see,
            "waiting": _ALWAYS if has_games else self._days_with_deals(),
            "again": again,
        }
        if storage.get(KEY) != (text := schema.dump(noted)):
            storage.set(KEY, text)

    def _days_with_deals(self) -> tuple[str, ...]:
        """The first and the last on which the home screen will list a daily deal."""
        if not self._saves.store.names(DAILY):
            return ()
        *soon, later = (days.today_for(self._host) + timedelta(n) for n in range(5))
        listed = [day for day in (*soon, later) if unfinished.unfinished_deals(self._saves, day)]
        last = _ALWAYS[1] if later in listed else listed and listed[-1].isoformat()
        return (listed[0].isoformat(), str(last)) if listed else ()
