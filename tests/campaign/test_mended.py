"""Short traces of the faults that clumsy hands brought to light."""

import pytest

from controller.formats.trace import parse_trace
from controller.rules import holes
from controller.service.simulation import looks

ROW = "a22 b22 c22 d22 e22 f22 g22"
NEARLY_A_ROW = f"pegs: {ROW} a21\nnext: J T\n"
FLAT_J = "h22 i22 j22 j21"


def signed(sign, names):
    return " ".join(sign + name for name in names.split())


def last_look(text):
    *_, (_, view, _) = looks(parse_trace(text))
    return view


@pytest.mark.parametrize("answers_at", [0, 0.5, 12])
def test_a_trace_that_opens_on_a_marked_stuck_switch_keeps_the_mark(answers_at):
    view = last_look(f"""
        next: T O
        broken: j30
        @0 unplug
        @{answers_at} board j30
        @{answers_at} plug
        @20 +e21 +d22 +e22 +f22
        @22 look
    """)
    assert (len(view.moves), view.broken) == (1, holes("j30"))


def test_a_knock_that_drops_a_peg_does_not_fix_a_tile_that_was_only_tried():
    view = last_look(f"""{NEARLY_A_ROW}
        @2 {signed("+", FLAT_J)}
        @2.2 {signed("-", f"{ROW} {FLAT_J} a21")}
        @2.4 {signed("+", f"{ROW} {FLAT_J}")}
        @2.7 -h22
        @2.9 -i22
        @6 look
    """)
    assert (view.moves, view.missing) == ((), holes("a21"))


def test_a_tile_whose_peg_was_being_moved_is_not_taken_when_the_strip_is_lifted():
    # The peg may have gone to h23, which makes another J, just before the strip rose.
    view = last_look(f"""{NEARLY_A_ROW}
        @2 {signed("+", FLAT_J)}
        @2.3 -j21
        @2.6 {signed("-", f"{ROW} h22 i22 j22")}
        @6 look
    """)
    assert not view.moves


def test_a_switch_that_changes_just_within_the_settle_time_is_chattering():
    flips = (f"@{2 + n * 0.99:.2f} {'+-'[n % 2]}j30" for n in range(8))
    assert last_look("\n".join(["next: T", *flips, "@9.5 look"])).chattering == holes("j30")


def test_ok_does_not_play_an_eager_tile_that_has_been_replaced_by_another():
    view = last_look(f"""{NEARLY_A_ROW}confirm: south
        @2 {signed("+", FLAT_J)}
        @2.4 {signed("-", f"{ROW} h22 i22 j22")}
        @5 -j21
        @6 +d21 +e21 +f21 +f20
        @6.5 press south ok
        @9 look
    """)
    assert not view.moves


MANY = "a22 b22 c22 d22 e22 f22 a21 b21 c21 d21 e21 f21"


@pytest.mark.parametrize(
    ("phase", "asked_for"),
    [("arranging", "recheck"), ("placing", "look")],
    ids=["after an undo", "after a spill"],
)
def test_ok_leads_peg_by_peg_past_a_stuck_switch_that_passes_for_a_strip(sit, phase, asked_for):
    table = sit(f"pegs: {MANY} i20\nnext: T O")
    table.do("board a22 i19", asked_for, 2)
    assert (table.view.phase, table.says) == (phase, "step.slide")
    table.do("press south ok")
    assert table.view.step.put_in == holes(f"{MANY} i20") - holes("a22")
    table.do("+b22", 2)
    assert "c22" in table.lit("put-in")
    table.do(signed("+", f"{MANY} i20"), 2)
    assert (table.view.missing, table.view.extra, table.view.moves) == (holes(""), holes("i19"), ())


def test_a_second_ok_brings_the_strips_back(sit):
    table = sit(f"pegs: {MANY}\nnext: T O")
    table.do(f"board {MANY.replace('21', '19').replace('22', '20')}", "recheck", 2)
    for then in ("step.move-pegs", "step.slide"):
        table.do("press south ok")
        assert table.says == then
