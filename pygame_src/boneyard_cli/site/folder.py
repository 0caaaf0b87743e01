"""Writes the site to a folder, and never removes or replaces a file that a build did not make."""

import json
from collections.abc import Mapping
from pathlib import Path

from boneyard_cli.errors import CommandError
from boneyard_cli.site.cache import replace_file

# The names of the files that the last build wrote here.
MANIFEST = ".boneyard-files.json"


def check(out: Path) -> set[str]:
    """The files that an earlier build left in `out`. Refuses a folder that is somebody else's."""
    try:
        if (out / MANIFEST).exists():
            return _read_manifest(out / MANIFEST)
        # Hidden files are let be, so that a fresh clone of a Pages branch will do.
        if out.exists() and any(not path.name.startswith(".") for path in out.iterdir()):
            raise CommandError(
                f"{out} holds files that no build made. Give --out a new or empty folder"
            )
    except NotADirectoryError as error:
        raise CommandError(f"cannot build in {out}: it is not a folder") from error
    except OSError as error:
        raise CommandError(f"cannot build in {out}: {error.strerror}") from error
    return set()


def write(out: Path, files: Mapping[str, bytes]) -> None:
    earlier = check(out)
    try:
        # Listed before they are written, so that a build that is cut short can be run again.
        _write_manifest(out, earlier | files.keys())
        for name, content in files.items():
            path = out / name
            if not path.is_file() or path.read_bytes() != content:
                replace_file(path, content)
        for name in earlier - files.keys():
            (out / name).unlink(missing_ok=True)
        _write_manifest(out, set(files))
    except OSError as error:
        raise CommandError(f"cannot build in {out}: {error.strerror}") from error


def _write_manifest(out: Path, names: set[str]) -> None:
    replace_file(out / MANIFEST, json.dumps({"format": 1, "files": sorted(names)}).encode())


def _read_manifest(manifest: Path) -> set[str]:
    out = manifest.parent.resolve()
    try:
        names = set(json.loads(manifest.read_bytes())["files"])
        if all(out in (out / name).resolve().parents for name in names):
            return names
    except (ValueError, TypeError, KeyError):
        pass
    raise CommandError(f"{manifest} is damaged. Give --out a new or empty folder")
