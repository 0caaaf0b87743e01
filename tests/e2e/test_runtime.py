"""The content policy that the page runs under, and the other ways to build its Python."""

import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from boneyard_cli.site import runtime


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
