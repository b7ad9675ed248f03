"""Dresses a figure layer by layer."""

from dataclasses import dataclass

import numpy as np

from .accessories import build_accessories
from .arrays import Array, Rng
from .atlas import Piece
from .drape import drape_top, drape_trousers, second_skin
from .figure import Figure
from .layers import cover_depth
from .pattern import TopPattern, below_waist
from .shoes import build_shoes
from .spec import Person
from .tops import build_top
from .trousers import build_trousers


@dataclass
class Outfit:
    pieces: list[Piece]
    cover_depth: Array
    """How far each of the body's vertices lies under the clothes; negative if it is in sight."""


def dress(person: Person, figure: Figure, rng: Rng) -> Outfit:
    patterns = [TopPattern(figure, top) for top in person.tops]
    untucked = [pattern for pattern in patterns if pattern.top.hem is not None]
    shell, pieces = second_skin(figure), build_shoes(figure, person.shoes)
    for pattern in patterns[: len(patterns) - len(untucked)]:
        shell = drape_top(pattern, shell)
        pieces += build_top(pattern, shell, untucked, rng)
    shell = drape_trousers(figure, person.bottom, shell)
    pieces.append(build_trousers(figure, person.bottom, shell, untucked, rng))
    for index, pattern in enumerate(untucked):
        shell = drape_top(pattern, shell)
        pieces += build_top(pattern, shell, untucked[index + 1 :], rng)
    depth = np.where(below_waist(figure, figure.body) > -0.1, 1, cover_depth(figure.body, patterns))
    return Outfit(pieces + build_accessories(person, figure, shell), depth)
