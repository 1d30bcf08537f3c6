"""Labelled drawings, cut from the assembled model."""

from collections.abc import Callable

from manifold3d import CrossSection  # type: ignore[import-not-found]

from hardware.kit import assembly
from hardware.kit.assembly import centres, moved
from hardware.kit.pictures import COLOURS
from hardware.kit.printed import TRIAL_SIZE, sizes
from hardware.kit.svg import FAINT, INK, Sheet, Spot

PX_PER_MM = 11
Paper = Callable[[float, float], Spot]


def section() -> str:
    s, size = sizes(), TRIAL_SIZE
    sheet = Sheet("A cut along one row of the trial board", 1160)

    def paper(x: float, z: float) -> Spot:
        return 450 + x * PX_PER_MM, 600 - z * PX_PER_MM

    pieces = [*assembly.tray(size, size, "trial-"), *assembly.deck(size, size, "trial-")]
    pieces += [assembly.strip("trial-"), *moved(assembly.peg(), s.pitch)]
    for piece in sorted(pieces, key=lambda piece: piece.kind == "reed"):
        upright = piece.placed.rotate((-90, 0, 0))
        # A cut would show only the tip of a reed, so the middle row's are drawn whole.
        whole = piece.kind == "reed" and piece.at[1] == 0
        _fill(sheet, paper, upright.project() if whole else upright.slice(0.01), piece.kind)
    for words, x, z in (
        ("Peg, translucent", s.pitch + 1, s.deck_top + s.peg_height - 2),
        ("Strip, lifted by its grips", s.pitch + 13, s.deck_top + 11),
        ("Magnet, sealed in", s.pitch + 1, s.deck_top + s.peg_floor + s.magnet_height),
        ("Deck: a translucent skin", s.pitch + 11.5, s.deck_top - s.skin / 2),
        (f"Reed, {s.magnet_gap:g} mm under the magnet", s.pitch + 3, s.deck_top - 2.2),
        ("Pixel, in its black well", s.pitch + 1, s.post_top + 1),
        ("Tape, folded between the posts", s.pitch + 7, s.post_top - 5),
        ("Room for cables", s.pitch + 9, s.tray_floor + 3),
        ("Tray", s.pitch + 15, 1),
    ):
        _label(sheet, words, paper(x, z), 900)
    return sheet.finish(630)


def underside() -> str:
    s, size = sizes(), TRIAL_SIZE
    sheet = Sheet("The trial deck, face down on the bench", 1160)
    sheet.text(24, 64, "From this side column a is on the right. Row 1 is nearest to you.", FAINT)

    def paper(x: float, y: float) -> Spot:
        return 420 - x * PX_PER_MM, 460 - y * PX_PER_MM

    order = ["skin", "deck", "lead", "reed", "column", "diode", "band", "row"]
    for piece in sorted(assembly.deck(size, size, "trial-"), key=lambda p: order.index(p.kind)):
        if piece.kind == "deck":
            _fill(sheet, paper, piece.placed.project(), "display-back")
            _fill(sheet, paper, piece.placed.slice(s.deck_top - s.well_depth / 2), "deck")
        else:
            _fill(sheet, paper, piece.placed.project(), piece.kind)
    for n, mm in enumerate(centres(size)):
        sheet.text(paper(mm, 0)[0], 812, "abc"[n], INK, "middle", 16, bold=True)
        sheet.text(44, paper(0, mm)[1], str(n + 1), INK, "middle", 16, bold=True)
    a = -s.pitch
    for words, x, y in (
        ("Outer lead, soldered to the column wire", a + s.column_wire_x, s.pitch + 11.3),
        ("Reed, in its bed against the skin", a + 4, s.pitch + 4),
        ("Inner lead, soldered to the diode", a - 5.8, s.pitch - 5.8),
        ("Screw", a + s.screw_at[0], s.screw_at[1]),
        ("Column wire, low down on the leads", a + s.column_wire_x, 1),
        ("Diode: the band's lead rises to the row wire", a + 0.8, s.row_wire_y - 0.8),
        ("Row wire, high up on its rests", a - 5, a + s.row_wire_y),
    ):
        _label(sheet, words, paper(x, y), 810)
    return sheet.finish(836)


def _fill(sheet: Sheet, paper: Paper, shape: CrossSection, kind: str) -> None:
    outlines = [[paper(x, y) for x, y in ring] for ring in shape.simplify(0.02).to_polygons()]
    if outlines:
        sheet.area(*outlines, fill=COLOURS[kind], width=0.6)


def _label(sheet: Sheet, words: str, spot: Spot, margin: float) -> None:
    sheet.line(spot, (margin, spot[1]), colour="#d81b60", width=1)
    sheet.dot(*spot, 3, "#d81b60")
    sheet.text(margin + 8, spot[1], words, size=15)
