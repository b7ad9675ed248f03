"""Paints fabrics, and the seams, panels and buttons sewn onto them."""

import numpy as np

from .arrays import Array, Scalars, bell, colour, inside, mix, noise, repeat, smoothstep
from .atlas import Canvas
from .spec import Fabric

SEAM_WIDTH = 0.0017


def weave(canvas: Canvas, fabric: Fabric, dye: str, accent: str, across: Array, along: Array) -> None:
    """Fill with a fabric. `across` and `along` are distances over the cloth, and along its grain."""
    position = canvas.position
    canvas.cover(colour(dye))
    if fabric == "stripes":
        canvas.cover(colour(accent), inside(0.0045 - abs(repeat(along, 0.027)), 0.0012))
    if fabric == "check":
        for distance in (across, along):
            canvas.cover(colour(accent), 0.55 * inside(0.005 - abs(repeat(distance, 0.024)), 0.0012))
    grain = {"knit": 0.13, "wool": 0.11, "denim": 0.14, "jersey": 0.07, "twill": 0.07}.get(fabric, 0.02)
    threads = noise(position, [430, 130 if fabric == "denim" else 330, 430])
    canvas.brighten(grain * threads + (0.012 + 0.2 * grain) * noise(position, 40))
    if fabric == "knit":
        wales = np.sin(across * 2 * np.pi / 0.009)
        canvas.brighten(0.06 * wales)
        canvas.height += 0.00015 * wales


def fade(canvas: Canvas, wear: Array, *seams: Array) -> None:
    """Denim loses its indigo where it is rubbed, and in a rope pattern along its seams."""
    position = canvas.position
    for distance in seams:
        wear = wear + bell(abs(distance) - 0.004, 0.004) * (0.45 + 0.55 * noise(position, 95))
    wear = wear * (0.85 + 0.3 * noise(position, [170, 22, 170])) + 0.16 * noise(position, 14)
    canvas.colour *= np.exp(wear.clip(-0.5, 1.3)[:, None] * np.array([0.85, 0.72, 0.5]))


def seam(canvas: Canvas, distance: Array, where: Scalars = 1.0) -> None:
    """A groove along the zero line of a distance, with the cloth puckered beside it."""
    groove = bell(distance, SEAM_WIDTH) * where
    pucker = bell(distance, 0.007) * where * noise(canvas.position, 110)
    canvas.brighten(0.07 * pucker - 0.34 * groove)
    canvas.height += 0.00035 * pucker - 0.0008 * groove


def stitches(canvas: Canvas, distance: Array, where: Scalars = 1.0, thread: Array | None = None) -> None:
    line = bell(distance, 0.0012) * where
    canvas.height -= 0.0003 * line
    if thread is None:
        canvas.brighten(-0.2 * line)
    else:
        canvas.cover(thread, line * 0.5)


def panel(canvas: Canvas, distance: Array, where: Scalars = 1.0, thread: Array | None = None) -> None:
    """A second layer, such as a pocket, sewn on where a signed distance is positive."""
    canvas.height += 0.0013 * inside(distance, 0.0015) * where
    canvas.brighten(where * (0.05 * inside(distance) - 0.38 * bell(distance + 0.001, 0.0019)))
    stitches(canvas, distance - 0.005, where, thread)


def ribbing(canvas: Canvas, across: Array, depth: Array, where: Scalars = 1.0) -> None:
    """A knitted band, where `depth` is positive."""
    band = inside(depth) * where
    ribs = np.sin(across * 2 * np.pi / 0.0075) * band
    canvas.brighten(0.11 * ribs - 0.07 * band)
    canvas.height += 0.0003 * ribs
    seam(canvas, depth, where)


def button(canvas: Canvas, x: Array, y: Array, radius: float, paint: Array, where: Scalars = 1.0) -> None:
    distance = np.hypot(x, y)
    face = inside(radius - distance) * where
    canvas.brighten(-0.45 * bell(np.hypot(x, y + 0.001), radius * 1.25) * where)
    canvas.cover(mix(paint, paint * 0.55, smoothstep(0.5, 0.2, distance / radius)), face)
    canvas.height += 0.0016 * face
