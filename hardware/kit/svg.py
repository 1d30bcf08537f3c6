"""A sheet of white paper, for the diagrams."""

from collections.abc import Iterable
from html import escape

INK, FAINT = "#1f2430", "#667085"
RED, BLUE, GREEN = "#c62828", "#0b62a4", "#00795a"
Spot = tuple[float, float]


class Sheet:
    def __init__(self, title: str, width: int) -> None:
        self.title, self.width = title, width
        self._marks: list[str] = []
        self.text(24, 36, title, size=20, bold=True)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        colour: str = INK,
        anchor: str = "start",
        size: int = 13,
        bold: bool = False,
    ) -> None:
        """`y` is the middle of the letters."""
        weight = ' font-weight="bold"' if bold else ""
        self._marks.append(
            f'<text x="{x:.1f}" y="{y + size * 0.35:.1f}" fill="{colour}" font-size="{size}" '
            f'text-anchor="{anchor}"{weight}>{escape(words)}</text>'
        )

    def line(self, *spots: Spot, colour: str = INK, width: float = 1.5) -> None:
        self._marks.append(
            f'<path d="{_path(spots)}" fill="none" stroke="{colour}" stroke-width="{width}"/>'
        )

    def area(self, *outlines: Iterable[Spot], fill: str, edge: str = INK, width: float = 1) -> None:
        path = "".join(f"{_path(outline)}Z" for outline in outlines)
        self._marks.append(
            f'<path d="{path}" fill="{fill}" stroke="{edge}" stroke-width="{width}"/>'
        )

    def box(self, x: float, y: float, w: float, h: float, fill: str, edge: str = INK) -> None:
        self.area([(x, y), (x + w, y), (x + w, y + h), (x, y + h)], fill=fill, edge=edge)

    def dot(self, x: float, y: float, radius: float = 3, fill: str = INK) -> None:
        self._marks.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{fill}"/>')

    def finish(self, height: float) -> str:
        size = f'width="{self.width}" height="{height:.0f}"'
        head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {height:.0f}" '
            f'{size} font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round">'
        )
        paper = [head, f"<title>{escape(self.title)}</title>", f'<rect {size} fill="#fff"/>']
        return "\n".join([*paper, *self._marks, "</svg>\n"])


def _path(spots: Iterable[Spot]) -> str:
    return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in spots)
