import pytest

from hardware.kit import catalogue, circuit, column, field, power
from hardware.kit.tools import run
from hardware.wiring import Wiring


def test_a_peg_closes_its_own_reed_and_no_pattern_holds_another(s):
    found = field.field()
    assert found.weakest > 2 * field.CLOSES_BY_MT
    assert found.all_neighbours < found.mixed_poles < field.OPENS_BY_MT


def test_a_reed_centred_under_the_peg_would_feel_nothing(s, monkeypatch):
    monkeypatch.setattr(s, "reed_offset", 0)
    assert field.along_reed_mt() == pytest.approx(0, abs=1e-6)


def test_a_peg_lifted_clear_of_its_strip_lets_go(s):
    assert field.along_reed_mt(lift_mm=2 * s.strip_thickness) < field.OPENS_BY_MT


def test_a_peg_closes_its_reed_before_it_seats(s):
    assert field.along_reed_mt(lift_mm=2) > field.CLOSES_BY_MT


def test_a_column_reads_low_and_recovers_well_within_the_scans_wait(ngspice):
    reading = column.simulate(column.spice_deck())
    assert reading.low_volts < column.LOW_VOLTS - 0.25
    assert 1 < reading.rise_us < Wiring().switches.settle_us / 3


def test_a_silicon_diode_with_stronger_pull_ups_would_not_read_low(ngspice):
    silicon = column.spice_deck("IS=2.5n N=1.75 RS=0.6 CJO=4p", pull_up_ohms=4700)
    assert column.simulate(silicon).low_volts > column.LOW_VOLTS


def test_no_frame_overloads_a_fuse_or_starves_a_pixel(s):
    assert power.total_amps() < 0.8 * catalogue.MAIN_FUSE_AMPS
    assert sum(feed.pixels for feed in power.feeds()) == Wiring().pixel_count
    for feed in power.feeds():
        assert feed.amps < catalogue.FEED_FUSE_AMPS
        assert feed.volts > power.PIXEL_MIN_VOLTS


def test_data_passes_from_a_loaded_feed_to_an_idle_one(s):
    lowest = min(feed.volts for feed in power.feeds())
    assert lowest > power.DATA_HIGH_SHARE * power.block_volts()


def test_ngspice_agrees_on_the_drop_along_a_row(s, ngspice):
    count, ohms = len(circuit.LETTERS), power.TAPE_OHMS_PER_M * s.tape_pitch / 1000
    rungs = [f"R{n} p{n} p{n + 1} {ohms}\nI{n} p{n + 1} 0 {power.WHITE_AMPS}" for n in range(count)]
    deck = "\n".join(["row", "V1 p0 0 5", *rungs, ".op", ".end", ""])
    said = run("ngspice", "--batch", stdin=deck).split()
    assert 5 - float(said[said.index(f"p{count}") + 1]) == pytest.approx(
        power.row_drop_volts(), rel=1e-3
    )
