"""Ray casting against meshes."""

from collections.abc import Sequence

import numpy as np
from embreex import mesh_construction, rtcore_scene

from .arrays import Array
from .mesh import Mesh

MISS = 100.0


class Obstacles:
    def __init__(self, meshes: Sequence[Mesh]) -> None:
        self._scene = rtcore_scene.EmbreeScene()
        for mesh in meshes:
            mesh_construction.TriangleMesh(self._scene, mesh.position[mesh.faces].astype(np.float32))

    def distance(self, origins: Array, directions: Array) -> Array:
        """How far each ray travels to its first hit, or `MISS`."""
        origins, directions = np.broadcast_arrays(origins, directions)
        rays = [np.ascontiguousarray(part.reshape(-1, 3), np.float32) for part in (origins, directions)]
        distances = self._scene.run(*rays, query="DISTANCE")
        return np.minimum(distances, MISS).reshape(origins.shape[:-1])
