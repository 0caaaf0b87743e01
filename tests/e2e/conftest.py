"""Fixtures for tests in Chromium, on the built site, served from a sub-path on loopback.

    def test_a_deal(open_page):
        page = open_page("#dominoes", size=(360, 640), touch=True)
        expect(page.locator("button[data-tile]").first).to_be_visible()

`open_page(route="", **options)` returns a Playwright page whose state is `ready`. Each call is a
new device, with its own storage, and starts Python, which is most of what a test costs. So where
they will do, use the pages of tabletop.py, which stay open, and go elsewhere with
`visit(page, route)`. The options:

    size=(1280, 800), scale=1, touch=False, dark=False, reduced_motion=True
    storage=...           a FakeStorage, or items for localStorage; a reload keeps later changes
    script="..."          JavaScript to run before the page's own, on every load
    site=...              from `make_site`, in place of the default build
    beside=page           a second tab on that page's device, whose options it shares
    offline=True          let the service worker install; otherwise it is blocked, to save time
    paced=False           leave events their real times, so that quick presses are double taps
    clock=True            install Playwright's `page.clock`, before Python takes hold of `Date`
    wait=False            return once the page is parsed and styled, without waiting for `ready`
    route=None            return a blank page, which has yet to go to the site
    anything else         goes to Playwright's new_context, such as permissions=[...]

`make_site(messages="off")` builds and serves another site: see `Site` in server.py.
`wait_ready(page)`, from tests.e2e.pages, waits again after `page.reload()`.
A click, tap or key returns once the page has saved and shown what it did: see patience.py.

A console error, an uncaught exception, a breach of the content policy or a request to another
origin (but for the site's own servers) fails the test. A test that provokes one says so with
`problems.allow(pattern)`. The policy forbids eval, so give `wait_for_function` a `() => ...`.
"""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from boneyard_cli.site.options import SiteOptions
from tests.e2e import chromium, database, patience
from tests.e2e.pages import PACE, PATIENCE_MS, wait_ready
from tests.e2e.server import Site
from tests.e2e.tabletop import desktop, kept_pages, phone, site_with_a_relay, touring  # noqa: F401
from tests.sources import build

expect.set_options(timeout=PATIENCE_MS)


class Problems:
    """What went wrong in a test's pages."""

    def __init__(self):
        self.seen = []
        self._allowed = []

    def allow(self, pattern):
        self._allowed.append(pattern)

    def unexpected(self):
        return [text for text in self.seen if not any(re.search(p, text) for p in self._allowed)]

    def watch(self, context, site):
        origins = tuple(f"{origin}/" for origin in (site.origin, *site.other_origins))

        def on_console(message):
            if message.type == "error":
                self.seen.append(f"console: {message.text} ({message.location['url']})")

        def on_request(request):
            if request.url.startswith(("http:", "https:")) and not request.url.startswith(origins):
                self.seen.append(f"request to another origin: {request.url}")

        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda event: self.seen.append(f"uncaught: {event.error}"))


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        patience.slow_locators(patch)
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    with chromium.launch_shell(playwright, chromium.FOR_SHORT_VISITS) as browser:
        yield browser


@pytest.fixture(scope="session")
def whole_browser(playwright):
    """For pages with a service worker, since the shell can neither install nor notify."""
    with chromium.launch(playwright, chromium.FOR_SHORT_VISITS) as browser:
        yield browser


@pytest.fixture(scope="session")
def make_site(site_files):
    sites = []

    def make(**choices):
        sites.append(site := Site(build(**choices) if choices else site_files))
        site.other_origins = SiteOptions(**choices).other_origins
        return site

    yield make
    for site in sites:
        site.close()


@pytest.fixture(scope="session")
def site(make_site):
    """The default build. It is shared: a test that changes its server calls `make_site()`."""
    return make_site()


@pytest.fixture
def problems():
    return Problems()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Report a page's problems as the test's own failure, or as the likely cause of it."""
    problems = item.funcargs.get("problems") or Problems()
    try:
        result = yield
    except Exception as error:
        for text in problems.unexpected():
            error.add_note(text)
        raise
    if unexpected := problems.unexpected():
        pytest.fail("\n".join(unexpected), pytrace=False)
    return result


@pytest.fixture
def open_page(request, site, problems):
    devices = {}  # each context, and the site that it visits

    def new_device(
        site=site,
        size=(1280, 800),
        scale=1,
        touch=False,
        dark=False,
        reduced_motion=True,
        storage=None,
        offline=False,
        paced=True,
        clock=False,
        **more,
    ):
        browser = request.getfixturevalue("whole_browser" if offline else "browser")
        context = database.new_device(
            browser,
            site,
            storage,
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            has_touch=touch,
            is_mobile=touch,
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce" if reduced_motion else "no-preference",
            service_workers="allow" if offline else "block",
            **more,
        )
        context.set_default_timeout(PATIENCE_MS)
        if paced:
            context.add_init_script(PACE)
        if clock:
            context.clock.install()
        problems.watch(context, site)
        devices[context] = site
        return context

    def open_page(route="", *, beside=None, script=None, wait=True, **options):
        context = beside.context if beside else new_device(**options)
        page = patience.new_page(context)
        if script:
            page.add_init_script(script)
        if route is None:
            return page
        page.goto((options.get("site") or devices[context]).url + route)
        if wait:
            wait_ready(page)
        return page

    yield open_page
    already = len(problems.unexpected())
    for context in devices:
        context.close()
    assert not problems.unexpected()[already:]
