"""The manual's examples run. The blocks of one page share their names, in order."""

import doctest
import re
from pathlib import Path

import pytest

import boneyard
from boneyard.games.variants import VARIANTS

ROOT = Path(__file__).parents[2]
REFERENCE = ROOT / "docs" / "python.md"
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])


def blocks(page, languages):
    fence = rf"^```({languages})\n(.*?)^```"
    return re.findall(fence, page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python|pycon")], ids=lambda page: page.name
)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for _, code in blocks(page, "python|pycon"):
        if code.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner().run(session, clear_globs=False).failed
            names = session.globs
        else:
            exec(compile(code, page.name, "exec"), names)


def test_the_sample_record_is_in_the_written_form():
    [(_, record)] = blocks(REFERENCE, "text")
    assert boneyard.read_record(record).record() == record


def test_the_reference_names_all_that_is_public():
    names = [*boneyard.__all__, *(name for name in vars(boneyard.Game) if name[0] != "_")]
    text = REFERENCE.read_text(encoding="utf-8")
    assert blocks(REFERENCE, "pycon")
    for name in (*names, *(rules.name for rules in VARIANTS)):
        assert re.search(rf"`{name}[`(]", text), name
