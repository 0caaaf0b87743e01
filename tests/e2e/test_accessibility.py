"""axe-core finds nothing, on any screen and in either theme."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.e2e.sights import TOURS, findings
from tests.e2e.tabletop import sit
from tests.e2e.turns import turn_at

VIOLATIONS = """async () => {
  const { violations, passes } = await axe.run({ resultTypes: ["violations"] });
  if (!passes.length) throw new Error("axe checked nothing");
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`));
}"""
PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}


def violations(page, looks):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for theme, size in looks:
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size(size)
        page.evaluate("frames_pass(2).then(() => document.getAnimations().map((a) => a.finish()))")
        yield from (f"{theme}, {size['width']} wide, {v}" for v in page.evaluate(VIOLATIONS))


@pytest.mark.parametrize("tour", TOURS)
@pytest.mark.parametrize(
    "looks",
    [
        pytest.param([("dark", PHONE), ("light", DESKTOP)], id="usual"),
        pytest.param([("light", PHONE), ("dark", DESKTOP)], id="others", marks=pytest.mark.long),
    ],
)
def test_axe_finds_no_violation(touring, tour, looks):
    found = findings(touring, tour, lambda: violations(touring, looks))
    assert not found, "\n".join(found)


@pytest.mark.journey("a screen reader")
def test_axe_finds_no_violation_from_the_home_screen_to_a_result(desktop):
    def tour(page):
        sit(page, route="")
        yield "home"
        yield from turn_at("dominoes", 2)(page)

    found = findings(desktop, tour, lambda: violations(desktop, [("light", DESKTOP)]))
    assert not found, "\n".join(found)
