"""The message for an unexpected error. It uses none of the app, which may be at fault."""

import traceback

from js import console, document, location, window
from pyodide.ffi import create_proxy


def report_crash(fault: Exception) -> None:
    root = document.documentElement
    trace = "".join(traceback.format_exception(fault))
    details = f"Release {root.getAttribute('data-release')}\n{window.navigator.userAgent}\n{trace}"
    console.error(details)
    root.dataset.state = "error"
    field = document.getElementById("crash-details")
    field.value = details

    def copy(_event: object) -> None:
        field.select()
        document.execCommand("copy")  # unlike the clipboard's own interface, it needs no https

    document.getElementById("crash-copy").onclick = create_proxy(copy)
    document.getElementById("crash-reload").onclick = create_proxy(lambda _: location.reload())
    document.getElementById("crash").showModal()
