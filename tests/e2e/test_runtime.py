"""The trimmed Python in the page, and the content policy that it runs under."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from boneyard_cli.site import runtime
from tests.sources import MAIN, append, copy_project

PROBE = Path(__file__).with_name("probe.py").read_text("utf-8")


def test_the_trimmed_library_has_all_that_is_used(open_page, make_site, problems, tmp_path):
    problems.allow("A promise failed|Traceback|File |LookupError: unheard")
    sources = copy_project(tmp_path)
    append(tmp_path / MAIN, PROBE)
    page = open_page(site=make_site(sources=sources))
    found = json.loads(page.wait_for_function("() => window.found").json_value())

    assert found["imported"] > 30
    assert found["decoded"] == ["3-5"] * 7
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
