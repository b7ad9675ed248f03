"""A belt with its buckle and loops, as pieces of their own so that it keeps its colour on dyed trousers."""

from collections.abc import Sequence

import numpy as np

from .arrays import FORWARD, UP, Array, bell, colour, noise, repeat, vec
from .atlas import Canvas, Dye, Piece, plain
from .figure import Figure
from .layers import cover_depth
from .mesh import Mesh, grid, merge, tube
from .needlework import stitches, weave
from .pattern import TopPattern
from .rays import Obstacles
from .spec import Bottom

HALF_WIDTH = 0.015
LOOP_BEARINGS = np.radians([-135, -85, -32, 32, 85, 135, 180])


def build_belt(figure: Figure, bottom: Bottom, trousers: Mesh, covers: Sequence[TopPattern]) -> list[Piece]:
    if bottom.belt is None:
        return []
    leather, obstacles = colour(bottom.belt), Obstacles([trousers])

    def band(bearings: Array, section: list[tuple[float, float]]) -> Array:
        """Rows of points round the waistband, at each (height, lift) of a cross-section."""
        outward = np.column_stack([np.sin(bearings), 0 * bearings, np.cos(bearings)])
        rows = []
        for height, lift in section:
            axis = vec(0, figure.waist - 0.021 + height, 0.02) - UP * 0.009 * outward[:, 2:]
            probe = axis - UP * max(height - 0.008, 0)
            rows.append(axis + outward * (obstacles.distance(probe, outward) + lift)[:, None])
        return np.array(rows)

    def worn(mesh: Mesh) -> Mesh:
        near = trousers.nearest(mesh.position, 3)
        mesh.weights, mesh.base = trousers.weights[near].mean(1), trousers.base[near].mean(1)
        return mesh.select(cover_depth(mesh, covers)[mesh.faces].min(1) < 0.005)

    def paint_strap(canvas: Canvas) -> None:
        x, y, z = canvas.position.T
        up = y - figure.waist + 0.019 + 0.08 * z
        canvas.cover(leather)
        canvas.brighten(0.12 * noise(canvas.position, 90))
        stitches(canvas, abs(up) - HALF_WIDTH + 0.004, 1, leather * 2)
        canvas.brighten(-0.8 * bell(np.hypot(repeat(x, 0.022), up), 0.002) * (abs(x - 0.04) < 0.04) * (z > 0))

    def paint_loops(canvas: Canvas) -> None:
        weave(canvas, bottom.fabric, bottom.colour, bottom.colour, *canvas.position.T[:2])

    strap = [
        (-HALF_WIDTH, -0.002),
        (-HALF_WIDTH + 0.001, 0.0035),
        (HALF_WIDTH - 0.001, 0.0035),
        (HALF_WIDTH, -0.002),
    ]
    loop = [(-0.024, 0.0), (-0.015, 0.0062), (0.015, 0.0062), (0.021, -0.001)]
    around = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    loops = np.array([band(bearing + vec(-0.04, 0.04), loop) for bearing in LOOP_BEARINGS])
    middle, turn = band(np.zeros(1), [(0, 0.0055)])[0, 0], np.linspace(0, 2 * np.pi, 13)
    x, y = (np.sign(wave) * abs(wave) ** 0.35 for wave in (np.cos(turn).round(6), np.sin(turn).round(6)))
    frame = tube(
        middle + np.column_stack([0.021 * x, 0.017 * y, -0.001 * x**2]), 0.0028, trousers.weights[0], FORWARD
    )
    prong = tube(middle + np.outer(vec(-0.004, 0.022), vec(1, 0, 0)), 0.002, trousers.weights[0], FORWARD)
    pieces = [
        Piece(worn(grid(band(around, strap), trousers.weights[0], closed=True)), paint_strap, glossy=True),
        Piece(worn(merge([frame, prong])), plain(colour("#a8a49a")), 0, glossy=True),
        Piece(worn(grid(loops, trousers.weights[0])), paint_loops, dye=Dye.BOTTOM),
    ]
    return [piece for piece in pieces if len(piece.mesh.faces)]
