import sys
from pathlib import Path

import pytest

from tests.browser.rig import LAPTOP, PHONE
from tests.browser.tour import tour

AXE = Path(sys.prefix, "tools/node_modules/axe-core/axe.min.js")

# The holes are hidden from screen readers, which hear the board in words, and are slow to check.
SERIOUS_FINDINGS = """async () => {
    const leftOut = { exclude: [[".wood"], [".pixels i"], [".gauge"], [".switches"]] };
    const { violations } = await axe.run(leftOut, { resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
SCROLLING_SIDEWAYS = """(width) => [...document.querySelectorAll("html, dialog, .card, aside")]
    .filter((box) => box.scrollWidth > Math.min(box.clientWidth, width) + 1)
    .map((box) => `${box.tagName}.${box.className} is ${box.scrollWidth} px wide`)"""
SMALL_HOLES = """() => [...document.querySelectorAll("[data-hole=a1]")]
    .map((hole) => Math.min(hole.offsetWidth, hole.offsetHeight))
    .filter((size) => size < 24)
    .map((size) => `holes of ${size} px`)"""


@pytest.mark.parametrize(
    ("device", "locale", "scheme"),
    [(PHONE, "fr-FR", "dark"), (LAPTOP, "en-GB", "light")],
    ids=["phone", "laptop"],
)
def test_every_screen_fits_its_width_and_has_no_serious_axe_finding(
    serve, visit, device, locale, scheme
):
    if not AXE.exists():
        pytest.skip(f"needs axe-core: npm install --prefix {AXE.parents[2]} axe-core")
    you = visit(serve().url, device, locale=locale, color_scheme=scheme)
    you.page.evaluate(AXE.read_text(encoding="utf-8"))
    width = device["viewport"]["width"]
    faults = [
        f"{screen}: {fault}"
        for screen in tour(you)
        for check in (SERIOUS_FINDINGS, SCROLLING_SIDEWAYS, SMALL_HOLES)
        for fault in you.page.evaluate(check, width)
    ]
    assert not faults, "\n".join(faults)
