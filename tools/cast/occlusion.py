"""Bakes ambient occlusion into vertex shades, and contact shadows into textures."""

from collections.abc import Sequence

import numpy as np

from .arrays import Array, unit
from .mesh import Mesh, averager
from .rays import Obstacles

RAYS = 96
REACH = 0.22
"""Farther obstacles are ignored, since they are limbs that will move."""
HAIR_OPACITY = 0.6
CONTACT_RAYS = 14
CONTACT_REACH = 0.03


def _sphere_directions(count: int) -> Array:
    index = np.arange(count)
    y = 1 - 2 * (index + 0.5) / count
    angle, radius = index * np.pi * (3 - np.sqrt(5)), np.sqrt(1 - y * y)
    return np.column_stack([np.cos(angle) * radius, y, np.sin(angle) * radius])


class Occluders:
    def __init__(self, solid: Sequence[Mesh], hair: Sequence[Mesh] = ()) -> None:
        self._layers = [(Obstacles(solid), 1.0)] + ([(Obstacles(hair), HAIR_OPACITY)] if hair else [])

    def openness(self, mesh: Mesh) -> Array:
        """The cosine-weighted share of the sky that each vertex sees, smoothed over its neighbours."""
        directions = unit(mesh.normal[:, None] * 1.05 + _sphere_directions(RAYS))
        origins = (mesh.position + mesh.normal * 0.0012)[:, None]
        light = np.ones(directions.shape[:2])
        for obstacles, opacity in self._layers:
            light *= 1 - opacity * np.clip(1 - (obstacles.distance(origins, directions) / REACH) ** 2, 0, 1)
        sky = 1 + 0.4 * directions[..., 1]
        seen = (light * sky).sum(1) / sky.sum(1)
        # A buried vertex would smear black over the visible part of its triangles.
        smooth, trust = averager(mesh.faces), 0.15 + seen
        return (smooth @ (seen * trust)) / (smooth @ trust) * 0.7 + seen * 0.3

    def contact_light(self, points: Array, normals: Array) -> Array:
        """Darkens cloth just under collars, lapels and hems, which is too fine a thing for vertices."""
        directions = unit(normals[:, None] * 1.02 + _sphere_directions(CONTACT_RAYS))
        distance = self._layers[0][0].distance((points + normals * 0.0008)[:, None], directions)
        sky = 1 + 0.7 * directions[..., 1]
        blocked = (np.clip(1 - (distance / CONTACT_REACH) ** 2, 0, 1) * sky).sum(1) / sky.sum(1)
        # Buried cloth stays fairly light, in case a pose uncovers it.
        return 1 - np.minimum(blocked * 1.3, 0.6)
