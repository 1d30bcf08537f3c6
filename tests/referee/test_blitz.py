"""The tile is shown at 1 s, and each table is handed over at 2 s: 19 s are left."""

import pytest

BLITZ = "variants: blitz\n1. T e21 d22 e22 f22\nnext: O I\n"
TILE = "+a23 +b23 +a24 +b24"


@pytest.mark.parametrize(("wait", "late"), [(18.99, False), (19.01, True)])
def test_the_last_peg_decides_whether_a_tile_is_in_time(sit, wait, late):
    view = sit(BLITZ).do(wait, TILE, 2, "press south ok")
    assert view.moves[1].late is late


@pytest.mark.parametrize(("wait", "moves"), [(13, 2), (14.1, 1)])
def test_a_needed_ok_may_come_five_seconds_after_the_limit(sit, wait, moves):
    table = sit(BLITZ + "confirm: north")
    assert len(table.do(10, TILE, wait, "press north ok").moves) == moves


def test_a_tile_that_is_changed_after_the_limit_is_late(sit):
    table = sit(BLITZ + "confirm: north")
    assert table.do(10, TILE, 9.5, "-a23 -a24 +c23 +c24").placer == "south"


def test_the_clock_waits_for_an_old_peg_for_ten_seconds_a_turn(sit):
    table = sit(BLITZ)
    assert table.do("-d22", 6.9, "+d22", "-e21", 21.5).placer == "north"
    assert table.wait(1).placer == "south"


def test_the_opponent_cannot_play_a_late_tile_into_the_red(sit):
    table = sit("variants: blitz\nfrontier: 10\nnext: I T")
    view = table.do(20, "+a7 +a8 +a9 +a10", 2, "press north ok")
    assert (view.result, table.says) == (None, "verdict.red-line")


def test_both_displays_show_a_late_tile(sit):
    table = sit(BLITZ)
    table.wait(20)
    assert table.display("south") == table.display("north") == ["tile-O"]
    assert (table.says, table.lit("time")) == ("placing.late", "")


def test_a_restart_keeps_the_placer_and_starts_a_running_clock_afresh(sit):
    table = sit(BLITZ)
    assert table.do(15, "restart", 19).placer == "north"
    assert table.do(2, "restart", 1).placer == "south"


def test_a_pulled_cable_stops_the_clock_and_the_menu_does_not(sit):
    table = sit(BLITZ)
    assert table.do(10, "unplug", 100, "plug", 8).placer == "north"
    assert table.do("press north next", 1).placer == "south"


def test_the_bar_shrinks_and_the_last_five_seconds_tick(sit):
    table = sit(BLITZ)
    bars, ticks = [], []
    for tenth in range(20, 210):
        table.run_to(tenth / 10 + 0.01)
        frame = table.frame()
        bars.append(sum(map(any, frame.holes[370:380])))
        ticks += [tenth / 10] * frame.buzzer
    assert bars == sorted(bars, reverse=True)
    assert (bars[0], bars[-1]) == (10, 1)
    assert ticks == [16, 17, 18, 19, 20]
