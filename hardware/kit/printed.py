"""The printed parts: their sizes, and their solids as OpenSCAD renders them."""

import json
import re
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from manifold3d import Manifold, ManifoldError, Mesh  # type: ignore[import-not-found]

from hardware.kit import KIT
from hardware.kit.tools import KitError, run

MODEL = KIT / "model"
BED_MM = 220
TRIAL_SIZE = 3
STL_HEADER_BYTES = 80
STL_TRIANGLE = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


@dataclass(frozen=True)
class Printed:
    model: str
    trial: bool = False

    @property
    def name(self) -> str:
        return f"trial-{self.model}" if self.trial else self.model

    @property
    def stl(self) -> Path:
        return KIT / "stl" / f"{self.name}.stl"

    def render(self, target: Path) -> None:
        options = ["--hardwarnings", "--export-format", "binstl", "-o", str(target)]
        if self.trial:
            options += ["-D", f"columns={TRIAL_SIZE}", "-D", f"rows={TRIAL_SIZE}"]
        run("openscad", *options, str(MODEL / f"{self.model}.scad"))


PRINTED = (
    *map(Printed, ("strip", "peg", "tray", "deck", "panel", "display-back")),
    *(Printed(model, trial=True) for model in ("strip", "tray", "deck")),
)


@cache
def sizes() -> SimpleNamespace:
    """Every value of dimensions.scad, by its name there."""
    source = (MODEL / "dimensions.scad").read_text(encoding="utf-8")
    names = re.findall(r"^(\w+) =", source, re.MULTILINE)
    with tempfile.TemporaryDirectory() as folder:
        asking, answer = Path(folder, "sizes.scad"), Path(folder, "sizes.echo")
        asking.write_text(f"{source}\necho([{', '.join(names)}]);", encoding="utf-8")
        run("openscad", "-o", str(answer), str(asking))
        said = answer.read_text(encoding="utf-8")
    if not said.startswith("ECHO:"):
        raise KitError(f"Mend dimensions.scad. OpenSCAD said:\n{said.strip()}")
    return SimpleNamespace(**dict(zip(names, json.loads(said.removeprefix("ECHO:")), strict=True)))


@cache
def solid(name: str) -> Manifold:
    """A ready-made part, as it lies on the printer's bed."""
    return read_stl(KIT / "stl" / f"{name}.stl")


def read_stl(path: Path) -> Manifold:
    triangles = np.frombuffer(path.read_bytes(), STL_TRIANGLE, offset=STL_HEADER_BYTES + 4)
    points, faces = np.unique(triangles["corners"].reshape(-1, 3), axis=0, return_inverse=True)
    try:
        return Manifold(Mesh(points, faces.reshape(-1, 3).astype(np.uint32)))
    except ManifoldError as error:
        raise KitError(f"{path.name} is not watertight: mend its model.") from error


def write_stl(shape: Manifold, path: Path) -> None:
    mesh = shape.to_mesh()
    triangles = np.zeros(len(mesh.tri_verts), STL_TRIANGLE)
    triangles["corners"] = mesh.vert_properties[mesh.tri_verts, :3]
    count = len(triangles).to_bytes(4, "little")
    path.write_bytes(bytes(STL_HEADER_BYTES) + count + triangles.tobytes())


def same_shape(one: Manifold, other: Manifold) -> bool:
    """OpenSCAD may cut a solid into other triangles each time, so bytes cannot be compared."""
    differing_mm3: float = (one - other).volume() + (other - one).volume()
    return differing_mm3 < 0.05
