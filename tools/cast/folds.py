"""Folds in cloth, as single curved ridges scattered where a garment is pulled or bunched."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Rng, bell, flatten_onto, noise, smoothstep, unit, vec
from .atlas import Canvas
from .figure import Figure
from .mesh import Mesh
from .pattern import TopPattern, leg_axis

MODELLED_WIDTH = 0.011
"""Wider folds shape the mesh too; narrower ones are only in the textures."""


@dataclass(frozen=True)
class _Ridge:
    centre: Array
    frame: Array
    """Columns: along, across and out of the cloth."""
    half_length: float
    width: float
    depth: float
    bend: float


@dataclass
class Folds:
    cloth: Mesh
    rng: Rng
    ridges: list[_Ridge] = field(default_factory=list)

    def scatter(
        self,
        count: int,
        centre: ArrayLike,
        spread: ArrayLike,
        size: tuple[float, float, float],
        along: Array | None = None,
        around: ArrayLike = (0, 1, 0),
    ) -> None:
        """Add folds on both sides of the figure, of about `size`: half length, width and depth.

        They run `along` a direction, or else `around` an axis. All is given for the left side.
        """
        for mirror in [vec(1, 1, 1), vec(-1, 1, 1)] * count:
            wanted = (np.asarray(centre) + self.rng.uniform(-1, 1, 3) * np.asarray(spread)) * mirror
            vertex = self.cloth.nearest(wanted)
            normal = self.cloth.normal[vertex]
            heading = np.cross(np.asarray(around) * mirror, normal) if along is None else along * mirror
            slant = self.rng.normal(0, 0.3 if along is None else 0.12, 3)
            tangent = flatten_onto(unit(heading) + slant, normal)
            frame = np.column_stack([tangent, np.cross(normal, tangent), normal])
            half_length, width, depth = np.array(size) * self.rng.uniform(0.65, 1.35, 3)
            bend = self.rng.normal(0, 0.14) / half_length
            self.ridges.append(_Ridge(self.cloth.position[vertex], frame, half_length, width, depth, bend))

    def height(self, points: Array, narrowest: float = 0.0) -> Array:
        order = np.argsort(points[:, 1])
        by_height = points[order].astype(np.float32)
        levels, total = by_height[:, 1].copy(), np.zeros(len(points))
        for ridge in self.ridges:
            if ridge.width < narrowest:
                continue
            reach = abs(ridge.frame[1]) @ vec(ridge.half_length * 1.5, ridge.width * 4, 0.05)
            first, last = np.searchsorted(levels, [ridge.centre[1] - reach, ridge.centre[1] + reach])
            local = (by_height[first:last] - ridge.centre) @ ridge.frame
            near = np.flatnonzero((abs(local[:, 0]) < ridge.half_length * 1.5) & (abs(local[:, 2]) < 0.05))
            along, across, out = local[near].T
            taper = smoothstep(1.5, 0, abs(along) / ridge.half_length) * smoothstep(0.05, 0.02, abs(out))
            offset = (across - ridge.bend * along**2) / (ridge.width * (0.55 + 0.45 * taper))
            # A fold has a crest and, on one side, a valley.
            total[order[first + near]] += (
                ridge.depth * taper * (bell(offset, 1) - 0.6 * bell(offset - 1.3, 1))
            )
        return total

    def model(self, mesh: Mesh, amount: Array) -> Mesh:
        rise = np.maximum(self.height(mesh.position, MODELLED_WIDTH), -0.002) * amount * 0.7
        return mesh.moved(mesh.position + mesh.normal * rise[:, None])

    def paint(self, canvas: Canvas) -> None:
        """Valleys darken and crests lighten, so that folds still show in flat light."""
        height = self.height(canvas.position)
        warped = canvas.position + 0.012 * noise(canvas.position + 1, 22)[:, None]
        rumpled = smoothstep(-0.5, 0.8, noise(canvas.position + 2, 9))
        height += 0.0014 * rumpled * (0.5 - np.hypot(noise(warped, [30, 17, 30]), 0.1))
        canvas.height += height * 0.75
        canvas.brighten(np.tanh(height * 220) * np.where(height > 0, 0.13, 0.32))


def top_folds(pattern: TopPattern, cloth: Mesh, rng: Rng) -> Folds:
    figure, top, folds = pattern.figure, pattern.top, Folds(cloth, rng)
    shoulder, elbow, wrist = (figure.joints[f"Left{bone}"] for bone in ("Arm", "ForeArm", "Hand"))
    thick = 1.35 if top.fabric in ("knit", "wool") else 1.0
    depth = 0.6 if top.closure == "jacket" else 1.0
    armpit, hem = shoulder + vec(-0.035, -0.12, 0), pattern.hem_height

    def size(half_length: float, width: float, height: float) -> tuple[float, float, float]:
        return half_length, width * thick, height * depth

    for facing in (vec(0, 0, 0.14), vec(0, 0, -0.11)):
        folds.scatter(3, armpit + facing * 0.6, [0.02, 0.035, 0], size(0.05, 0.007, 0.003), vec(0.6, 1, 0))
        flank = vec(0.11, hem + 0.2, 0) + facing
        folds.scatter(3, flank, [0.05, 0.07, 0], size(0.12, 0.014, 0.005), vec(0.35, 1, 0))
        folds.scatter(2, vec(0.2, hem + 0.12, 0) + facing / 2, [0.03, 0.05, 0.03], size(0.06, 0.011, 0.003))
        breast = vec(0.09, figure.throat - 0.11, 0) + facing
        folds.scatter(3, breast, [0.06, 0.06, 0], size(0.08, 0.018, 0.002), vec(0.75, 1, 0))
        folds.scatter(
            2, vec(0.05, hem + 0.16, 0) + facing, [0.04, 0.06, 0], size(0.13, 0.018, 0.005), vec(0, 1, 0)
        )
        if top.hem is None or top.ribbed:
            gathers = vec(0.09, hem + 0.07, 0) + facing
            folds.scatter(7, gathers, [0.09, 0.008, 0], size(0.035, 0.006, 0.0035), vec(0.2, 1, 0))
        # Cloth drags from the collar towards the armpits.
        yoke = vec(0.11, figure.throat - 0.05, 0) + facing * 0.7
        folds.scatter(2, yoke, [0.03, 0.03, 0], size(0.06, 0.009, 0.0022), vec(0.8, -1, 0))
        belly = vec(0.06, hem + 0.14, 0) + facing
        folds.scatter(2, belly, [0.05, 0.05, 0], size(0.09, 0.012, 0.0028), vec(1, 0.4, 0))
    if top.sleeve:
        upper, lower = elbow - shoulder, wrist - elbow
        folds.scatter(
            5, shoulder + upper * 0.5, 0.05, size(0.07, 0.01, 0.0035), unit(upper) + vec(-0.4, 0, 0.4)
        )
    if top.sleeve > 0.6:
        folds.scatter(
            7, elbow + vec(-0.01, 0.02, 0.025), 0.04, size(0.04, 0.006, 0.0035), around=upper + lower
        )
        folds.scatter(5, elbow + lower * 0.35, 0.05, size(0.05, 0.011, 0.004), around=lower)
        cuff = elbow + unit(lower) * (pattern.sleeve_end - 0.08)
        folds.scatter(7, cuff, 0.025, size(0.03, 0.006, 0.003), around=lower)
    return folds


def trouser_folds(figure: Figure, cloth: Mesh, rng: Rng) -> Folds:
    folds, knee_height = Folds(cloth, rng), figure.joints["LeftLeg"][1]
    ankle, shin, knee, thigh, lap = leg_axis(
        figure, vec(0.15, 0.32, knee_height, knee_height + 0.17, figure.crotch + 0.02)
    )
    folds.scatter(4, lap + vec(0.015, 0.01, 0.1), [0.02, 0.05, 0], (0.05, 0.006, 0.0018), vec(1, 0.2, 0))
    folds.scatter(3, lap + vec(0, -0.04, 0.1), [0.05, 0.04, 0], (0.1, 0.013, 0.003), vec(-0.15, 1, 0))
    folds.scatter(5, lap + vec(-0.02, -0.06, -0.1), [0.02, 0.03, 0], (0.06, 0.009, 0.0026), vec(1, -0.2, 0))
    folds.scatter(6, thigh, [0.09, 0.08, 0.09], (0.12, 0.014, 0.0055), vec(0.45, 1, 0.3))
    folds.scatter(8, knee + vec(0, 0, -0.07), [0.04, 0.06, 0], (0.05, 0.006, 0.0035))
    folds.scatter(8, knee + vec(0, -0.01, 0.05), [0.08, 0.11, 0], (0.055, 0.011, 0.0026))
    folds.scatter(6, shin, [0.07, 0.06, 0.07], (0.12, 0.014, 0.007), vec(0.2, 1, 0.35))
    # Cloth that rests on the shoe buckles into a zigzag.
    for slant in (0.5, -0.5):
        folds.scatter(4, ankle + vec(0, 0.04, 0.06), [0.05, 0.08, 0], (0.05, 0.011, 0.006), vec(1, slant, 0))
    folds.scatter(8, ankle, [0.06, 0.045, 0.07], (0.05, 0.012, 0.007))
    return folds
