"""Shader-style helpers over arrays of points."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import ndimage

Array = NDArray[Any]
Scalars = Array | float
Rng = np.random.Generator

UP = np.array([0.0, 1.0, 0.0])
FORWARD = np.array([0.0, 0.0, 1.0])

_LATTICE = np.random.default_rng(1).normal(size=(48, 48, 48)).astype(np.float32)


def vec(*components: float) -> Array:
    return np.array(components, float)


def dot(a: Array, b: Array) -> Array:
    return np.einsum("...i,...i->...", a, b)


def length(vectors: Array) -> Array:
    return np.sqrt(dot(vectors, vectors))


def unit(vectors: Array) -> Array:
    return vectors / (length(vectors)[..., None] + 1e-12)


def flatten_onto(vectors: Array, normals: Array) -> Array:
    """The direction of each vector within the plane of its normal."""
    return unit(vectors - normals * dot(vectors, normals)[..., None])


def smoothstep(zero_at: Scalars, one_at: Scalars, x: Scalars) -> Array:
    t = np.clip((x - zero_at) / (one_at - zero_at), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def smooth_max(a: Scalars, b: Scalars, radius: float) -> Array:
    return np.asarray((a + b + np.sqrt((a - b) ** 2 + radius**2)) / 2)


def mix(a: ArrayLike, b: ArrayLike, amount: Scalars) -> Array:
    """Blend vectors by one amount each."""
    start = np.asarray(a)
    return start + (np.asarray(b) - start) * np.asarray(amount)[..., None]


def bell(distance: Scalars, width: Scalars) -> Array:
    return np.asarray(np.exp(-np.minimum((distance / width) ** 2, 30)))


def inside(distance: Scalars, softness: float = 0.0007) -> Array:
    """1 where a signed distance is positive, with an edge about a texel wide."""
    return smoothstep(-softness, softness, distance)


def box(x: Array, y: Array, half_width: Scalars, half_height: Scalars) -> Array:
    """Signed distance to a rectangle about the origin, positive inside."""
    return np.minimum(half_width - abs(x), half_height - abs(y))


def repeat(x: Array, period: float) -> Array:
    """Offset from the nearest multiple of `period`."""
    return (x + period / 2) % period - period / 2


def mirrored(points: Array) -> Array:
    """Fold the figure's right side onto its left."""
    return np.concatenate([abs(points[..., :1]), points[..., 1:]], -1)


def blob(points: Array, centre: ArrayLike, radii: ArrayLike) -> Array:
    """A soft spot, on both sides of the figure."""
    return bell(length((mirrored(points) - np.asarray(centre)) / np.asarray(radii)), 1)


def noise(points: Array, frequency: ArrayLike) -> Array:
    """Value noise with a deviation of about 0.6. The frequency may differ by axis."""
    scaled = points * np.asarray(frequency) + 500.3
    cell = np.floor(scaled)
    at = (cell + smoothstep(0, 1, scaled - cell)) % len(_LATTICE)
    return ndimage.map_coordinates(_LATTICE, np.moveaxis(at, -1, 0), order=1, mode="grid-wrap")


def colour(code: str) -> Array:
    """Linear RGB from an sRGB hex code."""
    encoded = np.frombuffer(bytes.fromhex(code.removeprefix("#")), np.uint8) / 255
    return np.where(encoded < 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def srgb_bytes(linear: Array) -> Array:
    linear = np.clip(linear, 0, 1)
    encoded = np.where(linear < 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.round(encoded * 255).astype(np.uint8)
