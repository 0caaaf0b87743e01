"""Where the loader hands over to Python."""

import gc

from boneyard_web.browser import precompiled


def start() -> None:
    gc.disable()  # nearly all that the imports make is there to stay
    precompiled.use()
    from boneyard_web.browser.display import Display
    from boneyard_web.browser.events import Events
    from boneyard_web.browser.midnight import watch_the_date
    from boneyard_web.browser.pointing import Pointing

    display = Display()
    Pointing(display)
    Events(display).arrive()
    display.update()
    watch_the_date(display.host, display.update)
    gc.freeze()
    gc.enable()
