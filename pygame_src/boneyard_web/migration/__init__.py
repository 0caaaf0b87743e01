"""What earlier releases stored, read into today's records. No other code knows of it."""

from boneyard_web.ports import LocalStorage

PREFIX = "boneyard:"
_IN_USE = ("boneyard:language", "boneyard:first-paint", "boneyard:seed")


def old_keys(storage: LocalStorage) -> list[str]:
    return [key for key in storage.keys() if key.startswith(PREFIX) and key not in _IN_USE]  # noqa: SIM118
