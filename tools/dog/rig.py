"""The dog's bones, which src/animation/dog/ finds by name, and the skin that each of them holds."""

import numpy as np

from tools.cast.arrays import Array, dot, length, smoothstep, vec
from tools.cast.mesh import averager

Spot = tuple[float, float, float]

EYE, EYE_RADIUS = vec(0.0315, 0.679, 0.4395), 0.0128
TAIL = [(0.0, 0.488, -0.3 - 0.072 * link) for link in range(5)]

# A bone's parent, its joint, the far end of its flesh, and that flesh's radius, which is 0 for a loose part.
_MIDDLE: dict[str, tuple[str | None, Spot, Spot, float]] = {
    "Hips": (None, (0, 0.45, -0.2), (0, 0.45, -0.255), 0.08),
    "Spine": ("Hips", (0, 0.44, -0.1), (0, 0.42, -0.01), 0.095),
    "Chest": ("Spine", (0, 0.41, 0.06), (0, 0.41, 0.19), 0.115),
    "Neck": ("Chest", (0, 0.49, 0.235), (0, 0.575, 0.31), 0.075),
    "Head": ("Neck", (0, 0.64, 0.36), (0, 0.645, 0.53), 0.075),
    "Jaw": ("Head", (0, 0.618, 0.395), (0, 0, 0), 0),
    "Tongue": ("Jaw", (0, 0.612, 0.5), (0, 0, 0), 0),
    "Lip": ("Head", (0, 0.62, 0.52), (0, 0, 0), 0),
    **{
        f"Tail{link + 1}": (f"Tail{link}" if link else "Hips", TAIL[link], TAIL[link + 1], 0.025)
        for link in range(4)
    },
}
_LEFT: dict[str, tuple[str, Spot, Spot, float]] = {
    "Ear": ("Head", (0.055, 0.705, 0.378), (0, 0, 0), 0),
    "Lid": ("Head", (EYE[0], EYE[1], EYE[2]), (0, 0, 0), 0),
    "Arm": ("Chest", (0.072, 0.405, 0.228), (0.078, 0.29, 0.162), 0.045),
    "Forearm": ("Arm", (0.078, 0.29, 0.162), (0.068, 0.105, 0.18), 0.036),
    "Pastern": ("Forearm", (0.068, 0.105, 0.18), (0.068, 0.03, 0.195), 0.032),
    "Forepaw": ("Pastern", (0.068, 0.03, 0.195), (0.068, 0.015, 0.24), 0.034),
    "Thigh": ("Hips", (0.066, 0.435, -0.238), (0.082, 0.29, -0.168), 0.06),
    "Shin": ("Thigh", (0.082, 0.29, -0.168), (0.074, 0.148, -0.298), 0.045),
    "Hock": ("Shin", (0.074, 0.148, -0.298), (0.074, 0.03, -0.285), 0.04),
    "Hindpaw": ("Hock", (0.074, 0.03, -0.285), (0.074, 0.015, -0.24), 0.042),
}
_BONES = {
    name: (parent, vec(*at), vec(*end), radius) for name, (parent, at, end, radius) in _MIDDLE.items()
} | {
    side + name: (side * (parent in _LEFT) + parent, vec(*at) * flip, vec(*end) * flip, radius)
    for side, flip in (("Left", vec(1, 1, 1)), ("Right", vec(-1, 1, 1)))
    for name, (parent, at, end, radius) in _LEFT.items()
}
PARENTS = {name: parent for name, (parent, *_) in _BONES.items()}
JOINTS = {name: at for name, (_, at, *_) in _BONES.items()}


def rigid(bone: str) -> Array:
    return (np.array(list(PARENTS)) == bone).astype(float)


def shared(one: str, other: str, amount: Array) -> Array:
    return np.outer(1 - amount, rigid(one)) + np.outer(amount, rigid(other))


def weights(position: Array, faces: Array) -> Array:
    """Each vertex goes to the nearest flesh. Smoothing along the skin never joins one leg to the next."""
    gaps = []
    for _, start, end, radius in _BONES.values():
        along = np.clip(dot(position - start, end - start) / dot(end - start, end - start), 0, 1)
        gap = length(position - start - np.outer(along, end - start)) - radius
        gaps.append(gap if radius else np.full(len(position), np.inf))
    held, average = np.eye(len(_BONES))[np.argmin(gaps, 0)], averager(faces)
    # The trunk bends over a long way, and a leg at its joints.
    supple = smoothstep(0.2, 0.33, position[:, 1:2])
    for step in range(140):
        held += (average @ held - held) * (1 if step < 14 else supple)
    x, y, z = position.T
    lip = (
        smoothstep(0.642, 0.615, y) * smoothstep(0.44, 0.49, z) * smoothstep(0.585, 0.6, y) * (abs(x) < 0.06)
    )
    return held * (1 - lip[:, None]) + np.outer(lip, rigid("Lip"))
