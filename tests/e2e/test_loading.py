"""The page before Python has started: progress, an early choice, and each way of failing."""

import threading

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from boneyard_cli.site import folder
from tests.e2e.pages import wait_ready
from tests.sources import copy_project, cut_off, named
from tests.ui.positions import storage_with

OVERLAPS_A_CONTROL = """() => {
  const pill = document.getElementById("loading-text").getBoundingClientRect();
  return [...document.querySelectorAll("a, button")].some((control) => {
    const box = control.getBoundingClientRect();
    return box.width && box.bottom > pill.top && box.top < pill.bottom
      && box.right > pill.left && box.left < pill.right;
  });
}"""

# However slowly a test runs, the loader does not take its pause for a stall.
NO_WATCHDOG = """
const later = setTimeout;
window.setTimeout = (what, delay, ...more) => (delay >= 20_000 ? 0 : later(what, delay, ...more));
"""

# A closed dialog is not drawn, and the crash's can open only once Python has started.
STYLES_IN_FORCE = """() => [...document.querySelectorAll("*")]
  .filter((element) => !element.matches("head *, svg *, svg.hidden, dialog, dialog *"))
  .flatMap((element) => [null, "::before", "::after"].map((part) => {
    const style = getComputedStyle(element, part);
    if (part && style.content === "none") return [];
    const names = [...style].filter((name) => !name.startsWith("--"));
    const values = names.map((name) => style.getPropertyValue(name)).join();
    return [element.cloneNode().outerHTML.replace(/ value=".*?"/, ""), part, values];
  }))"""


def paused(make_site, file=".wasm"):
    """A site that stops half way through that file, and the event that lets it go on."""
    site = make_site()
    site.faults[file] = resume = threading.Event()
    return site, resume


def wait_for_the_pause(page, site):
    """The bar shows exactly what has been sent: all but half the WebAssembly, and the game."""
    size = len(site.files[named(site.files, ".wasm")])
    page.wait_for_function(
        "(left) => (({max, value}) => max - value)(document.querySelector('progress')) === left",
        arg=size - size // 2 + len(site.files[named(site.files, "/app-")]),
    )


def expect_failure(page, words, *, retry):
    expect(page.locator("html")).to_have_attribute("data-state", "error")
    expect(page.locator("#failure p:visible")).to_contain_text([words])
    expect(page.locator("#failure p:visible")).to_have_count(1)
    expect(page.locator("#failure-retry")).to_be_visible(visible=retry)
    expect(page.locator("#failure")).to_be_in_viewport(ratio=1)
    expect(page.locator("#loading")).to_be_hidden()


def try_again(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    wait_ready(page)
    expect(page.locator("button[data-tile]").first).to_be_visible()


@pytest.mark.journey("loading")
def test_the_rules_can_be_read_and_a_game_chosen_while_it_loads(open_page, make_site):
    site, resume = paused(make_site)
    dark = storage_with(theme="dark")
    page = open_page(site=site, wait=False, size=(360, 640), storage=dark, script=NO_WATCHDOG)
    wait_for_the_pause(page, site)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("#loading")).to_have_text("Loading…")
    assert not page.evaluate(OVERLAPS_A_CONTROL)
    assert not Axe().run(page).response["violations"]

    page.locator("a[href^='#rules']:visible").first.click()
    expect(page.locator(":target")).to_be_visible()
    expect(page.locator("#loading")).to_have_text("Loading…")
    page.go_back()
    page.locator("a[href='#deltas']:visible").click()
    expect(page.locator("#loading")).to_contain_text("Delta-Ominos will open")

    resume.set()
    wait_ready(page)
    expect(page.locator("button[data-tile]")).to_have_count(9)
    expect(page.locator("#loading")).to_be_hidden()


@pytest.mark.parametrize(("size", "easy"), [((360, 640), True), ((2560, 1440), False)], ids=str)
def test_the_static_page_needs_none_of_the_later_styles(open_page, make_site, size, easy):
    site, resume = paused(make_site, "/styles-")
    site.faults[".wasm"] = threading.Event()
    storage = storage_with(easy_to_see=easy)
    page = open_page(None, site=site, size=size, storage=storage, script=NO_WATCHDOG)
    page.goto(site.url, wait_until="domcontentloaded")
    before = page.evaluate(STYLES_IN_FORCE)
    resume.set()
    expect(page.locator("#first-styles")).to_have_count(0)
    after = page.evaluate(STYLES_IN_FORCE)
    assert [was[:2] for was, now in zip(before, after, strict=True) if was != now] == []


@pytest.mark.parametrize("file", ["/styles-", "/symbols-"])
def test_a_linked_screen_waits_for_its_styles_and_symbols(open_page, make_site, file):
    site, resume = paused(make_site, file)
    page = open_page(None, site=site, script=NO_WATCHDOG)
    page.goto(f"{site.url}#dominoes", wait_until="domcontentloaded")
    page.wait_for_function(
        "(left) => (({max, value}) => max - value)(document.querySelector('progress')) === left",
        arg=len(site.files[named(site.files, file)]),
    )
    expect(page.locator("#loading")).to_contain_text("Dominoes will open")
    expect(page.locator("#app")).to_be_empty()
    resume.set()
    wait_ready(page)
    expect(page.locator("main.table")).to_have_css("display", "grid")
    expect(page.locator("symbol#icon-undo")).to_have_count(1)


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        *((".css", "cut"), (".css", 404), ("/loader-", "cut"), ("/loader-", 404)),
        *(("pyodide-", 500), (".wasm", "cut"), ("/app-", 404)),
        *(("/styles-", 404), ("/symbols-", 404)),
    ],
)
def test_a_failed_download_says_so(open_page, make_site, problems, file, fault):
    problems.allow("")
    site = make_site()
    site.faults[file] = fault
    page = open_page("#dominoes", site=site, wait=False)
    expect_failure(page, "did not download", retry=True)
    if fault == "cut":
        assert not Axe().run(page).response["violations"]
        site.faults.clear()
        try_again(page)


@pytest.mark.parametrize(
    ("file", "share"),
    [
        *((file, 0.5) for file in ("/first-", "/styles-", "/symbols-")),
        *((file, 0.5) for file in ("/pyodide.asm-", "/library-", "assets/")),
        *((file, 0) for file in ("/loader-", "/updates-", "/pyodide-")),  # which still parses
    ],
)
def test_a_cut_off_file_that_the_browser_kept_is_fetched_again(
    open_page, make_site, problems, file, share
):
    """As when a visit falls during an upload: the reply is whole, but the file is not."""
    problems.allow("")
    site = make_site()
    whole = site.files
    site.files = cut_off(whole, file, share)
    page = open_page("#dominoes", site=site, wait=False)
    expect_failure(page, "did not download", retry=True)
    site.files = whole
    try_again(page)


def test_trying_again_does_not_wait_for_a_stalled_download(open_page, make_site, problems):
    problems.allow("")
    site, resume = paused(make_site)
    site.faults["pyodide-"] = 500
    page = open_page("#dominoes", site=site, wait=False)
    expect_failure(page, "did not download", retry=True)
    page.wait_for_function("() => document.querySelector('progress').value > 4e6")
    site.faults.clear()
    try_again(page)
    resume.set()


def test_a_stalled_download_says_so_and_may_yet_finish(open_page, make_site, problems):
    problems.allow("favicon")
    site, resume = paused(make_site)
    site.content_type = lambda name: (
        "application/octet-stream" if name.endswith(".wasm") else type(site).content_type(name)
    )  # as on a server too old to know WebAssembly
    page = open_page("notices.txt", site=site, wait=False)
    page.clock.install()
    page.goto(site.url)
    wait_for_the_pause(page, site)
    page.clock.fast_forward(21_000)
    expect_failure(page, "has stalled", retry=True)
    resume.set()
    expect(page.locator("html")).to_have_attribute("data-state", "ready")
    expect(page.locator("#failure")).to_be_hidden()


def test_refused_webassembly_fails_at_once_with_its_cause(open_page, problems):
    problems.allow("Out of memory")
    script = "WebAssembly.instantiateStreaming = async () => { throw RangeError('Out of memory') }"
    page = open_page(script=script, wait=False)
    expect_failure(page, "could not start", retry=True)
    expect(page.locator("#failure-details")).to_contain_text("Out of memory")


def test_a_python_error_at_the_start_shows_its_traceback(open_page, make_site, problems, tmp_path):
    problems.allow("ZeroDivisionError")
    site = make_site(sources=copy_project(tmp_path, main="def start():\n    1 / 0\n"))
    page = open_page(site=site, wait=False)
    expect_failure(page, "could not start", retry=True)
    page.locator("#failure summary").click()
    expect(page.locator("#failure-details")).to_contain_text('main.py", line 2, in start')


@pytest.mark.parametrize(
    "lack",
    [
        "delete window.WebAssembly",
        "delete WebAssembly.Tag",
        "delete window.DecompressionStream",
    ],
)
def test_an_old_browser_is_told_and_downloads_no_runtime(open_page, make_site, lack):
    site = make_site()
    page = open_page(site=site, script=lack, wait=False)
    expect_failure(page, "This browser cannot run Boneyard", retry=False)
    assert not [sent for sent in site.sent if "pyodide" in sent.name]


@pytest.mark.parametrize("when", ["loading", "ready", "failed", "no script"])
def test_the_rules_show_when_the_address_names_them(open_page, make_site, when):
    options = {
        "loading": {"site": paused(make_site)[0], "script": NO_WATCHDOG},
        "failed": {"script": "delete window.WebAssembly"},
        "no script": {"java_script_enabled": False},
    }
    page = open_page(wait=when == "ready", size=(360, 640), **options.get(when, {}))

    def expect_to_see(screen, part):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
        expect(page.locator(f"main:not({screen})")).not_to_be_in_viewport(ratio=0.01)

    expect_to_see("#home", "#home h1")
    page.get_by_role("link", name="Rules").click()
    expect_to_see("#rules", "#rules h1")
    page.locator("a[href='#rules-fives']").click()
    expect_to_see("#rules", "#rules-fives h2")
    page.get_by_role("link", name="Back", exact=True).click()
    expect_to_see("#home", "#home h1")
    page.goto(page.url.partition("#")[0] + "#rules-scored")
    expect_to_see("#rules", "#rules-scored h2")
    page.goto(page.url.partition("#")[0] + "?anew#rules-draw")
    expect_to_see("#rules", "#rules-draw h2")


def test_without_javascript_it_says_so_and_shows_no_progress(open_page):
    page = open_page(java_script_enabled=False, wait=False)
    expect(page.locator("noscript p")).to_be_visible()
    expect(page.locator("#loading-text")).to_be_hidden()


def test_opened_as_a_file_it_says_what_to_do(open_page, site_files, problems, tmp_path):
    problems.allow("file:|favicon")
    folder.write(tmp_path, site_files)
    page = open_page("notices.txt", wait=False)
    page.goto((tmp_path / "index.html").as_uri())
    expect_failure(page, "build.py serve", retry=False)
