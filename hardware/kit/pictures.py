"""Pictures of the model, taken by OpenSCAD."""

import os
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from manifold3d import Manifold  # type: ignore[import-not-found]
from PIL import Image, ImageChops, ImageOps

from hardware.kit import assembly, circuit
from hardware.kit.assembly import Piece, centres, moved
from hardware.kit.printed import TRIAL_SIZE, sizes, solid, write_stl
from hardware.kit.tools import run

COLOURS = {
    "tray": "#6b7380", "deck": "#3d434d", "panel": "#565d68", "display-back": "#9aa2ae",
    "skin": "#dfe6ea", "strip": "#f4eee0", "peg": "#b5dcec", "magnet": "#8a8f98",
    "reed": "#6fd3b4", "lead": "#d9d9d9", "diode": "#e8833a", "band": "#111111",
    "column": "#f2c230", "row": "#4f9fe8", "tape": "#c98a4b", "pixel": "#ffe680",
    "button": "#d5d9df", "controller": "#2f7d4f", "plywood": "#d8b98a",
    "red": "#ff3b30", "green": "#35d07f", "violet": "#c77dff", "dark": "#2b2f36",
}  # fmt: skip
# From row 26 down to row 19. South has just built a T, drawn as o.
GAME = """
    .........#
    ....##...#
    ##..###.##
    ##.####.##
    ###o######
    ##ooo.###.
    #......##.
    .......#..
"""
PEGS = {
    (column, 26 - down): {"#": "peg", "o": "violet"}[mark]
    for down, row in enumerate(GAME.split())
    for column, mark in enumerate(row)
    if mark != "."
}
PAPER = (250, 250, 250)
"""The background of OpenSCAD's Nature colours."""
RED_LINES, FRONT_LINES = (8, 37), (22, 23)


def board() -> list[Piece]:
    """In the middle of a game."""
    s, columns = sizes(), len(circuit.LETTERS)
    xs, ys = centres(columns), centres(circuit.ROWS)
    shown = ("tray", "skin")
    section = [*assembly.tray(columns, s.rows), *assembly.deck(columns, s.rows)]
    section = [piece for piece in section if piece.kind in shown]
    length = circuit.ROWS * s.pitch + 2 * s.panel_depth
    pieces = [
        Piece("plywood", Manifold.cube((s.tray_width + 5, length + 20, 12), True), (0, 0, -6))
    ]
    for y in centres(circuit.ROWS // s.rows, s.rows * s.pitch):
        pieces += moved(section, y=y)
    glow = Manifold.cylinder(s.strip_thickness - 1, s.hole_diameter / 2 - 0.1, quality=24)
    for row, y in enumerate(ys, 1):
        pieces += moved([assembly.strip()], y=y)
        for column, x in enumerate(xs):
            if (column, row) in PEGS:
                pieces += moved([replace(assembly.peg()[0], kind=PEGS[column, row])], x, y)
            elif row in RED_LINES + FRONT_LINES:
                pieces.append(
                    Piece("red" if row in RED_LINES else "green", glow, (x, y, s.deck_top))
                )
    south = moved(_lit_panel({7, 11, 12, 13}), y=(s.panel_depth - length) / 2)
    north = moved(_lit_panel(set()), y=(s.panel_depth - length) / 2)
    return pieces + south + [Piece(p.kind, p.placed.rotate((0, 0, 180))) for p in north]


def trial() -> list[Piece]:
    """Its layers, lifted apart."""
    s, size = sizes(), TRIAL_SIZE
    strips = [piece for y in centres(size) for piece in moved([assembly.strip("trial-")], y=y)]
    return [
        *assembly.tray(size, size, "trial-"),
        *moved(assembly.deck(size, size, "trial-"), z=42),
        *moved(strips, z=78),
        *moved(assembly.peg(), s.pitch, -s.pitch, 78),
        *moved(assembly.peg(), 0, 0, 100),
    ]


def section() -> list[Piece]:
    """A tray with its tape, and beyond it a deck turned over like a lid."""
    s, columns = sizes(), len(circuit.LETTERS)
    lid = [Piece(p.kind, p.placed.rotate((180, 0, 0))) for p in assembly.deck(columns, s.rows)]
    return [*assembly.tray(columns, s.rows), *moved(lid, y=115, z=s.deck_top)]


def prints() -> list[Piece]:
    """As they lie on the bed."""
    places = {
        "tray": (-120, 75), "deck": (-120, -20), "strip": (-120, -90), "peg": (20, -95),
        "panel": (120, 65), "display-back": (120, -55),
    }  # fmt: skip
    pieces = [Piece(name, solid(name), (x, y, 0)) for name, (x, y) in places.items()]
    return [replace(p, kind="tray") if p.kind in ("deck", "panel") else p for p in pieces]


# Each picture's pieces, and the camera's tilt and turn in degrees.
SCENES: dict[str, tuple[Callable[[], list[Piece]], int, int]] = {
    "board.png": (board, 56, 58),
    "trial.png": (trial, 64, 22),
    "section.png": (section, 42, 16),
    "prints.png": (prints, 36, 20),
}


def photograph(name: str) -> Image.Image:
    scene, tilt, turn = SCENES[name]
    with tempfile.TemporaryDirectory() as folder:
        script, shot = Path(folder, "scene.scad"), Path(folder, "scene.png")
        script.write_text(_script(scene(), Path(folder)), encoding="utf-8")
        screen = (
            ("xvfb-run", "-a") if sys.platform == "linux" and "DISPLAY" not in os.environ else ()
        )
        view = (f"--camera=0,0,0,{tilt},0,{turn},1000", "--viewall", "--autocenter")
        paper = ("--imgsize=4000,3000", "--colorscheme=Nature")
        run(*screen, "openscad", *view, *paper, "-o", str(shot), str(script))
        picture = Image.open(shot).convert("RGB")
    drawn = ImageChops.difference(picture, Image.new("RGB", picture.size, PAPER)).getbbox()
    picture = ImageOps.expand(picture.crop(drawn), 60, PAPER)
    picture = ImageOps.contain(picture, (1500, 900), Image.Resampling.LANCZOS)
    return picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)


def _lit_panel(lit: set[int]) -> list[Piece]:
    s = sizes()
    window = Manifold.cube((s.display_pitch - 1.2, s.display_pitch - 1.2, 0.6), center=True)
    steps = centres(5, s.display_pitch)
    spots = [(x, -y, s.panel_top) for y in steps for x in steps]
    return [
        *(piece for piece in assembly.panel() if piece.kind in ("panel", "button")),
        *(Piece("violet" if n in lit else "dark", window, at) for n, at in enumerate(spots)),
    ]


def _script(pieces: list[Piece], folder: Path) -> str:
    files: dict[int, str] = {}
    lines = []
    for piece in pieces:
        if id(piece.shape) not in files:
            files[id(piece.shape)] = f"{len(files)}.stl"
            write_stl(piece.shape, folder / files[id(piece.shape)])
        place, file = list(piece.at), files[id(piece.shape)]
        lines.append(f'color("{COLOURS[piece.kind]}") translate({place}) import("{file}");')
    return "\n".join(lines)
