"""The skeleton: Mixamo's bones, with eyes and upper eyelids under the head."""

from functools import cache
from typing import Any

import numpy as np

from . import source
from .arrays import Array

SIDES = {"Left": 1.0, "Right": -1.0}
"""The sign of x on each side."""
SPINE = ["Hips", "Spine", "Spine1", "Spine2", "Neck", "Head"]


def _hierarchy() -> dict[str, str | None]:
    chains = [SPINE]
    for side in SIDES:
        chains += [["Head", f"{side}Eye"], ["Head", f"{side}Eyelid"]]
        chains.append(["Spine2", *(side + bone for bone in ("Shoulder", "Arm", "ForeArm", "Hand"))])
        for finger in ("Thumb", "Index", "Middle", "Ring", "Pinky"):
            chains.append([f"{side}Hand", *(f"{side}Hand{finger}{n}" for n in (1, 2, 3))])
        chains.append(["Hips", *(side + bone for bone in ("UpLeg", "Leg", "Foot", "ToeBase"))])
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
    groups = source.base_mesh().groups

    def marker(bone: str) -> Array:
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
