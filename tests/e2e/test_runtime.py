"""The trimmed Python in the page, and the content policy that it runs under."""

import io
import json
import re
import shutil
import sys
import tarfile
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from boneyard_cli.site import runtime
from boneyard_cli.site.compiler import Compiler
from tests.sources import MAIN, append, copy_project, named

PROBE = Path(__file__).with_name("probe.py").read_bytes()
NOTE_COMPILING = """
import js, sys
js.compiled = 0
def note(event, arguments):
    if event == "compile" and any(w in str(arguments[0]) for w in ("__create_fn__", "_tuple_new")):
        js.compiled += 1
sys.addaudithook(note)
"""


def contents(archive):
    with tarfile.open(fileobj=io.BytesIO(zlib.decompress(archive))) as tar:
        return {member.name: tar.extractfile(member).read() for member in tar}


def test_the_library_that_ships_has_all_that_is_used(
    open_page, make_site, site_files, problems, monkeypatch
):
    problems.allow("A promise failed|Traceback|File |LookupError: unheard")
    plain = Compiler.compile

    def with_probe(compiler, path, source):
        """The build does not learn what the probe imports, so it adds nothing for it."""
        compiled = plain(compiler, path, source)
        if not MAIN.endswith("/" + path):
            return compiled
        return replace(compiled, bytecode=plain(compiler, path, source + PROBE).bytecode)

    monkeypatch.setattr(Compiler, "compile", with_probe)
    site = make_site(require_bytecode=True)
    assert named(site.files, "library") == named(site_files, "library")  # names hold a hash
    probed, shipped = (contents(files[named(files, "app")]) for files in (site.files, site_files))
    changed = {name for name, _ in probed.items() ^ shipped.items()}
    assert changed == {"boneyard_web/browser/main.pyc"}

    page = open_page(site=site)
    found = json.loads(page.wait_for_function("() => window.found").json_value())
    assert found["imported"] == sum(name.startswith("boneyard") for name in shipped)
    assert found["read"] == [True] * 10
    assert found["link"] == "é 3-5"
    assert found["most common"] == "a"
    assert "Did you mean: 'append'?" in found["traceback"]
    assert found["promises"] == ["text", "JsException", "finally", "ValueError", 3]
    assert any("LookupError: unheard" in text for text in problems.seen)


def test_the_content_policy_is_in_force(open_page, make_site, problems):
    problems.allow("Content Security Policy")
    other = make_site()
    problems.allow(re.escape(other.origin))
    page = open_page(script="delete window.WebAssembly", wait=False)  # no need of Python
    page.evaluate(
        """(other) => {
          window.breaches = new Set();
          addEventListener("securitypolicyviolation", (e) => breaches.add(e.effectiveDirective));
          document.head.append(Object.assign(document.createElement("script"), {text: "ran = 1"}));
          document.body.insertAdjacentHTML("beforeend", `<img style="top: 0" src="${other}">`);
          fetch(other).catch(() => {});
        }""",
        other.url,
    )
    page.wait_for_function("() => breaches.size === 4")
    breaches = page.evaluate("[...breaches].sort()")
    assert breaches == ["connect-src", "img-src", "script-src-elem", "style-src-attr"]
    assert not page.evaluate("window.ran")
    assert not other.sent


@pytest.mark.parametrize("programs", [["node"], []], ids=["node", "source"])
def test_a_site_built_without_python_3_14_plays(
    open_page, make_site, require, programs, monkeypatch
):
    runtime_folder = runtime.obtain().folder
    monkeypatch.setattr(shutil, "which", {name: require(name) for name in programs}.get)
    monkeypatch.setattr(sys, "executable", "absent")
    site = make_site(pyodide=runtime_folder, require_bytecode=bool(programs))
    page = open_page("#deltas", site=site)
    expect(page.locator("button[data-tile]")).to_have_count(9)


def test_the_page_compiles_nothing_as_it_defines_our_classes(open_page, make_site, tmp_path):
    sources = copy_project(tmp_path)
    append(tmp_path / MAIN, NOTE_COMPILING)
    page = open_page("#deltas", site=make_site(sources=sources))
    assert page.evaluate("compiled") == 0
