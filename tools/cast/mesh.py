"""A skinned triangle mesh, and the operations that shape one."""

import ctypes
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import meshoptimizer
import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from .arrays import Array, Scalars, dot, mix, unit

QUAD_TRIANGLES = [[0, 1, 2], [0, 2, 3]]
_VERTEX_FIELDS = ("position", "normal", "base", "anchor", "weights", "shade", "dye")


@dataclass
class Mesh:
    position: Array
    normal: Array
    base: Array
    """Where the vertex lies on the unmorphed body, so that one set of landmarks fits everyone.
    Made objects keep their own painting coordinates here."""
    anchor: Array
    """The point beneath the vertex, to which a hem is closed."""
    weights: Array
    shade: Array
    """RGB multiplier: occlusion and tint."""
    dye: Array
    """The vertex's dye group, as the alpha of its colour."""
    faces: Array
    uv: Array
    """(face, corner, 2)"""

    @classmethod
    def of(cls, position: Array, faces: Array, weights: Array, uv: Array | None = None) -> Self:
        """A smooth mesh. `weights` is one row for each vertex, or one for all."""
        return cls(
            position=position,
            normal=smooth_normals(position, faces),
            base=position.copy(),
            anchor=position.copy(),
            weights=np.broadcast_to(weights, (len(position), weights.shape[-1])).copy(),
            shade=np.ones_like(position),
            dye=np.full((len(position), 1), 255.0),
            faces=faces,
            uv=np.zeros((len(faces), 3, 2)) if uv is None else uv,
        )

    def rebuilt(self, per_vertex: Callable[[Array], Array], faces: Array, uv: Array) -> "Mesh":
        fields = {name: per_vertex(getattr(self, name)) for name in _VERTEX_FIELDS}
        return Mesh(**fields, faces=faces, uv=uv)

    def moved(self, position: Array) -> "Mesh":
        return replace(self, position=position, normal=smooth_normals(position, self.faces))

    def with_faces(self, faces: Array, uv: Array) -> "Mesh":
        """The same vertices under other faces, less those left unused."""
        used, renumbered = np.unique(faces, return_inverse=True)
        return self.rebuilt(lambda values: values[used], renumbered.reshape(-1, 3), uv)

    def select(self, keep: Array) -> "Mesh":
        return self.with_faces(self.faces[keep], self.uv[keep])

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self.position)

    def nearest(self, points: Array, count: int = 1) -> Array:
        return self._tree.query(points, count)[1]

    def project(self, points: Array, lift: Scalars, count: int = 6) -> tuple[Array, Array]:
        """Move points to a height above the surface. Also gives the normals there."""
        near = self._tree.query(points, count)[1]
        normal = unit(self.normal[near].mean(-2))
        height = dot(points - self.position[near].mean(-2), normal)
        return points + normal * (lift - height)[..., None], normal

    def vertex_areas(self) -> Array:
        areas = np.linalg.norm(face_cross_products(self.position, self.faces), axis=1) / 6
        return np.bincount(self.faces.ravel(), np.repeat(areas, 3), len(self.position))


def face_cross_products(position: Array, faces: Array) -> Array:
    a, b, c = position[faces.T]
    return np.cross(b - a, c - a)


def smooth_normals(position: Array, faces: Array) -> Array:
    crosses = np.repeat(face_cross_products(position, faces), 3, axis=0)
    sums = np.stack([np.bincount(faces.ravel(), axis, len(position)) for axis in crosses.T], 1)
    return unit(sums * 1e6)


def _directed_edges(faces: Array) -> Array:
    return np.stack([faces, np.roll(faces, -1, 1)], -1).reshape(-1, 2)


def adjacency(faces: Array) -> sparse.csr_array:
    start, end = _directed_edges(faces).T
    count = faces.max() + 1
    links = sparse.coo_array((np.ones(len(start)), (start, end)), (count, count))
    return ((links + links.T) > 0).astype(np.float32).tocsr()


def averager(faces: Array) -> sparse.csr_array:
    """The matrix that replaces each vertex's value by the mean over it and its neighbours."""
    links = adjacency(faces) + sparse.eye_array(faces.max() + 1)
    return (sparse.diags_array(1 / links.sum(1)) @ links).tocsr()


def _is_open(faces: Array) -> Array:
    edges = _directed_edges(faces)
    keys = edges.min(1).astype(np.int64) * (faces.max() + 1) + edges.max(1)
    _, which, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[which] == 1


def open_edges(faces: Array) -> Array:
    return _directed_edges(faces)[_is_open(faces)]


def distance_to_edge(mesh: Mesh, points: Array, limit: float = 0.08) -> Array:
    """How far points are from the mesh's open edges, up to a limit."""
    start, end = mesh.position[open_edges(mesh.faces).T]
    samples = mix(start[:, None], end[:, None], np.linspace(0, 1, 8)).reshape(-1, 3)
    return np.minimum(KDTree(samples).query(points, distance_upper_bound=limit)[0], limit)


def merge(meshes: Sequence[Mesh]) -> Mesh:
    starts = np.cumsum([0, *(len(mesh.position) for mesh in meshes)])
    fields = {name: np.vstack([getattr(mesh, name) for mesh in meshes]) for name in _VERTEX_FIELDS}
    faces = np.vstack([mesh.faces + start for mesh, start in zip(meshes, starts, strict=False)])
    return Mesh(**fields, faces=faces, uv=np.vstack([mesh.uv for mesh in meshes]))


def grid(points: Array, weights: Array, uv: Array | None = None, closed: bool = False) -> Mesh:
    """Sheets from (..., row, column, 3) points. They face the viewer if columns run right and rows up.

    `closed` joins the last column to the first.
    """
    index = np.arange(points.size // 3).reshape(-1, *points.shape[-3:-1])
    if closed:
        index = np.concatenate([index, index[..., :1]], -1)
    quads = np.stack([index[:, :-1, :-1], index[:, :-1, 1:], index[:, 1:, 1:], index[:, 1:, :-1]], -1)
    faces = quads.reshape(-1, 4)[:, QUAD_TRIANGLES].reshape(-1, 3)
    corner_uv = None if uv is None else uv.reshape(-1, 2)[faces]
    return Mesh.of(points.reshape(-1, 3), faces, weights.reshape(-1, weights.shape[-1]), corner_uv)


def tube(path: Array, radius: Scalars, weights: Array, across: Array, sides: int = 4) -> Mesh:
    """A rod along a path that never runs parallel to `across`."""
    along = unit(np.gradient(path, axis=0))
    first = unit(np.cross(across, along))
    second = np.cross(along, first)
    angle = (np.arange(sides) + 0.5)[:, None] * 2 * np.pi / sides
    ring = first[:, None] * np.cos(angle) + second[:, None] * np.sin(angle)
    return grid(path[:, None] + ring * np.reshape(radius, (-1, 1, 1)), weights, closed=True)


def subdivide(mesh: Mesh) -> Mesh:
    """Split every triangle in four."""
    edges, which = np.unique(np.sort(_directed_edges(mesh.faces)), axis=0, return_inverse=True)
    children = [[0, 3, 5], [3, 1, 4], [5, 4, 2], [3, 4, 5]]
    corners = np.hstack([mesh.faces, which.reshape(-1, 3) + len(mesh.position)])
    uv = np.concatenate([mesh.uv, (mesh.uv + np.roll(mesh.uv, -1, 1)) / 2], 1)
    return mesh.rebuilt(
        lambda values: np.vstack([values, values[edges].mean(1)]),
        corners[:, children].reshape(-1, 3),
        uv[:, children].reshape(-1, 3, 2),
    )


def clip(mesh: Mesh, field: Array) -> Mesh:
    """Keep where a per-vertex field is positive, splitting triangles on its zero line. Drops the UVs."""
    kept_corners = (field[mesh.faces] > 0).sum(1)
    crossings: dict[tuple[int, int], int] = {}
    split = []
    for triangle in mesh.faces[kept_corners % 3 > 0].tolist():
        polygon = []
        for a, b in zip(triangle, triangle[1:] + triangle[:1], strict=True):
            if field[a] > 0:
                polygon.append(a)
            if (field[a] > 0) != (field[b] > 0):
                polygon.append(crossings.setdefault((min(a, b), max(a, b)), len(field) + len(crossings)))
        split += [[polygon[i] for i in corners] for corners in QUAD_TRIANGLES[: len(polygon) - 2]]
    start, end = np.array(list(crossings), int).reshape(-1, 2).T
    # Staying clear of the ends avoids triangles with no area.
    amount = np.clip(field[start] / (field[start] - field[end]), 0.01, 0.99)
    faces = np.vstack([mesh.faces[kept_corners == 3], np.array(split, int).reshape(-1, 3)])
    uv = np.zeros((len(faces), 3, 2))
    grown = mesh.rebuilt(lambda v: np.vstack([v, mix(v[start], v[end], amount)]), faces, uv)
    return grown.with_faces(faces, uv)


def trim(mesh: Mesh, *fields: Callable[[Mesh], Array]) -> Mesh:
    """Clip by one field after another, which keeps the corners between them sharp."""
    for field in fields:
        mesh = clip(mesh, field(mesh))
    return mesh


def close_hems(mesh: Mesh) -> Mesh:
    """Add a shaded wall from every open edge to its anchors, so that nobody sees inside."""
    edges = open_edges(mesh.faces)
    rim, local = np.unique(edges, return_inverse=True)
    count = len(mesh.position)
    quads = np.hstack([edges[:, ::-1], local.reshape(-1, 2) + count])
    walls = quads[:, QUAD_TRIANGLES].reshape(-1, 3)
    edge_uv = np.stack([mesh.uv, np.roll(mesh.uv, -1, 1)], 2).reshape(-1, 2, 2)[_is_open(mesh.faces)]
    uv = np.vstack([mesh.uv, edge_uv[:, [1, 0, 0, 1]][:, QUAD_TRIANGLES].reshape(-1, 3, 2)])
    closed = mesh.rebuilt(lambda values: np.vstack([values, values[rim]]), np.vstack([mesh.faces, walls]), uv)
    closed.position[count:] = mesh.anchor[rim]
    closed.normal[count:] = smooth_normals(closed.position, walls)[count:]
    closed.shade[count:] *= 0.5
    return closed


def split_at_seams(mesh: Mesh) -> tuple[Array, Array, Array]:
    """One vertex for each distinct (vertex, UV): their old indices, their UVs, and the faces over them."""
    corners = np.column_stack([mesh.faces.ravel(), np.round(mesh.uv.reshape(-1, 2) * 65535)])
    _, first, faces = np.unique(corners, axis=0, return_index=True, return_inverse=True)
    return mesh.faces.ravel()[first], mesh.uv.reshape(-1, 2)[first], faces.reshape(-1, 3)


def simplify(mesh: Mesh, triangles: int, locked: Array | None = None) -> Mesh:
    """Collapse edges down to a budget, sparing creases, UV seams, joints and `locked` vertices."""
    old, uv, faces = split_at_seams(mesh)
    # Any fixed projection of the weights changes where they do, which keeps edge loops at joints.
    joints = mesh.weights @ np.random.default_rng(0).normal(size=(mesh.weights.shape[1], 4))
    attributes = np.hstack([mesh.normal, joints])[old]
    kept = np.zeros(faces.size, np.uint32)
    count = meshoptimizer.simplify_with_attributes(
        kept,
        faces.ravel(),
        np.ascontiguousarray(mesh.position[old], np.float32),
        np.ascontiguousarray(attributes, np.float32),
        np.array([0.15] * 3 + [0.15] * 4),
        vertex_lock=None if locked is None else locked[old],
        # The binding declares no argument types for this function.
        vertex_attributes_stride=ctypes.c_size_t(attributes.shape[1] * 4),
        attribute_count=ctypes.c_size_t(attributes.shape[1]),
        target_index_count=ctypes.c_size_t(min(triangles * 3, faces.size)),
        target_error=ctypes.c_float(1.0),
    )
    faces = kept[:count].reshape(-1, 3)
    return mesh.with_faces(old[faces], uv[faces])
