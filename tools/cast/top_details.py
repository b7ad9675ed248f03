"""Paints a top: its fabric, seams, bands, fastenings, pockets and print."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array, bell, box, colour, inside, mix, repeat, smoothstep, unit, vec
from .atlas import Canvas, lettering
from .folds import Folds
from .mesh import Mesh, distance_to_edge
from .needlework import button, fade, panel, ribbing, seam, stitches, weave
from .pattern import TopPattern, arm_frame, in_front, past_armhole

METAL = colour("#a9a9a6")


@dataclass
class TopPainter:
    pattern: TopPattern
    cloth: Mesh
    folds: Folds

    def __call__(self, canvas: Canvas) -> None:
        top = self.pattern.top
        across, along = self._grain(canvas)
        torso = past_armhole(canvas) < 0
        front = (torso & (in_front(canvas) > 0)) * 1.0
        weave(canvas, top.fabric, top.colour, top.accent, across, along)
        if top.fabric == "denim":
            edge = distance_to_edge(self.cloth, canvas.position)
            fade(
                canvas,
                90 * self.folds.height(canvas.position),
                edge,
                past_armhole(canvas),
                in_front(canvas),
            )
        self._trim(canvas, across, torso)
        self._label(canvas, front, torso - front)
        self._seams(canvas, across, torso)
        self._edges(canvas, across)
        self._closure(canvas, front)
        self._pockets(canvas, front)
        self.folds.paint(canvas)

    def _grain(self, canvas: Canvas) -> tuple[Array, Array]:
        """Distances across and along the cloth. On a sleeve, across is 0 on top of the arm."""
        x, y, z = canvas.position.T
        joints = self.pattern.figure.joints
        down_arm, outward = arm_frame(self.pattern.figure, canvas.position)
        axis = unit(joints["LeftHand"] - joints["LeftArm"])
        forward = unit(np.cross(axis, vec(0.75, 0.66, 0)))
        around_arm = np.arctan2(outward @ forward, outward @ np.cross(forward, axis)) * 0.048
        on_arm = past_armhole(canvas) > 0
        side_on = (
            smoothstep(0.08, 0.19, abs(x)) * np.maximum(0.1 - abs(z - 0.02), 0) * (canvas.base[:, 1] < 0.45)
        )
        return np.where(on_arm, around_arm, x + np.sign(x) * side_on * 0.7), np.where(on_arm, -down_arm, y)

    def _trim(self, canvas: Canvas, across: Array, torso: Array) -> None:
        top, (x, y, _) = self.pattern.top, canvas.position.T
        if top.trim == "racing":
            from_middle = np.where(torso, np.where(canvas.base[:, 1] > 0.5, in_front(canvas), 1), across)
            canvas.cover(colour(top.accent), inside(0.005 - abs(abs(from_middle) - 0.009), 0.001))
        if top.trim == "reflective":
            lowest = self.pattern.hem_height + 0.1
            hoops = 0.024 - np.minimum(abs(y - lowest), abs(y - lowest - 0.11))
            tape = np.maximum(hoops, np.minimum(0.022 - abs(abs(x) - 0.108), y - lowest - 0.11))
            canvas.cover(colour("#b9bcbe"), inside(tape))
            panel(canvas, tape)

    def _label(self, canvas: Canvas, front: Array, back: Array) -> None:
        top, (x, y, _) = self.pattern.top, canvas.position.T
        if top.label:
            y = y - self.pattern.figure.throat
            ink = lettering(top.label, x - 0.085, y + 0.105, 0.015) * front
            canvas.cover(colour(top.accent), ink + lettering(top.label, -x, y + 0.11, 0.048) * back)

    def _seams(self, canvas: Canvas, across: Array, torso: Array) -> None:
        top = self.pattern.top
        seam(canvas, past_armhole(canvas), canvas.base[:, 1] > 0.38)
        seam(canvas, in_front(canvas), torso)
        seam(canvas, abs(across) - 0.148, ~torso)
        back = torso & (in_front(canvas) < 0)
        if top.closure == "buttons" and top.collar == "shirt":
            seam(canvas, canvas.position[:, 1] - self.pattern.figure.throat + 0.04, back)
        if top.closure == "jacket":
            seam(canvas, canvas.position[:, 0], back)

    def _edges(self, canvas: Canvas, across: Array) -> None:
        pattern, top = self.pattern, self.pattern.top
        edge, to_cuff = distance_to_edge(self.cloth, canvas.position), pattern.cuff(canvas)
        at_neck = np.minimum(pattern.neckline(canvas), pattern.opening(canvas)) < 0.045
        if top.collar == "crew":
            x, _, z = canvas.position.T
            around = np.arctan2(x, z - pattern.figure.joints["Neck"][2] - 0.02) * 0.075
            band = (0.02 if top.ribbed else 0.013) - edge
            canvas.cover(colour(top.colour), inside(band) * at_neck)
            ribbing(canvas, around, band, at_neck)
            canvas.height += 0.0015 * inside(band, 0.002) * at_neck
        elif top.collar == "none":
            panel(canvas, 0.012 - edge)
        if top.ribbed:
            ribbing(canvas, across, 0.055 - np.minimum(to_cuff, pattern.hem(canvas)))
        elif top.closure == "buttons" and top.sleeve > 0.6:
            panel(canvas, 0.058 - to_cuff)
            button(canvas, across + 0.05, to_cuff - 0.03, 0.005, colour("#ddd8cc"))
            stitches(canvas, edge - 0.006)
        else:
            seam(canvas, np.minimum(to_cuff, pattern.hem(canvas)) - 0.02, 0.6)

    def _closure(self, canvas: Canvas, front: Array) -> None:
        top, (x, y, _) = self.pattern.top, canvas.position.T
        below = self.pattern.figure.throat - top.opening - y
        dark = colour(top.colour) * 0.3
        if top.closure == "buttons":
            panel(canvas, 0.015 - np.minimum(self.pattern.opening(canvas), abs(x)), front)
            paint = dark if top.fabric == "knit" else mix(colour(top.colour), colour("#e4dfd3"), 0.7)
            button(canvas, x, repeat(below - 0.02, 0.083), 0.0056, paint, front * (below > 0))
        elif top.closure == "zip":
            from_edge = np.minimum(self.pattern.opening(canvas), abs(x))
            panel(canvas, from_edge - 0.007, front)
            canvas.cover(METAL * (0.5 + 0.3 * np.sin(y * 1200))[:, None], inside(0.003 - from_edge) * front)
            canvas.cover(METAL, inside(box(x, below - 0.018, 0.0045, 0.015)) * front * (not top.gap))
        elif top.closure == "jacket" and not top.gap:
            panel(
                canvas,
                x + 0.014 * smoothstep(0, 0.02, below),
                front * smoothstep(-0.02, 0, below) * bell(x, 0.05),
            )
            button(canvas, x - 0.004, abs(below - 0.07) - 0.045, 0.0095, dark, front)

    def _pockets(self, canvas: Canvas, front: Array) -> None:
        top, figure, (x, y, _) = self.pattern.top, self.pattern.figure, canvas.position.T
        if top.chest_pockets:
            across = (abs(x) if top.chest_pockets == 2 else x) - 0.095 * figure.scale
            up = y - figure.throat + 0.17
            panel(canvas, np.minimum(box(across, up, 0.047, 0.056), up + 0.056 - 0.3 * abs(across)), front)
            seam(canvas, up - 0.03, front * (abs(across) < 0.047))
            if top.chest_pockets == 2:
                button(canvas, across, up - 0.04, 0.005, METAL * 0.6, front)
        up = y - self.pattern.hem_height
        if top.hip_pockets == "flap":
            panel(canvas, box(abs(x) - 0.125, up - 0.13, 0.052, 0.02), front)
        elif top.hip_pockets == "slant":
            slit = abs(x) - 0.135 + 0.3 * (up - 0.15)
            panel(canvas, box(slit, up - 0.15, 0.009, 0.06), front)
            canvas.brighten(-0.6 * bell(slit, 0.002) * (abs(up - 0.15) < 0.056) * front)
        elif top.hip_pockets == "pouch":
            panel(canvas, box(x, up - 0.145, 0.135 - 0.55 * np.maximum(up - 0.12, 0), 0.08), front)
