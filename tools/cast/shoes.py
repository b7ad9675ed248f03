"""Shoes, lofted on a last that is scaled to the foot. The foot itself is left out."""

from dataclasses import dataclass

import numpy as np

from . import rig
from .arrays import UP, Array, bell, box, colour, inside, mirrored, mix, noise, repeat, smoothstep, vec
from .atlas import Canvas, Piece, plain
from .figure import Figure
from .mesh import Mesh, grid, merge, tube
from .needlework import panel, seam, stitches
from .rays import Obstacles
from .spec import Shoes

LAST_LENGTH = 0.28
# A left sole as (x, share of the length), from the heel by the inner edge to the toe and back.
_OUTLINE = np.array(
    [
        *[(0, 0), (-0.018, 0.018), (-0.031, 0.075), (-0.036, 0.17), (-0.035, 0.3), (-0.036, 0.43)],
        *[(-0.044, 0.56), (-0.049, 0.68), (-0.047, 0.8), (-0.039, 0.9), (-0.026, 0.97), (-0.007, 1)],
        *[(0.013, 0.98), (0.03, 0.92), (0.044, 0.82), (0.051, 0.69), (0.049, 0.56), (0.043, 0.43)],
        *[(0.039, 0.3), (0.037, 0.17), (0.031, 0.075), (0.018, 0.018)],
    ]
)
SOLE_HEIGHTS = {"trainer": 0.026, "derby": 0.014, "boot": 0.028}


def _last(shoes: Shoes) -> Array:
    """(ring, point, 3), from under the sole up to the ankle."""
    sole, toe = SOLE_HEIGHTS[shoes.style], {"trainer": 0.05, "derby": 0.041, "boot": 0.06}[shoes.style]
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
    x, share = _OUTLINE.T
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


def _laces(shoe: Mesh) -> Mesh:
    obstacles, laces = Obstacles([shoe]), []
    for index, share in enumerate(np.linspace(0.47, 0.66, 5)):
        x = np.linspace(-0.016, 0.016, 4)
        above = np.column_stack(
            [x - 0.002, np.full(4, 0.125), share * LAST_LENGTH + x * 0.15 * (-1) ** index]
        )
        path = above - np.outer(obstacles.distance(above, -UP) - vec(0, 0.002, 0.002, 0), UP)
        laces.append(tube(path, 0.0025, rig.rigid("Hips"), UP, 3))
    return merge(laces)


@dataclass
class _Painter:
    shoes: Shoes

    def __call__(self, canvas: Canvas) -> None:
        shoes, (x, y, z) = self.shoes, canvas.base.T
        share, leather = z / LAST_LENGTH, colour(shoes.colour)
        canvas.cover(leather)
        canvas.brighten(0.05 * noise(canvas.base, 60) + 0.03 * noise(canvas.base, 400))
        facing = np.minimum(0.023 - abs(x + 0.002), (0.7 - share) * LAST_LENGTH)
        on_top = (y > 0.05) & (share > 0.35)
        panel(canvas, facing, on_top)
        canvas.brighten(-0.55 * inside(np.minimum(0.006 - abs(x + 0.002), facing - 0.006)) * on_top)
        panel(canvas, (share - 0.82) * LAST_LENGTH + 6 * x**2)
        panel(canvas, 0.075 - z - 0.6 * y)
        seam(canvas, z - 0.1 - 1.1 * y, abs(x) > 0.022)
        canvas.height += 0.0005 * bell(share - 0.75, 0.05) * noise(canvas.base, [25, 25, 170])
        if shoes.style == "trainer":
            flash = inside(box(z - 0.085 - 0.9 * y, y - 0.05, 0.011, 0.03)) * (abs(x) > 0.023)
            canvas.cover(mix(leather, colour("#77797d"), 0.7), flash)
        height = SOLE_HEIGHTS[shoes.style]
        welt = height + 0.009 - (0.25 * height + 0.008) * share + 0.013 * smoothstep(0.7, 1.1, share) - y
        canvas.cover(colour(shoes.sole), inside(welt))
        canvas.brighten(-0.5 * bell(welt + 0.001, 0.0015) - 0.3 * inside(welt - height * 0.72))
        stitches(canvas, welt - 0.006)
        if shoes.style == "boot":
            canvas.brighten(-0.7 * inside(0.003 - abs(repeat(z, 0.018))) * inside(welt - 0.013))
        canvas.cover(colour("#26262a"), inside(y - 0.086 - 0.018 * smoothstep(0.03, 0.45, share)))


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
    lace_colour = colour(shoes.sole) if shoes.style == "trainer" else colour(shoes.colour) * 0.4
    return [
        Piece(_fit(figure, mesh, side), painter, 1.1, glossy=shoes.style != "trainer")
        for mesh, painter in ((shoe, _Painter(shoes)), (_laces(shoe), plain(lace_colour)))
        for side in rig.SIDES
    ]
