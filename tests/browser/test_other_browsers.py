"""What other browsers do, and what fingers do, as far as Chromium can show it."""

from playwright.sync_api import expect

from tests.browser.rig import PHONE
from tests.browser.tour import after


def test_the_board_keeps_its_length_where_clipping_lets_a_box_shrink(serve, visit):
    you = visit(serve("next: O").url, PHONE)
    you.page.locator(".aiming").wait_for()
    # Safari sizes `overflow: clip` as the others size `hidden`.
    you.page.locator(".strips").evaluate("(strips) => (strips.style.overflow = 'hidden')")
    board, pitch = you.page.locator(".strips").bounding_box(), you.hole("a1").bounding_box()
    assert board["height"] == 44 * pitch["height"]


def test_a_replay_goes_on_when_the_browser_refuses_to_change_the_address(serve, visit):
    you = visit(serve(after(6)).url + "#/games/1/2")
    expect(you.page.locator(".stage .pegged")).to_have_count(8)
    you.page.evaluate("""() => {
        history.replaceState = () => { throw new DOMException("Too often", "SecurityError") };
    }""")
    you.page.keyboard.press("ArrowRight")
    expect(you.page.locator(".stage .pegged")).to_have_count(12)


def test_the_click_that_safari_adds_to_a_control_click_places_nothing(serve, visit):
    you = visit(serve("next: T T").url)
    you.page.locator(".aiming").wait_for()
    you.hole("h21").click(modifiers=["Control"])
    you.place("a21 b21 c21 b22", after=0)
    you.wait_for("placing", moves=1)
    assert you.holes(".pegged") == {"a21", "b21", "c21", "b22"}


def test_a_tap_beside_a_dialog_closes_it_and_presses_nothing_behind(serve, visit):
    you = visit(serve().url, PHONE)
    link = you.page.get_by_role("link", name="Rules").bounding_box()
    you.press("settings")
    you.page.evaluate("addEventListener('click', (e) => (window.clicked = e.target.tagName))")
    you.page.touchscreen.tap(link["x"] + link["width"] / 2, link["y"] + link["height"] / 2)
    expect(you.page.locator("dialog")).to_have_count(0)
    assert you.page.evaluate("window.clicked") == "DIALOG"


def test_a_press_on_a_dialogs_own_edge_leaves_it_open(serve, visit):
    you = visit(serve().url)
    you.press("start.options")
    box = you.page.locator("dialog")
    # Scrollbars are hidden here. A border belongs to the box in the same way.
    box.evaluate("(box) => (box.style.borderLeft = '12px solid')")
    box.click(position={"x": -6, "y": 100}, force=True)
    assert you.page.evaluate("document.querySelector('dialog')?.open")
