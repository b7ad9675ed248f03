"""The visible skin as a mesh, with a texture layout that gives most of its texels to the face."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from . import source
from .arrays import Array, bell, length, mirrored, vec
from .atlas import Piece, unwrap
from .eyes import BASE_EYE, Eyelids
from .figure import Figure
from .layers import tuck_away
from .mesh import Mesh, adjacency, merge, simplify, split_at_seams

HEAD_TRIANGLES = 5100
LIMB_TRIANGLES = 1750
HEAD_SHARE = 0.72
"""Of the texture's height."""
_NOSE = vec(0, 0.7, 0.165)


def build_skin(figure: Figure, lids: Eyelids, cover_depth: Array) -> Mesh:
    body = figure.part("body")
    lids.bind(body, np.arange(len(body.position)))
    body = tuck_away(body, cover_depth)
    centres = body.base[body.faces].mean(1)
    keep = (source.mask("inside-mouth", body.uv.mean(1)) < 0.5) | (centres[:, 2] > 0.135)
    on_head = (centres[:, 1] > 0.3) & (abs(centres[:, 0]) < 0.16)
    head = body.select(keep & on_head)
    lid_margins = abs(length(mirrored(head.base) - BASE_EYE) - 0.018) < 0.003
    # A coarser neck would cut through necklines.
    neck = abs(head.base[:, 1] - 0.575) < 0.03
    head = simplify(head, HEAD_TRIANGLES, (lid_margins & (head.base[:, 2] > 0.132)) | neck)
    return merge([head, simplify(body.select(keep & ~on_head), LIMB_TRIANGLES)])


def _magnify(values: Array, centre: float, width: float) -> Array:
    """Map values onto 0 to 1, stretching those near the centre."""
    knots = np.linspace(values.min(), values.max(), 200)
    stretched = np.cumsum(1 + 1.5 * bell(knots - centre, width * np.ptp(knots)))
    return np.interp(values, knots, (stretched - stretched[0]) / np.ptp(stretched))


def skin_layout(skin: Mesh, size: int) -> Array:
    """The head keeps MakeHuman's seamless island. Each arm, and what is left, gets a tile below it."""
    old, uv, faces = split_at_seams(skin)
    island = connected_components(adjacency(faces))[1]
    nose = length(skin.base[old] - _NOSE).argmin()
    on_head = island[faces[:, 0]] == island[nose]
    layout = np.zeros_like(skin.uv)
    # The island lies on its side.
    across, along = skin.uv[on_head].transpose(2, 0, 1)[::-1]
    layout[on_head, :, 0] = _magnify(across, uv[nose, 1], 0.2)
    layout[on_head, :, 1] = _magnify(along, uv[nose, 0], 0.26) * (HEAD_SHARE - 0.005)
    tiles = np.digitize(skin.base[skin.faces, 0].mean(1), [-0.16, 0.16])
    for tile in range(3):
        own = (tiles == tile) & ~on_head
        packed = unwrap([Piece(skin.select(own), lambda _: None)], size // 3)
        layout[own] = (packed * 0.98 + vec(tile + 0.01, 0.01)) * vec(1 / 3, 1 - HEAD_SHARE) + vec(
            0, HEAD_SHARE
        )
    return layout
