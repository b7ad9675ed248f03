"""The skeleton: Mixamo's bones, with those of the eyes and the face under the head."""

from functools import cache
from typing import Any

import numpy as np

from . import source
from .arrays import Array, length, vec

SIDES = {"Left": 1.0, "Right": -1.0}
"""The sign of x on each side."""
SPINE = ["Hips", "Spine", "Spine1", "Spine2", "Neck", "Head"]
# The skin of the base mesh that marks each bone of the face: on the left, for those that are paired.
_FACE_MARKS = {
    "Jaw": vec(0.07, 0.7, 0.075),
    "UpperLip": vec(0, 0.666, 0.158),
    "LowerLip": vec(0, 0.655, 0.156),
    "MouthCorner": vec(0.024, 0.66, 0.143),
    "Cheek": vec(0.04, 0.695, 0.137),
    "InnerBrow": vec(0.014, 0.745, 0.15),
    "OuterBrow": vec(0.046, 0.746, 0.135),
}


def _hierarchy() -> dict[str, str | None]:
    chains = [SPINE]
    for side in SIDES:
        chains += [["Head", f"{side}Eye"], ["Head", f"{side}Eyelid"]]
        chains.append(["Spine2", *(side + bone for bone in ("Shoulder", "Arm", "ForeArm", "Hand"))])
        for finger in ("Thumb", "Index", "Middle", "Ring", "Pinky"):
            chains.append([f"{side}Hand", *(f"{side}Hand{finger}{n}" for n in (1, 2, 3))])
        chains.append(["Hips", *(side + bone for bone in ("UpLeg", "Leg", "Foot", "ToeBase"))])
    chains += [["Head", "Jaw", "LowerLip"], ["Head", "UpperLip"]]
    for side in SIDES:
        chains += [["Head", side + bone] for bone in ("MouthCorner", "Cheek", "InnerBrow", "OuterBrow")]
    parents: dict[str, str | None] = {"Hips": None}
    for chain in chains:
        parents.update(zip(chain[1:], chain, strict=False))
    return parents


PARENTS = _hierarchy()
BONES = list(PARENTS)
"""Parents come before their children."""


def rigid(bone: str) -> Array:
    """The weights of a vertex that follows one bone."""
    return np.eye(len(BONES), dtype=np.float32)[BONES.index(bone)]


@cache
def base_weights() -> Array:
    """(vertex, bone) weights of the base mesh."""
    weights = np.zeros((len(source.base_mesh().vertices), len(BONES)), np.float32)
    for name, pairs in source.read_json("rigs/standard/weights.mixamo.json")["weights"].items():
        for vertex, weight in pairs:
            weights[vertex, BONES.index(name.removeprefix("mixamorig:"))] = weight
    return weights / (weights.sum(1, keepdims=True) + 1e-9)


@cache
def _bone_definitions() -> dict[str, Any]:
    definitions = source.read_json("rigs/standard/rig.mixamo.json")
    return definitions.get("bones", definitions)


def joint_positions(vertices: Array) -> dict[str, Array]:
    """Where each bone starts on a morphed base mesh."""
    base = source.base_mesh()
    groups = base.groups

    def marker(bone: str) -> Array:
        if (mark := _FACE_MARKS.get(bone.removeprefix("Left").removeprefix("Right"))) is not None:
            signs = [sign for side, sign in SIDES.items() if bone.startswith(side)] or SIDES.values()
            skin = base.vertices[groups["body"]]
            return np.array([length(skin - mark * vec(sign, 1, 1)).argmin() for sign in signs])
        if "Eye" in bone:
            return groups[f"joint-{bone[0].lower()}-eye"]
        head = _bone_definitions()[f"mixamorig:{bone}"]["head"]
        if head["strategy"] == "CUBE":
            return groups[head["cube_name"]]
        return np.array(head.get("vertex_indices") or [head["vertex_index"]])

    joints = {bone: vertices[marker(bone)].mean(0) for bone in BONES}
    # Some of the spine's markers are a few millimetres off centre.
    for bone in SPINE:
        joints[bone][0] = 0
    return joints
