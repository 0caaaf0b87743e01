"""Finds the Chromium that tests and benchmarks drive."""

import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def installed():
    """The one named by BONEYARD_CHROMIUM, else one on PATH, else None for Playwright's own."""
    if chosen := os.environ.get("BONEYARD_CHROMIUM"):
        return shutil.which(chosen) or chosen
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=installed())
