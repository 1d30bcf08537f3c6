"""The ready-made STL files, which test_outputs.py holds to the model."""

import itertools

import numpy as np
import pytest
from manifold3d import CrossSection, Manifold

from hardware.kit import assembly, circuit
from hardware.kit.assembly import centres, moved, union
from hardware.kit.printed import BED_MM, PRINTED, solid

pytestmark = pytest.mark.usefixtures("s")
NAMES = [part.name for part in PRINTED]
TOUCH_MM3 = 0.01


def overlap(one, other):
    return (one ^ other).volume()


def whole(pieces, *kinds):
    return union([piece.placed for piece in pieces if piece.kind in kinds or not kinds])


def collisions(pieces):
    """The kinds of piece that run into each other."""
    joined = [{"reed", "lead"}, {"lead", "diode", "band"}, {"lead", "column"}, {"lead", "row"}]
    shapes = {kind: whole(pieces, kind) for kind in {piece.kind for piece in pieces}}
    return [
        (one, other)
        for one, other in itertools.combinations(sorted(shapes), 2)
        if not any({one, other} <= group for group in joined)
        and overlap(shapes[one], shapes[other]) > TOUCH_MM3
    ]


def section(columns, rows, prefix=""):
    pieces = assembly.tray(columns, rows, prefix) + assembly.deck(columns, rows, prefix)
    for y in centres(rows):
        pieces += moved([assembly.strip(prefix)], y=y)
        for x in centres(columns):
            pieces += moved(assembly.peg(), x, y)
    return pieces


@pytest.mark.parametrize("name", NAMES)
def test_a_part_is_one_solid_that_fits_the_bed(name):
    part = solid(name)
    assert len([body for body in part.decompose() if body.volume() > 0]) == 1
    x, y, z, far_x, far_y, _ = part.bounding_box()
    assert z == pytest.approx(0)
    assert max(far_x - x, far_y - y) <= BED_MM


@pytest.mark.parametrize("name", NAMES)
def test_a_part_prints_without_supports(name):
    mesh = solid(name).to_mesh()
    corners = mesh.vert_properties[mesh.tri_verts, :3].astype(float)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    steep = normals[:, 2] < -np.sin(np.radians(46)) * np.linalg.norm(normals, axis=1) - 1e-6
    hanging = corners[steep & (corners[:, :, 2].max(axis=1) > 0.01)]
    for height in np.unique(hanging[:, :, 2].round(2)):
        # What hangs must be a short bridge: near support, and with support all round it.
        below, above = (solid(name).slice(height + step) for step in (-0.05, 0.05))
        assert (above - below.offset(2.5).offset(-2.2)).area() < 0.01


def test_nothing_collides_in_a_full_section(s):
    assert collisions(section(s.columns, s.rows)) == []


def test_nothing_collides_on_the_trial_board():
    assert collisions(section(3, 3, "trial-")) == []


def test_nothing_collides_in_a_panel():
    assert collisions(assembly.panel()) == []


def test_a_peg_pushed_down_is_seen_to_collide():
    assert collisions([assembly.strip(), *moved(assembly.peg(), 10, z=-0.2)]) == [("peg", "strip")]


def test_a_section_meets_the_next_and_both_panels(s):
    one, length = whole(section(s.columns, s.rows)), s.rows * s.pitch
    south = whole(moved(assembly.panel(), y=-(length + s.panel_depth) / 2))
    for neighbour in (one.translate((0, length, 0)), south, south.rotate((0, 0, 180))):
        assert overlap(one, neighbour) < TOUCH_MM3
    assert circuit.ROWS % s.rows == 0
    assert len(circuit.LETTERS) == s.columns


def test_bare_wires_keep_their_distance(s):
    inner, diode_leads = (piece.placed for piece in assembly.cell()[1:3])
    pieces = assembly.deck(3, 3, "trial-") + assembly.tray(3, 3, "trial-")
    rows, columns = whole(pieces, "row"), whole(pieces, "column")
    assert rows.min_gap(columns, 9) > 2
    assert rows.min_gap(inner, 9) > 2
    assert columns.min_gap(diode_leads, 9) > 2
    assert whole(pieces, "tape").min_gap(whole(pieces, "row", "column", "lead"), 9) > 2


def test_the_magnet_is_sealed_in_at_the_gap_that_the_field_assumes(s):
    peg, magnet = (piece.placed for piece in assembly.peg())
    _, _, face, _, _, top = magnet.bounding_box()
    air = Manifold.cube((200, 200, 200), center=True) - peg
    space, outside = sorted(air.decompose(), key=Manifold.volume)
    assert space.min_gap(outside, 5) == pytest.approx(s.peg_floor, abs=1e-3)
    assert space.bounding_box()[2] == pytest.approx(face, abs=1e-3)
    assert 0.1 < space.bounding_box()[5] - top < 0.3  # The nozzle clears it, and it stays flat.
    reed = assembly.cell()[0].placed.bounding_box()
    assert face - (reed[2] + reed[5]) / 2 == pytest.approx(s.magnet_gap, abs=1e-3)


def test_a_peg_rides_in_its_strip_clear_of_the_deck(s):
    strip, peg = assembly.strip().placed, moved(assembly.peg(), s.pitch / 2)[0].placed
    assert peg.bounding_box()[2] - strip.bounding_box()[2] > 0.3
    assert overlap(strip, peg.translate((0, 0, -0.1))) > 1
    assert overlap(strip, peg.translate((0.15, 0, 0.5))) == 0


def test_a_strip_drops_on_to_its_row_and_must_climb_to_leave_it(s):
    tray, strip = solid("tray"), assembly.strip().placed

    def blocked(off_row, lift):
        return overlap(tray, strip.translate((0, s.pitch / 2 + off_row, lift))) > TOUCH_MM3

    assert not blocked(0, 0)
    assert blocked(0.4, 0)
    assert blocked(-0.4, 0)
    assert blocked(s.pitch / 2, s.ridge_height / 2)
    assert not any(blocked(mm, s.ridge_height) for mm in range(s.pitch))
    assert s.rail_height > 3 * s.ridge_height


def test_a_strip_lifts_straight_out_of_a_full_tray_and_fits_end_for_end(s):
    strip = assembly.strip().placed.translate((0, s.pitch / 2, 0))
    around = union([solid("tray"), *(strip.translate((0, y, 0)) for y in (-s.pitch, s.pitch))])
    assert all(overlap(around, strip.translate((0, 0, z))) < TOUCH_MM3 for z in range(20))
    assert (solid("strip") - solid("strip").rotate((0, 0, 180))).volume() < 0.1


@pytest.mark.parametrize(("pegs", "clear_share"), [(0, 0.75), (1, 0.65)])
def test_light_goes_up_through_each_hole(s, pegs, clear_share):
    pieces = [*assembly.tray(3, 3, "trial-"), *assembly.deck(3, 3, "trial-")]
    pieces += [assembly.strip("trial-"), *assembly.peg() * pegs]
    opaque = [p for p in pieces if p.kind not in ("skin", "peg", "pixel")]
    pixel_top = s.post_top + s.tape_thickness + s.pixel_height
    shadow = whole(opaque).trim_by_plane((0, 0, 1), pixel_top).project()
    hole = CrossSection.circle(s.hole_diameter / 2, 64)
    assert (hole - shadow).area() / hole.area() > clear_share


def test_the_tape_reaches_its_posts_and_leaves_room_for_the_cables(s):
    tape = assembly.tape(s.columns)[0].placed
    length = tape.volume() / s.tape_width / s.tape_thickness
    assert length == pytest.approx(s.columns * s.tape_pitch, rel=0.02)
    # Section 1 is the fullest: every line and feed passes under it. Ribbons stack four high.
    ribbon, pair = (10, 4 * 1.0), (2 * 2.2, 2.2)
    lane = Manifold.cube((ribbon[0] + 1, 100, ribbon[1] + pair[1]), center=True)
    lane = lane.translate((0, 0, s.tray_floor + (ribbon[1] + pair[1]) / 2))
    filled = whole(assembly.tray(s.columns, s.rows))
    free = [x for x in centres(s.columns - 1) if overlap(filled, lane.translate((x, 0, 0))) < 0.01]
    assert len(free) >= len(circuit.FEEDS)
