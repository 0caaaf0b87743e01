"""Which days have a deal."""

from datetime import UTC, date, datetime, timedelta

from boneyard_web.ports import Host

FIRST_DAY = date(2026, 1, 1)

_FURTHEST_AHEAD = timedelta(hours=14)  # of UTC, in the Line Islands


def today_for(host: Host) -> date:
    return date.fromisoformat(host.today())


def latest_on_earth(host: Host) -> date:
    """The last day to have begun anywhere."""
    return (datetime.fromtimestamp(host.now(), UTC) + _FURTHEST_AHEAD).date()


def route_of(day: date) -> str:
    return f"daily={day}"
