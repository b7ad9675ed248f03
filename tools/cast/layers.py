"""Removes what one layer hides of another, and brings cloth down to its triangle budget."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .arrays import Array, smoothstep
from .mesh import Mesh, open_edges, simplify
from .pattern import TopPattern

OVERLAP = 0.03
"""How far a layer goes on under the one that covers it."""


def cover_depth(mesh: Mesh, covers: Sequence[TopPattern]) -> Array:
    """How far each vertex lies inside the edges of the garments over it; negative if it is in sight."""
    return np.max([np.full(len(mesh.position), -1.0), *(cover.coverage(mesh) for cover in covers)], 0)


def tuck_away(mesh: Mesh, depth: Array) -> Mesh:
    """Drop what is well covered, and sink the margin so that it stays covered when the joints bend."""
    sunk = mesh.position - mesh.normal * 0.004 * smoothstep(0.006, 0.02, depth)[:, None]
    return replace(mesh, position=sunk).select(depth[mesh.faces].min(1) < OVERLAP)


def finish(cloth: Mesh, covers: Sequence[TopPattern], triangles_per_m2: float) -> Mesh:
    """Drop what is covered and reduce the rest."""
    cloth = tuck_away(cloth, cover_depth(cloth, covers))
    cloth.uv = np.zeros_like(cloth.uv)
    # A neckline is seen from close by, so it keeps a vertex every centimetre or so.
    rim = np.unique(open_edges(cloth.faces))
    rim = rim[(cloth.base[rim, 1] > 0.5) & (abs(cloth.base[rim, 0]) < 0.1)]
    locked = np.zeros(len(cloth.position), bool)
    locked[rim[np.unique(np.round(cloth.position[rim] / 0.018), axis=0, return_index=True)[1]]] = True
    return simplify(cloth, int(220 + cloth.vertex_areas().sum() * triangles_per_m2), locked)
