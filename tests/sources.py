"""Copies of the project that a test may edit, build and serve."""

import contextlib
import io
import marshal
import re
import shutil
import subprocess
import zipfile
import zlib
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from boneyard_cli.site.builder import Builder
from boneyard_cli.site.options import SiteOptions, Sources

ROOT = Path(__file__).resolve().parents[1]
MAIN = "pygame_src/boneyard_web/browser/main.py"


def copy_project(folder, main=None):
    """Copy what a build needs into `folder`. `main` replaces the code that the page starts."""
    for name in ("engine", "pygame_src", "web"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("build.py", "pyproject.toml", "LICENSE", "README.md"):
        if (ROOT / name).exists():
            shutil.copy(ROOT / name, folder)
    if main:
        (folder / MAIN).write_text(main, "utf-8")
    return Sources(folder / "web", (folder / "engine/boneyard", folder / "pygame_src/boneyard_web"))


def append(path, text):
    path.write_text(path.read_text("utf-8") + text, "utf-8")


NINES = """
NINES = replace(DRAW, name="nines", title=phrase("Nines"), highest=9, hand_sizes=((2, 7), (6, 7)))
VARIANTS += (replace(NINES, house_rules=(BLOCKED,)),)
"""


def copy_with_nines(folder):
    """The project with one change: a double-nine game, for two or six, in the list of variants."""
    sources = copy_project(folder)
    append(folder / "engine/boneyard/games/chain/variants.py", NINES)
    return sources


def build(**choices):
    with Builder(SiteOptions(**choices)) as builder:
        return builder.build()


def named(files, part):
    """The one file that has `part` in its name."""
    (name,) = (name for name in files if part in name)
    return name


def archived(files, part):
    """The modules in the site's "library" or its "app", by their paths."""
    content = zlib.decompress(files[named(files, f"/{part}-")])
    if part == "library":
        content = zipfile.ZipFile(io.BytesIO(content)).read("library")
    return marshal.loads(content)


def cut_off(files, part, share=0.5):
    """The files, with only that share left of each that has `part` in its name."""
    return files | {n: files[n][: int(len(files[n]) * share)] for n in files if part in n}


@contextlib.contextmanager
def serving(*command, relays="off", **options):
    """Run a command's `serve` on a free port, and yield its address."""
    words = [*command, "serve", "--no-open", "--port", "0", "--relays", relays]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


def fetch(url):
    """The status, the content type and the body."""
    try:
        reply = build_opener(ProxyHandler({})).open(url)
    except HTTPError as error:
        reply = error
    with reply:
        return reply.status, reply.headers["Content-Type"], reply.read()
