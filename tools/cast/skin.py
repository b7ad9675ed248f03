"""The visible skin as a mesh, with a texture layout that gives most of its texels to the face."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse.csgraph import connected_components

from .arrays import Array, bell, length, mirrored, vec
from .atlas import Piece, unwrap
from .eyes import BASE_EYE, Eyelids
from .face import LIP_LINE, expressive_body
from .figure import Figure
from .layers import tuck_away
from .mesh import Mesh, adjacency, merge, simplify, split_at_seams

HEAD_TRIANGLES = 5200
LIMB_TRIANGLES = 1650
HEAD_SHARE = 0.72
"""Of the texture's height."""
_NOSE = vec(0, 0.7, 0.165)


def build_skin(figure: Figure, lids: Eyelids, cover_depth: Array) -> Mesh:
    body = expressive_body(figure)
    lids.bind(body, np.arange(len(body.position)))
    body = tuck_away(body, cover_depth)
    centres = body.base[body.faces].mean(1)
    on_head = (centres[:, 1] > 0.3) & (abs(centres[:, 0]) < 0.16)
    head = body.select(on_head)
    lid_margins = abs(length(mirrored(head.base) - BASE_EYE) - 0.018) < 0.003
    # A coarser neck would cut through necklines.
    neck = abs(head.base[:, 1] - 0.575) < 0.03
    x, y, z = head.base.T
    lips = (abs(x) < 0.027) & (abs(y - LIP_LINE) < 0.0016) & (z > 0.1525 - 22 * x**2)
    head = simplify(head, HEAD_TRIANGLES, (lid_margins & (z > 0.132)) | neck | lips)
    return merge([head, simplify(body.select(~on_head), LIMB_TRIANGLES)])


def _magnify(values: Array, centre: float, width: float) -> Array:
    """Map values onto 0 to 1, stretching those near the centre."""
    knots = np.linspace(values.min(), values.max(), 200)
    stretched = np.cumsum(1 + 1.5 * bell(knots - centre, width * np.ptp(knots)))
    return np.interp(values, knots, (stretched - stretched[0]) / np.ptp(stretched))


def skin_layout(skin: Mesh, mouth: Sequence[Piece], size: int) -> Array:
    """The head keeps MakeHuman's seamless island. Below it lie the arms, the rest and the mouth."""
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
    height = 1 - HEAD_SHARE

    def place(uv: Array, left: float, top: float, across: float, down: float) -> Array:
        return vec(left, top) + 0.004 + uv * (vec(across, down) - 0.008)

    for tile, (left, width) in enumerate([(0, 0.31), (0.31, 0.24), (0.55, 0.31)]):
        own = (tiles == tile) & ~on_head
        packed = unwrap([Piece(skin.select(own), lambda _: None)], size // 3)
        layout[own] = place(packed, left, HEAD_SHARE, width, height)
    # Turned on their sides, the teeth get the tile's whole height.
    width = 0.14 / len(mouth)
    strips = [
        place(piece.mesh.uv[..., ::-1], 0.86 + i * width, HEAD_SHARE, width, height)
        for i, piece in enumerate(mouth)
    ]
    return np.vstack([layout, *strips])
