"""A seed gives the same moves in WebAssembly as natively."""

from pathlib import Path

from tests.bots import playthrough
from tests.sources import MAIN, append, copy_project


def test_bots_and_coach_think_alike_in_the_page(open_page, make_site, tmp_path):
    sources = copy_project(tmp_path)
    append(tmp_path / MAIN, Path(playthrough.__file__).read_text("utf-8"))
    page = open_page(site=make_site(sources=sources))
    assert page.wait_for_function("() => window.found").json_value() == playthrough.playthrough()
