"""Finds the Chromium that tests and benchmarks drive."""

import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
SHELL = "chromium-headless-shell"

# These halve what a new page costs. Most tests would end before the optimising compiler had paid
# for itself, and each window would load two pages for its address bar. Our list of features
# replaces Playwright's, so it goes on with those of Playwright's that bear on a test.
_UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "PaintHolding,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,OptimizationHints,"
    "NetworkTimeServiceQuerying,PreconnectToSearch"
)
FOR_SHORT_VISITS = (
    "--js-flags=--liftoff-only",
    f"--disable-features={_UNWANTED}",
    "--audio-buffer-size=8192",  # a page that has made a sound goes on mixing silence
)


def installed():
    """The one named by BONEYARD_CHROMIUM, else one on PATH, else None for Playwright's own."""
    if chosen := os.environ.get("BONEYARD_CHROMIUM"):
        return shutil.which(chosen) or chosen
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright, flags=()):
    return playwright.chromium.launch(executable_path=installed(), channel="chromium", args=flags)


def launch_shell(playwright, flags=()):
    """Chromium with no windows round its pages, which costs a quarter less, if there is one."""
    shell = None if os.environ.get("BONEYARD_CHROMIUM") else shutil.which(SHELL)
    return playwright.chromium.launch(executable_path=shell or installed(), args=flags)
