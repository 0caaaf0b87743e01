"""Brings the page up to date with the app, in three tasks, so that none is long on a slow phone.

The elements change at once. Then comes all that needs them laid out, and then the canvas.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from js import ResizeObserver, document, performance, window
from pyodide.ffi import create_proxy

from boneyard_web.app.shell import App
from boneyard_web.board.presses import Presses, Sight
from boneyard_web.board.shapes import FINGER
from boneyard_web.browser.controls import Controls
from boneyard_web.browser.dom import Dom, box_of, is_scrolled_to_end
from boneyard_web.browser.host import BrowserHost
from boneyard_web.browser.painter import Painter

_LONG_PRESS_MS = 350
_FRAME_MS = 16
_GESTURES = "click", "keydown", "pointerup"  # that let a voice start
_PLACES_TO_DODGE_TO = "", "bottom right", "bottom left", "top right", "top left"


def shown_at(event: Any) -> float:
    """Now, by the clock of events, and never before this one."""
    return float(max(event.timeStamp, performance.now()))


class Display:
    def __init__(self) -> None:
        self.host = BrowserHost(self._update_unasked)
        self.app = App(self.host)
        self.dom = Dom()
        self.by_keyboard = False  # how the player last acted
        self.controls, self.presses = Controls(self.app), Presses()
        self.last_touch: complex | None = None  # where the mouse or a finger last acted
        self.pressed_at = 0.0
        self._resting: Any = None
        self._dodger: Any = None
        self._painter: Painter | None = None
        self._flags: dict[str, str | None] = {}
        self._frame_is_due = False
        self._is_settled = True
        self._is_answer_due = False  # the player has asked for a change that awaits the database
        self._has_drawn = asyncio.Event()
        self.is_updating = True  # until the app has opened
        self._on_frame = create_proxy(self.host.protected(self._frame))
        self._on_slide = create_proxy(self.host.protected(self._slide))
        self._on_scroll = create_proxy(self.host.protected(self._aim_hand_arrow))
        self.on_wiped = create_proxy(self.host.protected(self._paint_afresh))
        self._watcher = ResizeObserver.new(create_proxy(self.host.protected(self._board_resized)))

    async def show_first(self) -> None:
        self.is_updating = False
        self.update()
        await self._has_drawn.wait()

    def update(self) -> None:
        if self.is_updating:  # moving the focus fires events of its own
            return
        self.is_updating = True
        app = self.app
        if not app.is_busy:
            app.refresh()
        self._is_answer_due = app.is_busy
        if app.is_busy:  # the page would only be drawn twice
            self._set_flags({"busy": "", "turn": app.screen.turn})
            self.is_updating = False
            return
        self._set_flags(self._all_flags())
        self.dom.fill("app", app.render())
        for element_id, content in app.screen.inserts().items():
            self.dom.fill(element_id, content)
        self._find_board()
        if self._painter:
            self._painter.restyle(app.saves.options.tile_style._replace(period=app.screen.period))
        self._watch_hand()
        self.controls.shown()
        self._has_drawn.set()
        self.is_updating, self._is_settled = False, False
        # The next key must find the focus in place, and a phone shows its keys only during a tap.
        if self.by_keyboard or self.host.is_moving_focus:
            self._settle()
        else:
            self.host.soon(self._settle)
        self.request_frame()

    def answering(self, task: Callable[..., object]) -> Callable[..., None]:
        """For a listener to the player, who expects the page to change."""
        return self.host.protected(task, then=self.update)

    def answered(self, event: Any, place: complex | None = None) -> None:
        """The page now shows what this press did, which on a slow phone may have taken a while."""
        self.presses.ended(shown_at(event), place)

    def skip_ceremony(self) -> bool:
        """Any press finishes the animation of a round's result. True if some was still to come."""
        show, was_untold = document.querySelector("[data-skippable]"), False
        for animation in show.getAnimations(subtree=True) if show else ():
            is_confetti = animation.effect.target.closest(".confetti")
            was_untold |= animation.playState == "running" and not is_confetti
            animation.finish()
        return was_untold

    def allow_sound(self, event: Any) -> None:
        if event.isTrusted and self.app.saves.options.sound:
            self.host.speaker.wake()
        if event.isTrusted and event.type in _GESTURES and self.app.saves.options.speaks:
            self.host.voice.wake()

    def request_frame(self) -> None:
        if self._painter and not self._frame_is_due:
            self._frame_is_due = True
            window.requestAnimationFrame(self._on_frame)

    def measure_board(self) -> None:
        if self._painter is None:
            return
        stage = self._painter.stage
        size, aspect = stage.size, stage.aspect
        self._painter.measure()
        if stage.aspect != aspect or (stage.scene.is_made_to_size and stage.size != size):
            self.host.later(0, lambda: None)  # a layout within the observer would set it off again

    def _update_unasked(self) -> None:
        """A finger may be on its way down, so note what it was aimed at."""
        if self._is_answer_due or self.is_updating:
            self.update()
            return
        if self.app.screen.situation is None:
            self.update()
        else:
            controls, focus = self.controls.all(), self.controls.focused()
            self.update()
            self.presses.surprised(Sight(performance.now(), controls, focus))
        self._is_answer_due = False

    def _frame(self, _time: float) -> None:
        self._frame_is_due = False
        began = self.host.clock()
        self._settle()  # after a tap, a browser puts the frame before our own task
        if self.host.clock() - began > _FRAME_MS or (self._painter and self._painter.paint()):
            self.request_frame()

    def _settle(self) -> None:
        if self._is_settled:
            return
        host = self.host
        self._is_settled = self.is_updating = True
        while host.errands:
            host.errands.pop(0)()
        self._keep_focus()
        self._dodge()
        self._aim_hand_arrow()
        self.is_updating = host.is_moving_focus = False
        self.measure_board()

    def _watch_hand(self) -> None:
        """The listener is on the hand, since on the window it would slow all scrolling."""
        if hand := document.querySelector("[data-scrolls]"):
            hand.addEventListener("touchmove", self._on_slide, passive=False)
            hand.addEventListener("scroll", self._on_scroll, capture=True)

    def _aim_hand_arrow(self, _event: object = None) -> None:
        """From the end of a hand that scrolls, its arrow leads back."""
        if tiles := document.querySelector("[data-scrolls] .tiles"):
            tiles.toggleAttribute("data-at-end", is_scrolled_to_end(tiles))

    def _slide(self, event: Any) -> None:
        """A finger that has rested on a tile moves that tile, and not the whole hand."""
        if event.cancelable and event.timeStamp - self.pressed_at > _LONG_PRESS_MS:
            event.preventDefault()

    def _paint_afresh(self, _event: object) -> None:
        """A browser may empty its canvases while it is in the background, or short of memory."""
        if self._painter:
            self._painter.forget()
            self.request_frame()

    def _board_resized(self, *_: Any) -> None:
        self.measure_board()
        self.request_frame()

    def _find_board(self) -> None:
        stage, board = self.app.screen.stage, document.getElementById("board")
        painter = self._painter
        if painter and (painter.stage is not stage or painter.board != board):
            self._watcher.disconnect()
            painter.forget()
            self._painter = None
        if stage and board and not self._painter:
            self._painter = Painter(stage, board, self.on_wiped)
            self._painter.measure()
            if not stage.scene.roams:  # it is laid out for the table's shape, now known
                self.app.refresh()
                self.dom.fill("app", self.app.render())
            self._watcher.observe(board)

    def _all_flags(self) -> dict[str, str | None]:
        app, options = self.app, self.app.saves.options
        return {
            "busy": None,
            "screen": "rules" if app.context.reading_rules else app.screen.name,
            "turn": app.screen.turn,
            "theme": None if options.theme == "system" else options.theme,
            "felt": options.felt,
            "bones": options.bones,
            "triangles": options.triangles,
            "period": None if app.context.reading_rules else app.screen.period or None,
            "easy": "" if options.easy_to_see else None,
            "speed": options.speed,
            "input": "keyboard" if self.by_keyboard else None,
        }

    def _set_flags(self, flags: dict[str, str | None]) -> None:
        app, root = self.app, document.documentElement
        for name, value in flags.items() - self._flags.items():
            if value is None:
                root.removeAttribute(f"data-{name}")
            else:
                root.setAttribute(f"data-{name}", value)
        self._flags |= flags
        if document.title != (title := app.title):
            document.title = title
        if app.context.reading_rules:
            for link in document.querySelectorAll("[data-way-back]"):
                link.hash = app.context.route or "#"

    def _keep_focus(self) -> None:
        """A screen says where the focus may rest. It goes there unless the player has moved it."""
        active = document.activeElement
        is_lost = not active or active == document.body or not active.getClientRects().length
        if not is_lost and (self.app.dialogs.current or active != self._resting):
            return
        place = "dialog[open] button" if self.app.dialogs.current else "[data-rest]"
        shown = (each for each in document.querySelectorAll(place) if each.getClientRects().length)
        if rest := next(shown, None):
            rest.focus(preventScroll=not self.by_keyboard)
            self._resting = rest

    def _dodge(self) -> None:
        """The button within `data-dodges` leaves its usual place if that is under the last tap."""
        button, touch = document.querySelector("[data-dodges] > button"), self.last_touch
        if button and button != self._dodger and touch is not None:

            def distance(place: str) -> float:
                button.parentElement.dataset.dodges = place
                return min(abs(box_of(button).nearest(touch) - touch), FINGER / 2)

            button.parentElement.dataset.dodges = max(_PLACES_TO_DODGE_TO, key=distance)
        self._dodger = button
