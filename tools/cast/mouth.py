"""Teeth and tongue. Their darkness is painted on, since no shadow map resolves a mouth."""

import numpy as np

from . import rig, source
from .arrays import Array, bell, colour, inside, noise, smoothstep, vec
from .atlas import Canvas, Piece
from .figure import Figure
from .mesh import Mesh, grid

ARCH_COLUMNS = 15
# From the middle of each arch to the gaps between its teeth, in millimetres.
_UPPER_GAPS = vec(0, 8.4, 15, 22.5, 29.5, 36, 46, 56, 66)
_LOWER_GAPS = vec(0, 5.3, 11, 17.8, 24.8, 32, 43, 54, 66)


def _fit(figure: Figure, points: Array) -> Array:
    """Move points from about the edge of the upper incisors to just behind this figure's lips."""
    groups = source.base_mesh().groups
    helper = groups["helper-upper-teeth"]
    size = np.ptp(figure.vertices[helper, 0]) / np.ptp(source.base_mesh().vertices[helper, 0])
    upper_lip, lower_lip = figure.landmark(0, 0.6635, 0.1508), figure.landmark(0, 0.6575, 0.15)
    edge = vec(0, (upper_lip[1] + lower_lip[1]) / 2 - 0.0022, min(upper_lip[2], lower_lip[2] + 0.002) - 0.002)
    return edge + points * np.clip(size, 0.88, 1.05)


def _sheet(figure: Figure, points: Array, bone: str, coordinates: Array) -> Mesh:
    rows, columns = points.shape[:2]
    uv = np.dstack(np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows)))
    mesh = grid(_fit(figure, points), rig.rigid(bone), uv)
    mesh.base = coordinates.reshape(-1, 3)
    return mesh


def _teeth(figure: Figure, upper: bool) -> Piece:
    t = np.linspace(-1, 1, ARCH_COLUMNS)
    arch = np.column_stack([0.027 * np.sin(t * 1.5), 0.005 * t**2, -0.04 * abs(t) ** 2.3])
    along = np.cumsum(np.linalg.norm(np.diff(arch, axis=0, prepend=arch[:1]), axis=1))
    along -= along[ARCH_COLUMNS // 2]
    behind = arch * vec(0.74, 1, 0.95) - vec(0, 0, 0.003)
    # From the back of the biting edge, over the crowns, to the gum.
    heights = vec(-0.002, 0, 0.005, 0.016)
    sign = 1 if upper else -1
    points = np.array([behind, arch, arch * vec(1.02, 1, 1) + vec(0, 0, 0.0008), arch - vec(0, 0, 0.001)])
    points[..., 1] += sign * heights.clip(0)[:, None]
    if not upper:
        points = points * vec(0.94, 1, 1) + vec(0, 0.002, -0.003)
    coordinates = np.dstack(np.broadcast_arrays(along, heights[:, None], 0.0))
    mesh = _sheet(figure, points[::sign], "Head" if upper else "Jaw", coordinates[::sign])

    def paint(canvas: Canvas) -> None:
        across, height, _ = abs(canvas.base.T) * 1000
        gaps = _UPPER_GAPS if upper else _LOWER_GAPS
        to_gap = abs(across[:, None] - gaps).min(1)
        canvas.cover(colour("#d2c8b4"))
        canvas.tint([0.92, 0.85, 0.72], smoothstep(3, 10, height) + smoothstep(12, 22, across) * 0.6)
        canvas.brighten(-0.5 * bell(to_gap, 0.45) - 0.15 * bell(to_gap, 1.5))
        canvas.brighten(-0.8 * bell(np.hypot(to_gap, height), 0.9))
        canvas.cover(colour("#a05a58"), inside(height - 9.5 + 3 * bell(to_gap, 1.6), 0.5))
        canvas.colour *= (0.06 + (0.94 if upper else 0.6) * bell(across, 24 if upper else 19))[:, None]

    mesh.shade *= 0.9
    return Piece(mesh, paint)


def _tongue(figure: Figure) -> Piece:
    angle = np.linspace(-1.9, 1.9, 7)
    # From the tip back: distance behind the incisors, half width, and the height of the top.
    sections = [(0.007, 0.004, -0.008), (0.009, 0.011, -0.003), (0.018, 0.017, -0.001), (0.036, 0.02, 0.002)]
    points = np.array(
        [
            np.column_stack(
                [width * np.sin(angle), top + 0.3 * width * (np.cos(angle) - 1), 0 * angle - back]
            )
            for back, width, top in [*sections, (0.062, 0.02, -0.006)]
        ]
    )

    def paint(canvas: Canvas) -> None:
        x, _, z = canvas.base.T
        canvas.cover(colour("#94504e"))
        canvas.brighten(0.08 * noise(canvas.base, 500) - 0.25 * bell(x, 0.002))
        canvas.colour *= (0.04 + 0.8 * bell(z + 0.006, 0.02))[:, None]

    mesh = _sheet(figure, points, "Jaw", points)
    mesh.shade *= 0.6
    return Piece(mesh, paint)


def build_mouth(figure: Figure) -> list[Piece]:
    """Each piece's UVs fill the unit square."""
    return [_teeth(figure, True), _teeth(figure, False), _tongue(figure)]
