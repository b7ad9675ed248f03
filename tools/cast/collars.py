"""Collars and hoods: a cross-section swept round the neckline."""

import numpy as np
from scipy import ndimage
from scipy.interpolate import CubicSpline

from . import needlework
from .arrays import FORWARD, UP, Array, bell, colour, dot, length, mix, noise, smoothstep, unit, vec
from .atlas import Canvas, Piece
from .mesh import Mesh, clip, grid, open_edges
from .pattern import TopPattern
from .rays import Obstacles

COLUMNS = 35
NECK_CLEARANCE = 0.007


def _neckline(pattern: TopPattern, shell: Mesh) -> Array:
    """Points from the left of the opening round the back of the neck to its right."""
    cut = clip(shell, pattern.neckline(shell))
    rim = np.unique(open_edges(cut.faces))
    rim = cut.position[rim[(cut.base[rim, 1] > 0.45) & (abs(cut.base[rim, 0]) < 0.15)]]
    bearing = np.arctan2(rim[:, 0], rim[:, 2] - rim[:, 2].mean())

    def at(angles: Array) -> Array:
        return np.column_stack([np.interp(angles, bearing, axis, period=2 * np.pi) for axis in rim.T])

    angles = np.linspace(0.005 if pattern.top.collar == "hood" else 0.04, 1.15, 80)
    x, y, _ = at(angles).T
    clear = x >= np.minimum(pattern.opening_half_width(y) if pattern.top.opening else 0, x.max())
    start = angles[clear.argmax()]
    loop = at(np.linspace(start, 2 * np.pi - start, COLUMNS))
    loop[1:-1] = ndimage.gaussian_filter1d(loop, 1, axis=0, mode="nearest")[1:-1]
    behind = smoothstep(0.8, 0.4, abs(np.linspace(-1, 1, COLUMNS)))
    loop = mix(loop, ndimage.gaussian_filter1d(loop, 2, axis=0, mode="nearest"), behind)
    loop[:, 2] -= 0.004 * behind
    return _down_to_lapels(pattern, shell, loop) if pattern.top.collar == "lapel" else loop


def _down_to_lapels(pattern: TopPattern, shell: Mesh, loop: Array) -> Array:
    """A jacket's collar goes on along the opening, until it meets the lapels."""
    y = vec(pattern.figure.throat + 0.008)
    ahead = np.column_stack([pattern.opening_half_width(y), y, vec(0.5)])
    end = ahead - FORWARD * Obstacles([shell]).distance(ahead, -FORWARD)
    edge = shell.project(mix(end, loop[0], np.linspace(0, 0.75, 4)), 0.0)[0]
    path = np.vstack([edge, loop, edge[::-1] * vec(-1, 1, 1)])
    along = np.cumsum(length(np.diff(path, axis=0, prepend=path[:1])))
    path = np.column_stack([np.interp(np.linspace(0, along[-1], COLUMNS), along, axis) for axis in path.T])
    path[1:-1] = ndimage.gaussian_filter1d(path, 0.8, axis=0, mode="nearest")[1:-1]
    return path


def _sections(pattern: TopPattern, shell: Mesh, loop: Array) -> list[Array]:
    """Rows of points from the outer edge to the inside."""
    out = unit((loop - (loop.min(0) + loop.max(0)) / 2) * vec(1, 0, 1))
    from_end = 1 - abs(np.linspace(-1, 1, COLUMNS))[:, None]
    tip, kind = smoothstep(0.4, 0, from_end), pattern.top.collar
    if kind == "lapel":
        out = mix(out, np.sign(loop[:, :1]) * vec(1.2, 0, 0), tip[:, 0])
    inner = loop - UP * 0.005 - out * (0.011 - 0.009 * tip)

    def resting(points: Array, lift: float) -> Array:
        placed = shell.project(shell.project(points, lift)[0], lift)[0]
        placed[1:-1] = ndimage.gaussian_filter1d(placed, 0.8, axis=0, mode="nearest")[1:-1]
        return placed

    if kind == "stand":
        crest = loop + UP * (0.032 - 0.008 * tip) + out * 0.002
        foot = resting(loop + out * 0.008 - UP * 0.006, -0.001)
        return [foot, loop + out * 0.006 + UP * 0.008, crest + out * 0.004, crest + UP * 0.001, inner]
    if kind == "hood":
        back, full = smoothstep(0.45, 1, from_end), smoothstep(-0.14, 0.34, from_end)
        crest = loop + UP * 0.034 * full + out * (0.006 + 0.012 * back)
        edge = resting(loop + out * 0.055 * full - UP * (0.025 + 0.15 * back), 0)
        bulge = resting(mix(loop, edge, 0.8), 0.004) + (out + UP * 0.3) * 0.016 * full
        shoulder = mix(crest, bulge, 0.45) + (out + UP * 0.6) * 0.016 * full
        return [edge, bulge, shoulder, crest + out * 0.012 * full + UP * 0.002, crest, inner]
    height, point = (0.012, 0.004) if kind == "lapel" else (0.022, 0.034)
    crest = loop + UP * height * (1 - 0.8 * tip**2) + out * 0.001
    spread = np.sign(loop[:, :1]) * tip**2 * vec(0.002 if kind == "lapel" else 0.02, 0, 0)
    fall, lift = (0.028, 0.009) if kind == "lapel" else (0.02, 0.006)
    edge = resting(loop + out * fall - UP * (fall - 0.012 + point * tip**1.5) + spread, lift)
    middle = mix(crest, edge, 0.5) + out * 0.004 + UP * 0.002
    return [resting(edge, -0.001), edge, middle, crest + out * 0.004 + UP * 0.001, crest - out * 0.001, inner]


def _off_neck(pattern: TopPattern, points: Array) -> Array:
    """For each column, the shift that keeps it clear of the neck, which would cut a ragged edge into it."""
    placed, normal = pattern.figure.body.project(points, NECK_CLEARANCE)
    lacking = np.maximum(dot(placed - points, normal), 0).max(0)
    lacking = ndimage.gaussian_filter1d(ndimage.maximum_filter1d(lacking, 3), 1.5, mode="nearest")
    return unit(normal.mean(0)) * lacking[:, None]


def build_collar(pattern: TopPattern, shell: Mesh) -> Piece:
    top, loop = pattern.top, _neckline(pattern, shell)
    points = np.array(_sections(pattern, shell, loop))
    if top.collar == "hood":
        rows = np.arange(len(points))
        points = CubicSpline(rows, points)(np.append(np.arange(0, rows[-2] + 0.1, 0.5), rows[-1]))
        points[1:-1] = ndimage.gaussian_filter1d(points[1:-1], 1.2, axis=1, mode="nearest")
    points[2:-1] += _off_neck(pattern, points[2:-1])
    if top.collar == "lapel":
        points[:, 1:-1] = ndimage.gaussian_filter1d(points, 1.3, axis=1, mode="nearest")[:, 1:-1]
    # The ends are closed by drawing the section together.
    ends = points[:, [0, -1]]
    ends = mix(ends, shell.project(ends, -0.001)[0], 0.9)
    points = np.concatenate([ends[:, :1], points, ends[:, 1:]], 1)
    # What stands above the neckline follows it, and not the jaw beside it.
    seam = np.pad(loop, ((1, 1), (0, 0)), "edge")
    footing = np.where(points[..., 1:2] > seam[:, 1:2], seam, points)
    weights = shell.weights[shell.nearest(footing, 8)].mean(-2)
    mesh = grid(points, weights)
    around = np.cumsum(np.linalg.norm(np.diff(points[2], axis=0, prepend=points[2, :1]), axis=1))
    down = np.cumsum(np.linalg.norm(np.diff(points, axis=0, prepend=points[:1]), axis=2), 0)
    from_end = np.minimum(around - around[1], around[-2] - around)
    mesh.base = np.dstack(np.broadcast_arrays(around, down - down[1], from_end)).reshape(-1, 3)

    def paint(canvas: Canvas) -> None:
        across, up, to_end = canvas.base.T
        needlework.weave(canvas, top.fabric, top.colour, top.accent, across, up)
        if top.collar == "hood":
            canvas.height += 0.0045 * noise(canvas.base, [14, 55, 0])
            needlework.seam(canvas, across - around[-1] / 2)
        else:
            needlework.stitches(canvas, np.minimum(up, to_end) - 0.005)
            canvas.brighten(0.06 - 0.4 * smoothstep(0, -0.003, up) * (top.collar != "stand"))
        if top.trim == "racing":
            canvas.cover(colour(top.accent), bell(up - 0.022, 0.002))

    return Piece(mesh, paint, 1.5)
