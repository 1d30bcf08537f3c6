"""Puts the printed parts together with plain models of the bought ones.

The pictures and the collision checks use the same pieces. A cell's pieces have their hole at
x = y = 0, and a section's have its middle there.
"""

from dataclasses import dataclass, replace
from itertools import pairwise
from math import cos, pi, radians, sin

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold, OpType  # type: ignore[import-not-found]

from hardware.kit.printed import sizes, solid

Point = tuple[float, float, float]
LEAD_MM = 0.55


@dataclass(frozen=True)
class Piece:
    kind: str
    shape: Manifold
    at: Point = (0, 0, 0)

    @property
    def placed(self) -> Manifold:
        return self.shape.translate(self.at)


def moved(pieces: list[Piece], x: float = 0, y: float = 0, z: float = 0) -> list[Piece]:
    return [replace(p, at=(p.at[0] + x, p.at[1] + y, p.at[2] + z)) for p in pieces]


def union(shapes: list[Manifold]) -> Manifold:
    return Manifold.batch_boolean(shapes, OpType.Add)


def centres(count: int, step: float | None = None) -> list[float]:
    return [(n - (count - 1) / 2) * (step or sizes().pitch) for n in range(count)]


def peg() -> list[Piece]:
    s = sizes()
    foot = s.deck_top + s.peg_lift
    magnet = Manifold.cylinder(s.magnet_height, s.magnet_diameter / 2, quality=32)
    return [
        Piece("peg", solid("peg"), (0, 0, foot)),
        Piece("magnet", magnet, (0, 0, foot + s.peg_floor)),
    ]


def strip(prefix: str = "") -> Piece:
    return Piece("strip", solid(f"{prefix}strip"), (0, 0, sizes().deck_top))


def cell() -> list[Piece]:
    """A reed from its column's wire, and its diode up to the row's."""
    s = sizes()
    axis_z = s.deck_top - s.skin - s.reed_diameter / 2
    angle = radians(s.reed_angle)

    def on_axis(mm: float) -> Point:
        return (mm * cos(angle), mm * sin(angle), axis_z)

    inner, outer = on_axis(-s.well_width / 2 - s.well_wall - 1.8), s.column_wire_x / cos(angle)
    ends = [on_axis(s.reed_offset + side * s.reed_length / 2) for side in (-1, 1)]
    y, z = s.row_wire_y, axis_z - 0.8
    hook = (3.4, y, _row_wire_z())
    return [
        Piece("reed", _wire(ends, s.reed_diameter)),
        Piece("lead", _wire([inner, on_axis(outer)], LEAD_MM)),
        Piece("lead", _wire([inner, (-4, y, z), (2.8, y, z), hook], LEAD_MM)),
        Piece("diode", _wire([(-2.4, y, z), (1.4, y, z)], 1.8)),
        Piece("band", _wire([(0.5, y, z), (1.1, y, z)], 1.9)),
    ]


def tape(count: int) -> list[Piece]:
    """One row's pixels. The tape is longer than the row, and folds down between the posts."""
    s = sizes()
    radius, drop = (s.pitch - s.post_length) / 4, fold_depth()
    top = s.post_top + s.tape_thickness / 2

    def arc(x: float, z: float, start: float, end: float) -> list[tuple[float, float]]:
        return [(x + radius * cos(a), z + radius * sin(a)) for a in np.linspace(start, end, 7)]

    path: list[tuple[float, float]] = []
    for x in centres(count):
        path += arc(x - s.pitch / 2, top - drop + radius, -pi / 2, 0)
        path += arc(x - s.post_length / 2, top - radius, pi, pi / 2)
        path += arc(x + s.post_length / 2, top - radius, pi / 2, 0)
        path += arc(x + s.pitch / 2, top - drop + radius, pi, 3 * pi / 2)
    under = CrossSection.non_zero([(path[0][0], 0), *path, (path[-1][0], 0)])
    half = s.tape_thickness / 2
    edge = under.offset(half, JoinType.Miter) - under.offset(-half, JoinType.Miter)
    edge ^= CrossSection.square((count * s.pitch - 2, 2 * s.post_top - 2), center=True).translate(
        (0, s.post_top)
    )
    ribbon = edge.extrude(s.tape_width).translate((0, 0, -s.tape_width / 2)).rotate((90, 0, 0))
    pixel = Manifold.cube((s.pixel_size, s.pixel_size, s.pixel_height), center=True)
    z = s.post_top + s.tape_thickness + s.pixel_height / 2
    return [Piece("tape", ribbon), *(Piece("pixel", pixel, (x, 0, z)) for x in centres(count))]


def fold_depth() -> float:
    """A fold is four quarter turns and two straight legs."""
    s = sizes()
    radius: float = (s.pitch - s.post_length) / 4
    legs: float = s.tape_pitch - s.post_length - 2 * pi * radius
    return 2 * radius + legs / 2


def tray(columns: int, rows: int, prefix: str = "") -> list[Piece]:
    row = tape(columns)
    tapes = [piece for y in centres(rows) for piece in moved(row, y=y)]
    return [Piece("tray", solid(f"{prefix}tray")), *tapes]


def deck(columns: int, rows: int, prefix: str = "") -> list[Piece]:
    s = sizes()
    xs, ys, one = centres(columns), centres(rows), cell()
    whole = solid(f"{prefix}deck").rotate((0, 180, 0))
    skin, body = whole.split_by_plane((0, 0, 1), -s.skin - 1e-3)
    z, reach = s.deck_top - s.skin - s.reed_diameter / 2 - LEAD_MM, s.column_wire_x + 0.6
    column = _wire([(0, ys[0] + 2, z), (0, ys[-1] + reach, z)], LEAD_MM)
    row = _wire([(xs[0] - 6, 0, _row_wire_z()), (xs[-1] + 8, 0, _row_wire_z())], LEAD_MM)
    return [
        Piece("skin", skin, (0, 0, s.deck_top)),
        Piece("deck", body, (0, 0, s.deck_top)),
        *(piece for x in xs for y in ys for piece in moved(one, x, y)),
        *(Piece("column", column, (x + s.column_wire_x, 0, 0)) for x in xs),
        *(Piece("row", row, (0, y + s.row_wire_y, 0)) for y in ys),
    ]


def panel() -> list[Piece]:
    """South's, with its middle at x = y = 0."""
    s = sizes()
    back_top = s.panel_top - s.skin - s.display_depth - s.display_gap
    piece = Manifold.cube((5 * s.display_pitch, s.tape_width, s.tape_thickness), center=True)
    pixel = Manifold.cube((s.pixel_size, s.pixel_size, s.pixel_height), center=True)
    button = Manifold.cylinder(29, s.button_diameter / 2, quality=24)
    button += Manifold.cylinder(1.5, s.button_diameter / 2 + 1, quality=24).translate((0, 0, 28))
    board = Manifold.cube((70, 90, 18))
    steps, tape_z = centres(5, s.display_pitch), back_top + s.tape_thickness / 2
    pixel_z = back_top + s.tape_thickness + s.pixel_height / 2
    return [
        Piece("panel", solid("panel").rotate((0, 180, 0)), (0, 0, s.panel_top)),
        Piece("display-back", solid("display-back"), (0, 0, back_top - s.display_back)),
        Piece("controller", board, (-s.tray_width / 2 + 12, -45, 0)),
        *(Piece("tape", piece, (0, y, tape_z)) for y in steps),
        *(Piece("pixel", pixel, (x, y, pixel_z)) for x in steps for y in steps),
        *(
            Piece("button", button, (s.button_x, y, s.panel_top - 28))
            for y in centres(3, s.button_pitch)
        ),
    ]


def _row_wire_z() -> float:
    s = sizes()
    return float(s.deck_top - s.skin - s.row_wire_depth - LEAD_MM / 2)


def _wire(points: list[Point], diameter: float) -> Manifold:
    lengths = []
    for start, end in pairwise(points):
        x, y, z = step = np.subtract(end, start)
        rod = Manifold.cylinder(float(np.linalg.norm(step)), diameter / 2, quality=12)
        tilt, turn = np.degrees(np.arctan2(np.hypot(x, y), z)), np.degrees(np.arctan2(y, x))
        lengths.append(rod.rotate((0, tilt, turn)).translate(start))
    return union(lengths)
