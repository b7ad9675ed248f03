"""Skins the face to its bones: the jaw, lips, cheeks and brows."""

from functools import cache

import numpy as np

from . import rig, source
from .arrays import Array, bell, blob, smoothstep
from .figure import Figure
from .mesh import Mesh

LIP_LINE = 0.66
"""Its height on the base mesh."""
CORNER_SHARE = 0.72
"""The rest of a mouth's corner goes with the jaw."""


def _jaw_share() -> Array:
    """MakeHuman's own weights, which tell the two lips apart where they touch."""
    base = source.base_mesh()
    share = np.zeros(len(base.vertices))
    for name, pairs in source.read_json("rigs/standard/weights.default.json")["weights"].items():
        if name.startswith(("jaw", "special04", "oris01", "oris02", "oris06.", "oris07.")):
            for vertex, weight in pairs:
                share[vertex] += weight
    corners = base.quads["body"].reshape(-1, 2)
    inside = np.zeros(len(share))
    inside[corners[:, 0]] = source.mask("inside-mouth", base.uvs[corners[:, 1]])
    x, y, z = base.vertices.T
    # The floor of the mouth has to stay under the tongue.
    floor = inside * smoothstep(0.657, 0.645, y) * smoothstep(0.07, 0.1, z)
    # The whole of the lower lip drops, or the mouth would open in a V.
    gain = 1.18 + 0.5 * bell(y - LIP_LINE, 0.016) * smoothstep(0.028, 0.018, abs(x)) * smoothstep(
        0.3, 0.5, share
    )
    return np.clip(np.maximum(share * gain, floor), 0, 1) * smoothstep(0.585, 0.612, y)


@cache
def _shares() -> dict[str, Array]:
    """How far each vertex of the base mesh follows each bone."""
    base = source.base_mesh().vertices
    x, y, z = abs(base[:, 0]), base[:, 1], base[:, 2]
    front = smoothstep(0.095, 0.125, z)
    # A corner draws both lips alike, or they would part in a smile.
    across = smoothstep(0, 0.025, x) ** 1.7 * bell(np.maximum(x - 0.025, 0), 0.02)
    corner = CORNER_SHARE * across * bell(y - LIP_LINE, 0.011 + 0.3 * x) * front
    jaw = np.minimum(_jaw_share(), 1 - corner)
    lips = smoothstep(0.036, 0.008, x) * smoothstep(0.027, 0.007, abs(y - LIP_LINE)) * front
    lower_side = smoothstep(0.1, 0.5, _jaw_share())
    upper = (1 - corner - jaw) * lips * (1 - lower_side)
    lower = jaw * lips * lower_side
    # The rims of the eyes stay put, so that the lids still meet.
    cheek = blob(base, [0.04, 0.695, 0.135], [0.022, 0.02, 0.04]) * smoothstep(0.723, 0.708, y)
    cheek *= 0.9 * (1 - corner - jaw - upper) * smoothstep(0.008, 0.024, x)
    brow = smoothstep(0.7345, 0.744, y) * smoothstep(0.795, 0.75, y) * smoothstep(0.085, 0.115, z)
    outer = smoothstep(0.014, 0.05, x)
    shares = {"Jaw": jaw - lower, "UpperLip": upper, "LowerLip": lower}
    for side, sign in rig.SIDES.items():
        own = base[:, 0] * sign > 0
        shares |= {
            f"{side}MouthCorner": corner * own,
            f"{side}Cheek": cheek * own,
            f"{side}InnerBrow": brow * (1 - outer) * smoothstep(-0.012, 0.012, base[:, 0] * sign),
            f"{side}OuterBrow": brow * outer * smoothstep(0.074, 0.052, x) * own,
        }
    return shares


def expressive_body(figure: Figure) -> Mesh:
    """The body with the face's weights. Clothes take theirs from the plain one, and ignore the jaw."""
    body = figure.part("body")
    face = np.zeros_like(body.weights)
    for bone, share in _shares().items():
        face[:, rig.BONES.index(bone)] = share[: len(face)]
    body.weights = body.weights * (1 - face.sum(1, keepdims=True)).clip(0) + face
    return body
