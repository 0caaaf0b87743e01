"""Finds the Chromium that tests and benchmarks drive."""

import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")

# These halve what a new page costs. Most tests would end before the optimising compiler had paid
# for itself, and each window would load two pages for its address bar. Our list of features
# replaces Playwright's, so it goes on with those of Playwright's that bear on a test.
_UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "PaintHolding,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,OptimizationHints,"
    "NetworkTimeServiceQuerying,PreconnectToSearch"
)
FOR_SHORT_VISITS = ("--js-flags=--liftoff-only", f"--disable-features={_UNWANTED}")


def installed():
    """The one named by BONEYARD_CHROMIUM, else one on PATH, else None for Playwright's own."""
    if chosen := os.environ.get("BONEYARD_CHROMIUM"):
        return shutil.which(chosen) or chosen
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright, flags=()):
    return playwright.chromium.launch(executable_path=installed(), args=flags)
