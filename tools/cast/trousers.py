"""Cuts trousers out of a draped shell, and paints their seams, pockets and wear."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from . import rig
from .arrays import Array, Rng, bell, box, colour, inside, mirrored, repeat, smoothstep
from .atlas import Canvas, Piece
from .figure import Figure
from .folds import Folds, trouser_folds
from .layers import finish
from .mesh import Mesh, trim
from .needlework import button, fade, panel, seam, stitches, weave
from .pattern import Points, TopPattern, below_waist, leg_axis
from .spec import Bottom

TRIANGLES_PER_M2 = 1750
BAND_HEIGHT = 0.038


def _above_hem(figure: Figure, points: Points) -> Array:
    """The hem rides up over the instep."""
    _, y, z = points.position.T
    return y - 0.062 - 0.3 * np.clip(z - figure.joints["LeftFoot"][2], -0.03, 0.07)


@dataclass
class _Painter:
    figure: Figure
    bottom: Bottom
    folds: Folds

    @property
    def thread(self) -> Array | None:
        return colour("#9c7f55") if self.bottom.fabric == "denim" else None

    def __call__(self, canvas: Canvas) -> None:
        bottom, y = self.bottom, canvas.position[:, 1]
        sideways, _, forwards = (mirrored(canvas.position) - leg_axis(self.figure, y)).T
        weave(canvas, bottom.fabric, bottom.colour, bottom.colour, sideways, y)
        on_leg = smoothstep(self.figure.crotch + 0.08, self.figure.crotch, y)
        if bottom.fabric == "denim":
            worn = bell(sideways, 0.055) * bell(y - self.figure.crotch + 0.18, 0.3)
            edges = (forwards, below_waist(self.figure, canvas), _above_hem(self.figure, canvas) - 0.008)
            fade(canvas, 0.65 * worn + 60 * self.folds.height(canvas.position), *edges)
        if bottom.cut == "slacks":
            canvas.height += 0.003 * np.exp(-abs(sideways) / 0.008) * on_leg
            canvas.brighten(0.12 * bell(sideways, 0.003) * on_leg)
        if bottom.cut == "track":
            stripes = inside(0.005 - abs(abs(forwards) - 0.009), 0.001)
            canvas.cover(colour("#e8e6e0"), stripes * (sideways > 0))
        else:
            seam(canvas, forwards)
            stitches(canvas, forwards - 0.006, 1, self.thread)
            self._pockets(canvas, sideways, forwards)
        seam(canvas, canvas.position[:, 0], y > self.figure.crotch - 0.01)
        stitches(canvas, _above_hem(self.figure, canvas) - 0.018, 1, self.thread)
        self.folds.paint(canvas)
        self._waistband(canvas, forwards > 0)

    def _pockets(self, canvas: Canvas, sideways: Array, forwards: Array) -> None:
        x, down = canvas.position[:, 0], below_waist(self.figure, canvas) - BAND_HEIGHT
        front, back, thread = (forwards > 0) & (down > 0), forwards < 0, self.thread
        side = self.figure.joints["LeftUpLeg"][0] + 0.07
        fly = 0.032 - np.hypot(x, np.maximum(down - 0.085, 0))
        stitches(canvas, fly, front * (x > 0), thread)
        if self.bottom.cut == "jeans":
            scoop = (np.hypot((abs(x) - side) / 1.35, down) - 0.066).clip(None, 0.02)
            panel(canvas, scoop, front, thread)
            across, up = abs(x) - 0.082, 0.115 - down
            panel(
                canvas,
                np.minimum(box(across, up, 0.056, 0.062), up + 0.062 - 0.35 * abs(across)),
                back,
                thread,
            )
            seam(canvas, down - 0.045 + 0.17 * abs(x), back)
        else:
            seam(canvas, abs(x) - side + 0.045 - 0.3 * down, front * (down < 0.14))
            panel(canvas, box(abs(x) - 0.085, down - 0.055, 0.052, 0.006), back)
        if self.bottom.cut == "cargo":
            up = canvas.position[:, 1] - self.figure.crotch + 0.15
            panel(canvas, box(forwards - 0.01, up, 0.06, 0.085), sideways > 0)
            panel(canvas, box(forwards - 0.01, up - 0.065, 0.064, 0.025), sideways > 0)
            knee = canvas.position[:, 1] - self.figure.joints["LeftLeg"][1]
            pad = box(sideways, knee, 0.055, 0.1)
            canvas.tint([0.55, 0.55, 0.55], inside(pad) * front)
            panel(canvas, pad, front)

    def _waistband(self, canvas: Canvas, front: Array) -> None:
        x, _, z = canvas.position.T
        down = below_waist(self.figure, canvas)
        panel(canvas, BAND_HEIGHT - down, 1, self.thread)
        if self.bottom.cut == "track" or self.bottom.belt:
            return
        cloth, middle = canvas.colour.copy(), down - BAND_HEIGHT / 2
        button(canvas, x, middle, 0.008, colour("#8d8474"), front)
        loops = box(repeat(np.arctan2(x, z - 0.02) - np.pi, 2 * np.pi / 7) * 0.14, middle, 0.006, 0.024)
        canvas.cover(cloth, inside(loops))
        panel(canvas, loops)


def build_trousers(
    figure: Figure, bottom: Bottom, shell: Mesh, covers: Sequence[TopPattern], rng: Rng
) -> Piece:
    cloth = trim(shell, lambda mesh: below_waist(figure, mesh), lambda mesh: _above_hem(figure, mesh))
    weights = cloth.weights.copy()
    # A hem hangs from the shin, whatever the foot does.
    for side in rig.SIDES:
        foot, shin = rig.BONES.index(f"{side}Foot"), rig.BONES.index(f"{side}Leg")
        weights[:, shin] += weights[:, foot] * 0.7
        weights[:, foot] *= 0.3
    folds = trouser_folds(figure, cloth, rng)
    cloth = folds.model(
        replace(cloth, weights=weights),
        smoothstep(figure.crotch - 0.04, figure.crotch - 0.12, cloth.position[:, 1]),
    )
    return Piece(finish(cloth, covers, TRIANGLES_PER_M2), _Painter(figure, bottom, folds), 1.0, hemmed=True)
