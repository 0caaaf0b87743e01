"""Where the loader hands over to Python."""

from boneyard_web.browser.display import Display
from boneyard_web.browser.events import Events
from boneyard_web.browser.midnight import watch_the_date
from boneyard_web.browser.pointing import Pointing


def start() -> None:
    display = Display()
    Pointing(display)
    Events(display).arrive()
    display.update()
    watch_the_date(display.host, display.update)
