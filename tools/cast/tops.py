"""Cuts shirts, jumpers and jackets out of a draped shell."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from . import needlework
from .arrays import Array, Rng, bell, smoothstep
from .atlas import Canvas, Piece
from .collars import build_collar
from .folds import top_folds
from .layers import cover_depth, finish
from .mesh import Mesh, distance_to_edge, simplify, subdivide, trim
from .pattern import TopPattern, in_front
from .top_details import TopPainter

TRIANGLES_PER_M2 = 3200


def _lapels(pattern: TopPattern, shell: Mesh) -> Piece:
    top, throat = pattern.top, pattern.figure.throat
    notch, tip = throat - 0.035, throat - top.opening

    def within_width(mesh: Mesh) -> Array:
        return 0.062 * ((mesh.position[:, 1] - tip) / (notch - tip)) - pattern.opening(mesh)

    def below_notch(mesh: Mesh) -> Array:
        return notch + 0.055 - 0.85 * pattern.opening(mesh) - mesh.position[:, 1]

    chest = subdivide(
        trim(shell, lambda mesh: np.minimum(in_front(mesh) - 0.01, 0.16 - abs(mesh.base[:, 0])))
    )
    flat = trim(chest, pattern.neckline, pattern.opening, within_width, below_notch)
    raised = replace(
        flat, position=flat.position + flat.normal * 0.006, anchor=flat.position - flat.normal * 0.002
    )

    def paint(canvas: Canvas) -> None:
        x, y, _ = canvas.position.T
        needlework.weave(canvas, top.fabric, top.colour, top.accent, x, y)
        edge = distance_to_edge(raised, canvas.position)
        needlework.stitches(canvas, edge - 0.005)
        canvas.brighten(0.1 + 0.3 * bell(edge, 0.002))

    return Piece(simplify(raised, 130), paint, 1.3, hemmed=True)


def build_top(pattern: TopPattern, shell: Mesh, covers: Sequence[TopPattern], rng: Rng) -> list[Piece]:
    top = pattern.top
    cloth = trim(shell, pattern.hem, pattern.cuff, pattern.neckline, pattern.opening)
    folds = top_folds(pattern, cloth, rng)
    bare = -cover_depth(cloth, covers)
    cloth = folds.model(cloth, smoothstep(0, 0.04, np.minimum(pattern.coverage(cloth), bare)))
    pieces = [
        Piece(finish(cloth, covers, TRIANGLES_PER_M2), TopPainter(pattern, cloth, folds), 1.25, hemmed=True)
    ]
    if top.collar in ("shirt", "stand", "lapel", "hood"):
        pieces.append(build_collar(pattern, shell))
    if top.collar == "lapel":
        pieces.append(_lapels(pattern, shell))
    return pieces
