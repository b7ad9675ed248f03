"""A tailor's measures: signed distances that say where a garment ends, for cutting and painting alike."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from .arrays import Array, length, mirrored, mix, smoothstep, unit, vec
from .figure import Figure
from .spec import Top


class Points(Protocol):
    """A mesh's vertices or a canvas's texels."""

    position: Array
    base: Array


def past_armhole(points: Points) -> Array:
    """Positive on the arms."""
    x, y, _ = mirrored(points.base).T
    return x - np.interp(y, [0, 0.1, 0.3, 0.4, 0.46, 0.56, 0.7], [0.6, 0.3, 0.215, 0.172, 0.166, 0.18, 0.2])


def in_front(points: Points) -> Array:
    """Positive ahead of the side and shoulder seams."""
    return points.base[:, 2] - np.interp(points.base[:, 1], [0, 0.2, 0.45, 0.6], [0.02, 0.035, 0.02, 0.012])


def arm_frame(figure: Figure, position: Array) -> tuple[Array, Array]:
    """Distance past the elbow, and the offset from the arm's bones as if on the left arm."""
    shoulder, elbow, wrist = (figure.joints[f"Left{bone}"] for bone in ("Arm", "ForeArm", "Hand"))
    upper, lower = unit(elbow - shoulder), unit(wrist - elbow)
    offset = mirrored(position) - elbow
    axis = unit(mix(upper, lower, smoothstep(-0.05, 0.05, offset @ unit(upper + lower))))
    along = (offset * axis).sum(1)
    return along, offset - axis * along[:, None]


def leg_axis(figure: Figure, y: Array) -> Array:
    """The middle of the left trouser leg at given heights."""
    ankle, knee = figure.joints["LeftFoot"] + vec(0, 0, 0.006), figure.joints["LeftLeg"] - vec(0, 0, 0.012)
    line = np.array([ankle, knee, figure.joints["LeftUpLeg"] + vec(-0.008, 0, 0.02)])
    return np.column_stack([np.interp(y, line[:, 1], line[:, 0]), y, np.interp(y, line[:, 1], line[:, 2])])


def below_waist(figure: Figure, points: Points) -> Array:
    """A waistband sits lower in front."""
    _, y, z = points.position.T
    return np.where(past_armhole(points) > 0, -1, figure.waist - 0.09 * z - y)


@dataclass(frozen=True)
class TopPattern:
    """Each field is positive on the cloth."""

    figure: Figure
    top: Top

    @property
    def sleeve_end(self) -> float:
        shoulder, elbow, wrist = (self.figure.joints[f"Left{bone}"] for bone in ("Arm", "ForeArm", "Hand"))
        ends = np.array([-length(elbow - shoulder), 0, length(wrist - elbow) - 0.004])
        return float(np.interp(self.top.sleeve, [0, 0.55, 1], ends))

    @property
    def hem_height(self) -> float:
        return self.figure.waist - 0.03 if self.top.hem is None else self.figure.hip + self.top.hem

    def neckline(self, points: Points) -> Array:
        """An ellipse in front view, deeper in front than behind."""
        x, y, z = points.base.T
        drop, below_jaw = self.top.neck_drop, np.maximum(0.612 - y, 1e-4)
        depth = 0.026 + 0.3 * drop + (0.037 + 0.7 * drop) * smoothstep(-0.025, 0.06, z)
        radii = np.hypot(x / (0.074 + 0.45 * drop), below_jaw / depth)
        return np.minimum(np.hypot(x, below_jaw) * (1 - 1 / radii), (0.608 - y) * 3)

    def opening_half_width(self, y: Array) -> Array:
        """Negative below the tip of the V."""
        top = self.top
        at_neck = min(0.014 + 0.3 * top.opening, 0.068)
        width = at_neck * (y - self.figure.throat + top.opening) / (top.opening + 0.04)
        return np.maximum(np.minimum(width, at_neck), top.gap or -1)

    def opening(self, points: Points) -> Array:
        x, y, _ = points.position.T
        if not self.top.opening:
            return np.ones_like(x)
        return np.maximum(abs(x) - self.opening_half_width(y), -in_front(points))

    def cuff(self, points: Points) -> Array:
        if not self.top.sleeve:
            return -past_armhole(points) - 0.018
        along = arm_frame(self.figure, points.position)[0]
        return np.where(past_armhole(points) > 0, self.sleeve_end - along, 0.2)

    def hem(self, points: Points) -> Array:
        x, y, _ = points.position.T
        height = y - self.hem_height
        if self.top.closure == "buttons" and self.top.hem is not None:
            height -= 0.035 * smoothstep(0.07, 0.19, abs(x))
        if self.top.closure == "jacket":
            height -= 0.09 * smoothstep(0.06, -0.015, abs(x)) ** 2 * (in_front(points) > 0)
        return np.where(past_armhole(points) > 0, 0.2, height)

    def coverage(self, points: Points) -> Array:
        return np.min([field(points) for field in (self.neckline, self.opening, self.cuff, self.hem)], 0)
