"""Where hair grows and which way it is combed, in the base mesh's space so that it fits every head."""

import numpy as np

from .arrays import Array, bell, length, mirrored, mix, noise, smoothstep, unit, vec
from .spec import Face, Hair, Person

SKULL_CENTRE = vec(0, 0.745, 0.052)
WHORL = vec(0.008, 0.826, -0.008)
TIES = {"ponytail": vec(0, 0.765, -0.04), "bun": vec(0, 0.79, -0.034)}
LOOSE_STYLES = ("bob", "fringe")

_BEARINGS_DEG = [0, 14, 28, 40, 52, 62, 69, 76, 82, 96, 108, 124, 150, 180]
_HAIRLINES = {
    "female": [
        0.795,
        0.796,
        0.793,
        0.785,
        0.765,
        0.744,
        0.727,
        0.722,
        0.744,
        0.748,
        0.74,
        0.695,
        0.676,
        0.675,
    ],
    "male": [0.797, 0.799, 0.802, 0.799, 0.772, 0.752, 0.716, 0.712, 0.742, 0.748, 0.74, 0.692, 0.672, 0.671],
}


def above_hairline(person: Person, base: Array) -> Array:
    """Signed distance into the hair."""
    x, y, z = mirrored(base).T
    bearing = np.degrees(np.arctan2(x, z - 0.05))
    line = np.interp(bearing, _BEARINGS_DEG, _HAIRLINES[person.body.sex])
    line += person.hair.recession * (0.4 * bell(bearing, 40) + bell(bearing - 34, 16))
    distance = y - line + 0.0016 * noise(base, 70)
    if person.hair.style == "balding":
        return np.minimum(distance, (np.interp(z, [-0.04, 0.03, 0.11], [0.785, 0.805, 0.785]) - y) * 0.5)
    return distance


def beard_density(face: Face, base: Array) -> Array:
    """0 to 1 over the part of the face that a man shaves."""
    x, y, z = mirrored(base).T
    cheek_line = np.interp(
        x, [0, 0.014, 0.026, 0.036, 0.055, 0.072], [0.6855, 0.686, 0.681, 0.68, 0.692, 0.745]
    )
    density = smoothstep(-0.002, 0.005 + 3.5 * x**2, cheek_line - y)
    density *= smoothstep(0.592, 0.616, y - 0.45 * np.maximum(0.11 - z, 0)) * smoothstep(0.058, 0.078, z)
    density *= smoothstep(0.8, 1.1, np.hypot(x / 0.025, (y - 0.659) / 0.01))
    density *= 1 - 0.35 * bell(np.hypot((x - 0.017) / 0.009, (y - 0.646) / 0.006), 1)
    return (
        density * smoothstep(0.04, 0.03, x) * smoothstep(0.1, 0.12, z) if face.beard == "goatee" else density
    )


def _columns(x: Array, y: Array, z: Array) -> Array:
    return np.stack([x, y, z], -1)


def side_of_parting(hair: Hair, base: Array) -> Array:
    return np.where(base[:, 0] < hair.parting, -1.0, 1.0)


def comb(hair: Hair, base: Array, side: Array | None = None) -> Array:
    """The direction of the hair. `side` holds a strand to the side of the parting that it grew on."""
    _, y, z = (base - SKULL_CENTRE).T
    side = side_of_parting(hair, base) if side is None else side
    if hair.style in TIES:
        sweep = smoothstep(-0.01, 0.06, z) * smoothstep(-0.03, 0.06, y)
        aside = _columns(side * sweep * 1.9, -sweep * 0.8, sweep * 0.25)
        return unit(unit(TIES[hair.style] - base) + aside)
    if hair.style in LOOSE_STYLES:
        front, high = smoothstep(-0.05, 0.01, z), smoothstep(-0.005, 0.055, y)
        off_face = smoothstep(0.025, 0.075, z) * (1 - 0.8 * high)
        sideways = side * high * (0.15 + 1.4 * front)
        return unit(_columns(sideways, 0.72 * high * front - 1, -0.7 * (1 - front) * high - 0.7 * off_face))
    crown = smoothstep(0.035, 0.075, y)
    from_whorl = unit(base - WHORL)
    if hair.style == "parted":
        swept = _columns(side, 0.6 * smoothstep(0.05, 0.09, z), np.full_like(z, -0.5))
        from_whorl = mix(from_whorl, swept, smoothstep(-0.06, -0.02, z))
    elif hair.style == "tousled":
        from_whorl = from_whorl + vec(-0.55, 0, 0) * smoothstep(0.02, 0.1, length(base - WHORL))[:, None]
    return unit(mix(vec(0, -1, -0.55), from_whorl, crown))
