"""Every generated file: how to make it, and how to tell that it is stale.

Text is compared with a fresh copy, and an STL file with a fresh render, as a solid. A picture of
the model differs with the graphics driver, so it carries a fingerprint of its sources instead.
"""

import hashlib
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PIL.PngImagePlugin import PngInfo

from hardware.kit import KIT, ROOT, circuit, column, drawings, figures, pictures, shopping
from hardware.kit.chain_map import chain_map
from hardware.kit.printed import MODEL, PRINTED, Printed, read_stl, same_shape
from hardware.kit.schematic import SHEETS, schematic

IMAGES = ROOT / "docs" / "images" / "kit"
GUIDE = ROOT / "docs" / "building.md"
PICTURE_SOURCES = ("assembly.py", "drawings.py", "pictures.py", "svg.py")


@dataclass(frozen=True)
class Text:
    path: Path
    text: Callable[[], str]

    def is_fresh(self) -> bool:
        return self.path.exists() and self.path.read_text(encoding="utf-8") == self.text()

    def make(self) -> None:
        self.path.write_text(self.text(), encoding="utf-8", newline="\n")


@dataclass(frozen=True)
class Stl:
    path: Path
    part: Printed

    def is_fresh(self) -> bool:
        if not self.path.exists():
            return False
        with tempfile.TemporaryDirectory() as folder:
            fresh = Path(folder, self.path.name)
            self.part.render(fresh)
            return same_shape(read_stl(fresh), read_stl(self.path))

    def make(self) -> None:
        self.part.render(self.path)


@dataclass(frozen=True)
class Picture:
    path: Path
    draw: Callable[[Path, str], None]

    def is_fresh(self) -> bool:
        return self.path.exists() and fingerprint().encode() in self.path.read_bytes()

    def make(self) -> None:
        self.draw(self.path, fingerprint())


def outputs() -> list[Text | Stl | Picture]:
    """In the order of making: the rest measure the STL files."""
    return [
        *(Stl(part.stl, part) for part in PRINTED),
        Text(KIT / "netlist.txt", circuit.netlist),
        Text(KIT / "parts.csv", shopping.parts_csv),
        Text(KIT / "column.cir", column.spice_deck),
        *(Text(IMAGES / name, partial(schematic, name)) for name in SHEETS),
        Text(IMAGES / "chain.svg", chain_map),
        Picture(IMAGES / "cut.svg", partial(_save_drawing, drawings.section)),
        Picture(IMAGES / "underside.svg", partial(_save_drawing, drawings.underside)),
        *(Picture(IMAGES / name, _save_photograph) for name in pictures.SCENES),
        Text(GUIDE, lambda: figures.filled_in(GUIDE.read_text(encoding="utf-8"))),
    ]


def fingerprint() -> str:
    sources = [*sorted(MODEL.glob("*.scad")), *(KIT / name for name in PICTURE_SOURCES)]
    words = [word for path in sources for word in path.read_text(encoding="utf-8").split()]
    words += [str(circuit.ROWS), circuit.LETTERS]
    return "model-" + hashlib.sha256("".join(words).encode()).hexdigest()[:16]


def _save_drawing(draw: Callable[[], str], path: Path, mark: str) -> None:
    path.write_text(f"{draw()}<!-- {mark} -->\n", encoding="utf-8", newline="\n")


def _save_photograph(path: Path, mark: str) -> None:
    info = PngInfo()
    info.add_text("Source", mark)
    pictures.photograph(path.name).save(path, pnginfo=info, optimize=True)
