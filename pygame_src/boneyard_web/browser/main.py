"""Where the loader hands over to Python."""

import gc


def start() -> None:
    gc.disable()  # nearly all that the imports make is there to stay
    from boneyard_web.browser.display import Display
    from boneyard_web.browser.events import Events
    from boneyard_web.browser.pointing import Pointing

    display = Display()
    Pointing(display)
    Events(display).arrive()
    display.update()
    gc.freeze()
    gc.enable()
