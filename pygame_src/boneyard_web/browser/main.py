"""Where the loader hands over to Python."""

from js import document

from boneyard_web.browser.display import Display
from boneyard_web.browser.events import Events
from boneyard_web.browser.midnight import watch_the_date
from boneyard_web.browser.pointing import Pointing
from boneyard_web.ui.text import _


async def start() -> None:
    display = Display()
    await display.app.open(_show_moving)
    Pointing(display)
    Events(display).arrive()
    await display.show_first()
    watch_the_date(display.host, display.update)


def _show_moving(done: float) -> None:
    label, bar = map(document.getElementById, ("loading-text", "loading-progress"))
    if label.textContent != (words := _("Updating your saved games…")):
        label.textContent = words
        label.parentElement.classList.add("awaited")
    bar.value = done * bar.max
