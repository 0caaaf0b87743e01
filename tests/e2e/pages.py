"""Waiting for the page."""

# Generous, for a busy machine: no test that passes ever waits this long.
PATIENCE_MS = 30_000


def wait_ready(page):
    """Wait until Python has started, and fail at once, with the cause, if it could not."""
    root = page.locator("html[data-state=ready], html[data-state=error]")
    root.wait_for(state="attached", timeout=3 * PATIENCE_MS)
    assert root.get_attribute("data-state") == "ready", (
        f"{root.get_attribute('data-problem')}: {page.text_content('#failure-details')}"
    )
