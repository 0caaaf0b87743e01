"""Playing with no network, installing, and one release deployed over another."""

import sys
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.e2e.pages import wait_ready
from tests.e2e.server import Site
from tests.sources import MAIN, append, build, copy_project, named, serving

CHECK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing;
  if (worker) await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  return worker?.state;
}"""
MARK = '\nimport js\njs.document.documentElement.dataset.python = "{}"\n'


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    """A release whose Python, styles and page can each be told from the default build's."""
    sources = copy_project(folder := tmp_path_factory.mktemp("next"))
    append(folder / MAIN, MARK.format("next"))
    append(sources.web / "styles/90-loader.css", ":root { --release: next }")
    append(sources.web / "home.html", '<template id="next"></template>')
    return build(sources=sources)


def parts_of_next(page):
    return page.evaluate(
        """() => [
          document.documentElement.dataset.python === "next",
          getComputedStyle(document.documentElement).getPropertyValue("--release") === "next",
          !!document.getElementById("next"),
        ]"""
    )


def wait_kept(page):
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")


def reload(page):
    page.reload()
    wait_ready(page)


def hand(page):
    expect(page.locator("html")).to_have_attribute("data-turn", "player")
    return page.locator("button[data-tile]").evaluate_all("all => all.map(b => b.dataset.tile)")


@pytest.mark.journey("offline")
def test_after_one_visit_it_needs_no_network(open_page, make_site):
    site = make_site()
    page = open_page(site=site, offline=True)
    wait_kept(page)
    expect(page.locator("#update")).to_be_hidden()
    assert "preview.jpg" not in {sent.name for sent in site.sent}
    devtools = page.context.new_cdp_session(page)
    assert not devtools.send("Page.getAppManifest")["errors"]
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}

    devtools.send("Network.clearBrowserCache")
    site.sent.clear()
    reload(page)
    page.evaluate(CHECK_FOR_UPDATE)
    assert {sent.name for sent in site.sent} == {"service-worker.js"}

    site.down = True
    page.goto(site.url + "index.html?from=somewhere#deltas")
    wait_ready(page)
    assert len(hand(page)) == 9


@pytest.mark.parametrize("compress", [False, True], ids=["labelled", "gzipped again"])
def test_it_starts_and_is_kept_whatever_the_host_sends_as_gzip(open_page, site_files, compress):
    with Site(site_files, label=True, compress=compress) as site:
        page = open_page("#deltas", site=site, offline=True)
        tiles = hand(page)
        wait_kept(page)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        site.down = True
        reload(page)
        assert hand(page) == tiles


def test_a_new_release_is_offered_and_keeps_the_game(open_page, make_site, next_release):
    site = make_site()
    page = open_page("#deltas", site=site, offline=True)
    wait_kept(page)
    page.locator("button[data-move=draw]").click()
    expect(page.locator("button[data-tile]")).to_have_count(10)
    tiles = hand(page)
    theirs = ["another project", f"boneyard:{site.url}copy/ 0123"]
    page.evaluate("names => Promise.all(names.map(name => caches.open(name)))", theirs)

    site.files = next_release
    site.sent.clear()
    assert page.evaluate(CHECK_FOR_UPDATE) == "installed"
    expect(page.locator("#update")).to_be_visible()
    assert not Axe().run(page, context="#update").response["violations"]
    assert not [sent for sent in site.sent if "pyodide" in sent.name or "library" in sent.name]
    page.get_by_role("button", name="Later").click()
    expect(page.locator("#update")).to_be_hidden()

    # Until it is accepted, even a new tab gets the whole of the old release.
    other = open_page(beside=page)
    assert parts_of_next(other) == [False] * 3
    site.down = True
    with other.expect_navigation():
        other.get_by_role("button", name="Update").click()
    wait_ready(other)
    assert parts_of_next(other) == [True] * 3

    # The first tab was left alone, and is asked again.
    assert parts_of_next(page) == [False] * 3
    with page.expect_navigation():
        page.get_by_role("button", name="Update").click()
    wait_ready(page)
    assert parts_of_next(page) == [True] * 3
    assert hand(page) == tiles
    expect(page.locator("#update")).to_be_hidden()
    ours = f"boneyard:{site.url} {page.get_attribute('html', 'data-release')}"
    assert sorted(page.evaluate("caches.keys()")) == sorted([*theirs, ours])


def test_a_half_deployed_release_is_not_taken(open_page, make_site, next_release, problems):
    problems.allow("integrity|404|being replaced|cut off|Failed to fetch")
    site = make_site()
    page = open_page(site=site, offline=True)
    wait_kept(page)
    app = named(next_release, "/app-")
    for files in (
        next_release | {"index.html": site.files["index.html"]},
        next_release | {"index.html": next_release["index.html"][:-100]},
        next_release | {app: next_release[app][:-1]},
        {name: content for name, content in next_release.items() if name != app},
    ):
        site.files = files
        assert page.evaluate(CHECK_FOR_UPDATE) == "redundant"
    expect(page.locator("#update")).to_be_hidden()

    site.files = next_release
    assert page.evaluate(CHECK_FOR_UPDATE) == "installed"


def test_caches_that_another_site_cleared_are_filled_again(open_page, make_site):
    site = make_site()
    page = open_page(site=site, offline=True)
    wait_kept(page)
    page.evaluate(
        "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
    )
    reload(page)
    page.evaluate(
        """async (home) => {
          while (!(await caches.match(home))) await new Promise(requestAnimationFrame);
        }""",
        site.url,
    )
    assert page.evaluate("name => caches.match(name).then(Boolean)", named(site.files, ".wasm"))


def test_serve_shows_an_edit_on_reload(open_page, tmp_path):
    copy_project(tmp_path)
    with serving(sys.executable, tmp_path / "build.py") as url:
        served = SimpleNamespace(url=url, origin=url.removesuffix("/"), other_origins=())
        page = open_page(site=served, offline=True)
        wait_kept(page)
        append(tmp_path / MAIN, MARK.format("edited"))
        reload(page)
        expect(page.locator("html")).to_have_attribute("data-python", "edited")
        expect(page.locator("#update")).to_be_hidden()
