"""The paving, the houses on three sides, and the wall with the doorway on the fourth."""

import numpy as np

from tools.cast import arrays
from tools.cast.arrays import Array, Rng, smoothstep

from ..beer_garden.inn import PLASTER, STONE, TILES, _geraniums, _room, _shell, _window
from ..kit import Material, Model, between, box, ground, sphere, surfaces
from ..props.assembly import BLACK, Assembly, Signs
from ..town.materials import FLAGSTONES, town_setts
from ..town.plants import FOLIAGE, shrub, tree

HALF_WIDTH, HALF_DEPTH = 9, 8
WALL_HEIGHT = 3.3
# Half its width, and its height, as in src/app/scene_view/game_view.rs.
DOORWAY = (0.65, 2.2)
BRICK = surfaces.brick.material("brick", "#c48a6c", 0.9)
SETTS = town_setts.material("setts", "#c4b8a6", 0.8)


def _paving(model: Assembly) -> None:
    def worn(at: Array) -> Array:
        edge = smoothstep(1.5, 0, np.minimum(HALF_WIDTH - abs(at[:, 0]), HALF_DEPTH - abs(at[:, 2])))
        return (0.88 + 0.1 * arrays.noise(at, 0.5))[:, None] * (1 - np.outer(edge, [0.3, 0.24, 0.38]))

    model.add(SETTS, ground(2 * HALF_WIDTH + 1, 2 * HALF_DEPTH + 1, 24, 22).tinted(worn))
    model.add(FLAGSTONES, ground(1.8, 13).at(0, 0.004, 8.5), ground(1.8, 6).at(0, 0.004, -5))
    model.matt("#5a7a34", ground(160, 160).at(y=-0.03))


def _wall(model: Assembly, rng: Rng) -> None:
    (half, top), z = DOORWAY, HALF_DEPTH
    model.add(
        BRICK,
        between((half, 0, z), (HALF_WIDTH + 1, WALL_HEIGHT, z + 0.4)).mirrored(),
        between((-half, top, z), (half, WALL_HEIGHT, z + 0.4)),
        *(box(0.5, WALL_HEIGHT + 0.3, 0.6).at(x, 0, z + 0.2).mirrored() for x in (2.6, 6)),
    )
    dressings = [
        between((half - 0.005, 0, z - 0.04), (half + 0.22, top, z + 0.44), 0.012).mirrored(),
        between((-half - 0.32, top - 0.005, z - 0.06), (half + 0.32, top + 0.28, z + 0.46), 0.012),
        between((half + 0.22, 0, z - 0.03), (HALF_WIDTH, 0.35, z)).mirrored(),
        *(box(0.64, 0.1, 0.74, 0.02).at(x, WALL_HEIGHT + 0.3, z + 0.2).mirrored() for x in (2.6, 6)),
        *(sphere(0.2, 12).at(x, WALL_HEIGHT + 0.58, z + 0.2).mirrored() for x in (2.6, 6)),
    ]
    model.add(PLASTER, *(part.tinted("#cfc6b2") for part in dressings))
    model.add(TILES, box(2 * HALF_WIDTH + 2, 0.09, 0.6).at(0, WALL_HEIGHT, z + 0.2))
    for x in (-7.6, -4.4, 4.1, 7.4):
        for up in rng.uniform(0.3, WALL_HEIGHT, 11):
            creeper = shrub(0.5, rng).scaled(1, 1, 0.3)
            model.add(FOLIAGE, creeper.at(x + rng.normal(0, 0.12 + 0.16 * up), up, z - 0.06))


def _house(width: float, storeys: int, colour: str, windows: list[Model], door: str) -> Model:
    """With a door in its second bay."""
    house = _shell(width, 0.7 + 2.7 * storeys, 7, colour)
    bays = round(width / 2.8)
    for bay, x in enumerate((np.arange(bays) + 0.5) * width / bays - width / 2):
        for storey in range(bay == 1, storeys):
            house.place(windows[(bay + storey) % 2], (x, 1.15 + 2.7 * storey, 0))
        if bay == 1:
            house.add(PLASTER, box(1.4, 2.35, 0.12).at(x).tinted(STONE))
            house.wood(door, *(box(0.17, 2.1, 0.16, 0.008).at(x + 0.175 * (k - 2.5), 0.03) for k in range(6)))
            house.gloss(BLACK, sphere(0.03, 8).at(x + 0.38, 1.05, 0.1))
    return house


def buildings() -> Model:
    model, rng = Assembly("buildings", precision=0.003), np.random.default_rng(31)
    _paving(model)
    _wall(model, rng)
    signs = Signs(128, 128, {"room": _room()})
    pane = Material("pane", "#70747c", roughness=0.12, picture=signs.material.picture)
    windows = [_window(pane, signs, None), _window(pane, signs, _geraniums())]
    for at, heading, width, storeys, colour, door in (
        ((HALF_WIDTH, 0, 4), -90, 8.8, 2, "#ecd9a8", "#5c3c24"),
        ((HALF_WIDTH + 0.02, 0, -4.6), -90, 8.4, 1, "#f2eee2", "#2f6444"),
        ((-HALF_WIDTH, 0, 4), 90, 8.8, 1, "#e8cdb8", "#2f6444"),
        ((-HALF_WIDTH - 0.02, 0, -4.6), 90, 8.4, 2, "#d8e0d4", "#6c2c24"),
        ((0, 0, -HALF_DEPTH), 0, 18, 1, "#f0e6cc", "#5c3c24"),
    ):
        model.merge(_house(width, storeys, colour, windows, door), at, heading)
    beyond = tree(3)
    for x, z in ((-7, 12), (-3, 15), (3.5, 12.5), (8, 14), (0.5, 21), (-2, 27), (4, 25)):
        model.place(beyond, (x, 0, z), rng.uniform(0, 360), rng.uniform(1, 1.35))
    return model
