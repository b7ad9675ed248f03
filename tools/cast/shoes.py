"""Shoes, lofted on a last that is scaled to the foot. The foot itself is left out."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from scipy.interpolate import CubicSpline

from . import rig
from .arrays import UP, Array, colour, mirrored, mix, smoothstep, vec
from .atlas import Piece, plain
from .figure import Figure
from .mesh import Mesh, grid, merge, tube
from .rays import Obstacles
from .shoe_details import EYELET_SPAN, EYELETS, LAST_LENGTH, SOLE_HEIGHTS, ShoePainter
from .spec import Shoes

# A left sole as (x, share of the length), from the heel by the inner edge to the toe and back.
_OUTLINE = np.array(
    [
        *[(0, 0), (-0.018, 0.018), (-0.031, 0.075), (-0.036, 0.17), (-0.035, 0.3), (-0.036, 0.43)],
        *[(-0.044, 0.56), (-0.049, 0.68), (-0.047, 0.8), (-0.039, 0.9), (-0.026, 0.97), (-0.007, 1)],
        *[(0.013, 0.98), (0.03, 0.92), (0.044, 0.82), (0.051, 0.69), (0.049, 0.56), (0.043, 0.43)],
        *[(0.039, 0.3), (0.037, 0.17), (0.031, 0.075), (0.018, 0.018)],
    ]
)
TOE_HEIGHTS = {"trainer": 0.05, "derby": 0.04, "loafer": 0.037, "boot": 0.058}


def _outline() -> Array:
    """The sole's outline, with more points round the toe, where corners would show."""
    count = len(_OUTLINE)
    curve = CubicSpline(np.arange(count + 1), np.vstack([_OUTLINE, _OUTLINE[:1]]), bc_type="periodic")
    return curve(np.concatenate([np.arange(8), np.linspace(8, 14, 10), np.arange(15, count)]))


def _last(shoes: Shoes) -> Array:
    """(ring, point, 3), from under the sole up to the ankle."""
    sole, toe = SOLE_HEIGHTS[shoes.style], TOE_HEIGHTS[shoes.style]
    # Each ring's height at the heel and at the front, its extent along the shoe, and its width.
    rings = [
        (0, 0, 0.4, 0.6, 0.1),
        (0, 0, 0.008, 0.992, 0.96),
        (0.004, 0.003, 0, 1, 1.02),
        (sole + 0.008, sole * 0.75, 0.002, 1, 1.02),
        (sole + 0.009, sole * 0.75 + 0.001, 0.014, 0.985, 0.93),
        (0.046, toe - 0.012, 0.008, 0.975, 0.94),
        (0.056, toe - 0.002, 0.012, 0.93, 0.88),
        (0.064, toe + 0.003, 0.018, 0.82, 0.8),
        (0.071, toe + 0.011, 0.025, 0.68, 0.74),
        (0.078, 0.083, 0.03, 0.55, 0.72),
        (0.086, 0.102, 0.03, 0.45, 0.72),
        (0.088, 0.104, 0.06, 0.41, 0.62),
        (0.15, 0.15, 0.07, 0.37, 0.6),
    ]
    x, share = _outline().T
    if shoes.style in ("derby", "loafer"):
        x = x * (0.95 - 0.2 * smoothstep(0.68, 1, share))
    points = np.array(
        [
            np.column_stack([x * width, heel + (front - heel) * share, back + (tip - back) * share])
            for heel, front, back, tip, width in rings
        ]
    )
    y, z = points[..., 1], points[..., 2]
    y += 0.013 * smoothstep(0.7, 1.1, z) * smoothstep(0.08, 0.02, y)
    if shoes.style != "trainer":
        y[:3] += 0.011 * smoothstep(0.3, 0.34, z[:3]) * smoothstep(0.66, 0.4, z[:3])
    z *= LAST_LENGTH
    return points


def _laces(shoe: Mesh, shoes: Shoes) -> Mesh:
    """Crossed between the eyelets, or straight across on a dress shoe."""
    obstacles, laces, x = Obstacles([shoe]), [], np.linspace(-EYELET_SPAN, EYELET_SPAN, 4)
    runs = [(z, z) for z in EYELETS]
    if shoes.style != "derby":
        runs = [*pairwise(EYELETS), *pairwise(EYELETS[::-1]), runs[-1]]
    for start, end in runs:
        above = np.column_stack([x - 0.002, np.full(4, 0.125), np.linspace(start, end, 4)])
        lift = vec(0, 1, 1, 0) * (0.0032 if start < end else 0.0018)
        path = above - np.outer(obstacles.distance(above, -UP) - lift, UP)
        laces.append(tube(path, 0.0017 if shoes.style == "derby" else 0.0026, rig.rigid("Hips"), UP, 3))
    return merge(laces)


def _fit(figure: Figure, mesh: Mesh, side: str) -> Mesh:
    """Put a mesh from the last's space on one foot."""
    foot = mirrored(figure.body.position[figure.body.position[:, 1] < 0.07])
    heel, size = foot[:, 2].min() - 0.012, (np.ptp(foot[:, 2]) + 0.022) / LAST_LENGTH
    ankle, ball = figure.joints["LeftFoot"], figure.joints["LeftToeBase"]
    position = mesh.base * vec(size**0.7, size**0.4, size) + vec(ankle[0], 0, heel)
    position[:, 0] += 0.05 * (position[:, 2] - ankle[2])
    toes = smoothstep(-0.025, 0.02, position[:, 2] - ball[2])
    weights = mix(rig.rigid(f"{side}Foot"), rig.rigid(f"{side}ToeBase"), toes)
    weights = mix(weights, rig.rigid(f"{side}Leg"), smoothstep(0.09, 0.15, mesh.base[:, 1]))
    sign = int(rig.SIDES[side])
    fitted = Mesh.of(position * vec(sign, 1, 1), mesh.faces[:, ::sign], weights)
    fitted.base = mesh.base
    return fitted


def build_shoes(figure: Figure, shoes: Shoes) -> list[Piece]:
    shoe = grid(_last(shoes), rig.rigid("Hips"), closed=True)
    lace_colour = (
        colour(shoes.sole)
        if shoes.style == "trainer"
        else colour(shoes.colour) * (1.7 if shoes.style == "boot" else 0.45)
    )
    pieces = [Piece(shoe, ShoePainter(shoes), 1.45, glossy=shoes.style != "trainer")]
    if shoes.style != "loafer":
        pieces.append(Piece(_laces(shoe, shoes), plain(lace_colour), 0))
    return [replace(piece, mesh=_fit(figure, piece.mesh, side)) for piece in pieces for side in rig.SIDES]
