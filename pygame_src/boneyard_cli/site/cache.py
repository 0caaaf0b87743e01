"""The user's cache folder, which several builds may use at once."""

import os
import sys
import uuid
from pathlib import Path

from boneyard_cli.errors import CommandError


def folder() -> Path:
    if chosen := os.environ.get("XDG_CACHE_HOME"):
        return Path(chosen).absolute() / "boneyard"
    usual = {"darwin": "Library/Caches", "win32": "AppData/Local"}.get(sys.platform, ".cache")
    return Path.home() / usual / "boneyard"


def read(name: str) -> bytes | None:
    try:
        return (folder() / name).read_bytes()
    except OSError:
        return None


def write(name: str, content: bytes) -> None:
    try:
        replace_file(folder() / name, content)
    except OSError as error:
        raise CommandError(
            f"cannot write to the cache in {folder()}: {error.strerror}. "
            "Set XDG_CACHE_HOME to another folder"
        ) from error


def replace_file(path: Path, content: bytes) -> None:
    """Write a file so that nobody ever reads half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
