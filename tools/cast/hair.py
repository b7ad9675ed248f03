"""Hair and beards as alpha-masked cards, combed over a scalp that the skin's texture has coloured."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import ndimage
from scipy.spatial import ConvexHull

from . import rig, scalp, source
from .arrays import (
    UP,
    Array,
    Rng,
    Scalars,
    bell,
    dot,
    flatten_onto,
    length,
    mix,
    noise,
    smoothstep,
    unit,
    vec,
)
from .face import expressive_body
from .figure import Figure
from .mesh import Mesh, grid, merge, subdivide
from .spec import Person
from .strands import Card, card_uv

STEPS = 48
Surface = Callable[[Array, Array], tuple[Array, Array]]
"""Moves points to given heights above a surface, and gives the normals there."""


@dataclass
class Head:
    person: Person
    figure: Figure
    rng: Rng

    def __post_init__(self) -> None:
        body = expressive_body(self.figure)
        x, y, z = body.base.T
        outward = dot(body.normal, unit(body.base - scalp.SKULL_CENTRE)) > 0.3
        ear = (abs(x) > 0.071) & (y < 0.742) & (z < 0.072)
        in_mouth = source.mask("inside-mouth", body.uv.mean(1)) > 0.5
        self.skin = subdivide(body.select(((y > 0.585) & outward & ~ear)[body.faces].all(1) & ~in_mouth))
        self.depth = scalp.above_hairline(self.person, self.skin.base)
        crown = self.depth > -0.02
        known = np.column_stack([self.skin.position[crown], np.ones(crown.sum())])
        self._to_base = np.linalg.lstsq(known, self.skin.base[crown])[0]
        self.centre = self.from_base(scalp.SKULL_CENTRE)

    def to_base(self, points: Array) -> Array:
        return points @ self._to_base[:3] + self._to_base[3]

    def from_base(self, base: Array) -> Array:
        return (base - self._to_base[3]) @ np.linalg.inv(self._to_base[:3])

    def by_parting(self) -> Array:
        x, y, z = self.skin.base.T
        return bell(x - self.person.hair.parting, 0.006) * smoothstep(-0.02, 0.01, z) * (y > 0.78)

    def roots(self, density: Array, count: int) -> Mesh:
        """Points spread evenly by density: each is the farthest of many candidates from those before."""
        odds = density * self.skin.vertex_areas()
        candidates = self.rng.choice(len(odds), count * 8, p=odds / odds.sum())
        points, spacing = self.skin.position[candidates], np.sqrt(density[candidates])
        room, chosen = np.full(len(points), np.inf), []
        for _ in range(count):
            chosen.append(room.argmax())
            room = np.minimum(room, length(points - points[chosen[-1]]) * spacing)
        return self.skin.rebuilt(lambda v: v[candidates[chosen]], self.skin.faces[:0], self.skin.uv[:0])

    def layers(self, count: int) -> tuple[Array, Array]:
        """How high each card lies in the hair, 0 to 1, and its kind: dense below, wispy on top."""
        layer = self.rng.random(count)
        return layer, np.digitize(layer, [0.3, 0.62, 0.88])


def _grow(
    start: Array, reach: Array, lift: Array, direction: Callable[[Array], Array], surface: Surface
) -> Array:
    """(strand, step, 6) points and normals. `lift` is (strand, step) heights above the surface."""
    point, path = start, []
    for height in lift.T:
        point, normal = surface(point, height)
        path.append(np.hstack([point, normal]))
        point = point + flatten_onto(direction(point), normal) * (reach / (lift.shape[1] - 1))[:, None]
    return ndimage.gaussian_filter1d(np.stack(path, 1), lift.shape[1] / 45, axis=1, mode="nearest")


def _resample(paths: Array, last_step: Array, rows: int) -> Array:
    """Rows up to each strand's last step, closer together where it bends."""
    pace = 0.02 * length(np.diff(paths[..., 3:], axis=1)) + 0.15 * length(np.diff(paths[..., :3], axis=1))
    travelled = np.pad(np.cumsum(pace + 1e-9, 1), ((0, 0), (1, 0)))
    steps = np.arange(paths.shape[1])
    at = np.array(
        [
            np.interp(np.linspace(0, np.interp(last, steps, own), rows), own, steps)
            for own, last in zip(travelled, last_step, strict=True)
        ]
    )
    before = np.minimum(at.astype(int), paths.shape[1] - 2)
    strand = np.arange(len(paths))[:, None]
    return mix(paths[strand, before], paths[strand, before + 1], at - before)


def _cards(head: Head, paths: Array, half_width: Scalars, kinds: Array, layer: Array) -> Mesh:
    """Ribbons that shade like the surface they lie on."""
    centre, normal = paths[..., :3], unit(paths[..., 3:])
    count, rows = centre.shape[:2]
    along = unit(np.gradient(centre, axis=1))
    across = unit(np.cross(along, normal)) * np.broadcast_to(half_width, (count, rows))[..., None]
    uv = card_uv(kinds, rows)
    flipped = head.rng.random(count) < 0.5
    uv[flipped] = uv[flipped][:, :, ::-1]
    mesh = grid(np.stack([centre - across, centre + across], 2), rig.rigid("Head"), uv)
    mesh.normal = np.repeat(normal.reshape(-1, 3), 2, 0)
    lock = head.rng.normal(0, 0.08, count) + 0.16 * noise(centre[:, 0], 55) + 0.4 * (layer - 1)
    tone = np.exp(lock[:, None] + np.linspace(-0.3, 0.1, rows))
    mesh.shade *= np.repeat(tone.ravel(), 2)[:, None]
    return mesh


def _rise(steps: int, share: float) -> Array:
    """From 0 at the root to 1 after a share of the length."""
    return np.sin(np.minimum(np.linspace(0, 1, steps) / share, 1) * np.pi / 2)


def _short(head: Head) -> list[Mesh]:
    """Cards stop short of the hairline, where the painted scalp makes a softer edge than they can."""
    hair, rng = head.person.hair, head.rng
    close = hair.style in ("cropped", "balding")
    count = 340 if close else 580
    height_on_head = head.skin.base[:, 1]
    density = (head.depth > 0.004) * (1 + 1.5 * smoothstep(0.76, 0.8, height_on_head))
    if head.person.hard_hat:
        density, count = density * (height_on_head < 0.772), 200
    roots = head.roots(density, count)
    top = smoothstep(0.77, 0.815, roots.base[:, 1]) * (0.15 if close else 1)
    layer, kinds = head.layers(count)
    reach = (0.03 + 0.03 * top) * rng.uniform(0.85, 1.15, count)
    height = (0.0008 + 0.003 * top + layer * (0.0025 + 0.009 * top)) * hair.volume
    unruly = 0.35 if hair.style == "tousled" else 0.12
    stray = np.column_stack([noise(roots.base + shift, 45) for shift in range(3)]) * unruly
    stray += rng.normal(0, 0.05, stray.shape)
    side = scalp.side_of_parting(hair, roots.base)
    paths = _grow(
        roots.position,
        reach,
        0.0008 + height[:, None] * _rise(13, 0.6),
        lambda point: scalp.comb(hair, head.to_base(point), side) + stray,
        head.skin.project,
    )
    depth = scalp.above_hairline(head.person, head.to_base(paths[..., :3].reshape(-1, 3))).reshape(count, -1)
    overhang = top * (0.03 if hair.style == "tousled" else 0.006) - 0.002
    last = np.maximum(np.cumprod(depth > -overhang[:, None], 1).sum(1) - 1, 3)
    margin = smoothstep(0.002, 0.02, depth[:, :8].min(1) + 0.012 * top)
    kinds = np.maximum(kinds, np.digitize(-margin, [-0.8, -0.45, -0.15]))
    width = (0.005 + 0.006 * margin)[:, None]
    return [
        _cards(head, _resample(paths[own], last[own], rows), width[own], kinds[own], layer[own])
        for own, rows in ((top > 0.4, 4), (top <= 0.4, 3))
        if own.any()
    ]


def _hanging_surface(head: Head) -> Surface:
    """The skull's hull, ears included, drawn down as a curtain."""
    body = head.figure.body
    x, y, z = body.base.T
    skull = body.position[((y > 0.745) | ((y > 0.7) & (abs(x) > 0.08))) & (z < 0.16)][::2] - head.centre
    hem = skull[::3] * vec(0.9, 0, 0.86) - vec(0, 0.3, 0.012)
    planes = ConvexHull(np.vstack([skull, hem])).equations

    def surface(points: Array, lift: Array) -> tuple[Array, Array]:
        origin = np.minimum(points - head.centre, 0) * UP
        outward = unit(points - head.centre - origin)
        facing = np.maximum(outward @ planes[:, :3].T, 1e-6)
        distance = (-(origin @ planes[:, :3].T + planes[:, 3]) / facing).min(1)
        return head.centre + origin + outward * (distance + lift)[:, None], outward

    return surface


def _loose(head: Head) -> list[Mesh]:
    hair, rng, count = head.person.hair, head.rng, 230
    _, y, z = head.skin.base.T
    by_face = smoothstep(0.012, 0, head.depth) * (z > 0.07)
    roots = head.roots((head.depth > 0.001) * (y > 0.715) * (1 + 14 * head.by_parting() + 3 * by_face), count)
    side = scalp.side_of_parting(hair, roots.base)
    top = smoothstep(0.75, 0.82, roots.base[:, 1])
    layer, kinds = head.layers(count)
    height = (0.003 + 0.002 * top + 0.008 * layer * (0.5 + 0.5 * top)) * hair.volume
    surface = _hanging_surface(head)
    paths = _grow(
        roots.position - np.outer(side, vec(0.003, 0, 0)),
        np.full(count, 0.45),
        0.0008 + height[:, None] * _rise(STEPS * 2, 0.13),
        lambda point: scalp.comb(hair, head.to_base(point), side),
        surface,
    )
    end = head.centre[1] - hair.length + rng.normal(0, 0.006, count) + 0.02 * layer * top
    paths = _resample(paths, np.maximum((paths[..., 1] > end[:, None]).sum(1) - 1, 4), 11)
    centre, normal, t = paths[..., :3], paths[..., 3:], np.linspace(0, 1, 11) ** 1.3
    locks = noise(centre * vec(1, 0.22, 1), 48) * 0.003 * smoothstep(0, 0.5, t)
    turn_under = 0.014 * smoothstep(0.07, 0, centre[..., 1] - end[:, None]) ** 2
    centre += normal * (locks - turn_under)[..., None]
    cards = [_cards(head, paths, 0.009 + 0.009 * smoothstep(0, 0.5, t), kinds, layer)]
    return cards + ([_fringe(head, surface)] if hair.style == "fringe" else [])


def _fringe(head: Head, surface: Surface) -> Mesh:
    count = 50
    x, y, z = head.skin.base.T
    roots = head.roots((abs(x) < 0.04) * (z > 0.085) * (y > 0.815) * 1.0, count)
    layer, kinds = head.layers(count)
    fall = roots.base * vec(9, 0, 0) + vec(-0.12, -1, 0.6)
    lift = 0.001 + (0.005 + 0.005 * layer[:, None]) * _rise(STEPS, 0.25)
    paths = _grow(roots.position, np.full(count, 0.14), lift, lambda _: fall, surface)
    end = head.figure.joints["LeftEye"][1] + head.rng.normal(0.014, 0.003, count)
    return _cards(head, _resample(paths, (paths[..., 1] > end[:, None]).sum(1) - 1, 6), 0.011, kinds, layer)


def _tied(head: Head) -> list[Mesh]:
    hair, count = head.person.hair, 220
    tie = head.skin.project(head.from_base(scalp.TIES[hair.style]), 0.0)[0]
    far = length(head.skin.position - tie) > 0.06
    crowding = 1 + 4 * smoothstep(0.014, 0, head.depth) + 14 * head.by_parting()
    roots = head.roots((head.depth > 0.003) * far * crowding, count)
    layer, kinds = head.layers(count)
    side = scalp.side_of_parting(hair, roots.base)
    top = smoothstep(0.73, 0.81, roots.base[:, 1])
    height = (0.004 + 0.001 * top + layer * (0.004 + 0.001 * top)) * hair.volume
    at_edge = scalp.above_hairline(head.person, roots.base) < 0.008
    kinds = np.maximum(kinds, at_edge * Card.LOOSE)

    def flat_at_hairline(points: Array, lift: Array) -> tuple[Array, Array]:
        base = head.to_base(points)
        fullness = smoothstep(-0.012, 0.03, scalp.above_hairline(head.person, base))
        return head.skin.project(points, 0.002 + lift * fullness * smoothstep(0.72, 0.8, base[:, 1]))

    paths = _grow(
        roots.position,
        np.full(count, 0.32),
        height[:, None] * _rise(STEPS, 0.25) - 0.0008,
        lambda point: scalp.comb(hair, head.to_base(point), side),
        flat_at_hairline,
    )
    distance = length(paths[..., :3] - tie)
    arrival = (distance < distance.min(1, keepdims=True) + 0.006).argmax(1)
    width = vec(0.008, 0.012, 0.014, 0.014, 0.014, 0.013, 0.011, 0.008)
    swept = _cards(head, _resample(paths, np.maximum(arrival, 3), len(width)), width, kinds, layer)
    return [swept, (_ponytail if hair.style == "ponytail" else _bun)(head, tie)]


def _ponytail(head: Head, tie: Array) -> Mesh:
    count, t = 56, np.linspace(0, 1, 9) ** 1.4
    layer, kinds = head.layers(count)
    back = np.interp(t, [0, 0.08, 0.2, 0.4, 1], [-0.008, 0.022, 0.046, 0.056, 0.046])
    down = np.interp(t, [0, 0.08, 0.2, 0.4, 1], [0, -0.004, 0.014, 0.065, 0.22])
    spine = tie - np.column_stack([0 * t, down, back])
    outer = np.cross(unit(np.gradient(spine, axis=0)), vec(1, 0, 0))
    angle = (np.arange(count) * 2.4)[:, None, None] + 0.5 * t[:, None]
    normal = np.cos(angle) * vec(1, 0, 0) + np.sin(angle) * outer
    radius = np.interp(t, [0, 0.06, 0.35, 0.7, 1], [0.016, 0.012, 0.027, 0.024, 0.012])
    centre = spine + normal * (radius * (0.55 + 0.55 * layer[:, None]))[..., None]
    paths = _resample(np.dstack([centre, normal]), head.rng.uniform(7.2, 8, count), 9)
    return _cards(head, paths, radius * 0.5, kinds, layer)


def _bun(head: Head, tie: Array) -> Mesh:
    count, t = 56, np.linspace(0, 1, 8)
    layer, kinds = head.layers(count)
    axis = unit(tie - head.centre)
    angle = ((np.arange(count) * 2.4)[:, None] + 1.5 * t)[..., None]
    outward = np.cos(angle) * vec(1, 0, 0) + np.sin(angle) * unit(np.cross(axis, vec(1, 0, 0)))
    over = np.linspace(-1.2, 3.3, len(t))[:, None]
    normal = np.cos(over) * outward + np.sin(over) * axis
    centre = tie + axis * 0.02 + outward * 0.018 + normal * (0.019 + 0.005 * layer)[:, None, None]
    return _cards(head, np.dstack([centre, normal]), 0.01, kinds, layer)


def _tufts(head: Head, centre: Array, along: Array, facing: Array, kind: Card, layer: Array) -> Mesh:
    """Square cards. `along` is half of one's length."""
    paths = np.dstack([np.stack([centre - along, centre + along], 1), np.stack([facing] * 2, 1)])
    return _cards(head, paths, length(along)[:, None], np.full(len(centre), kind), layer)


def _curls(head: Head) -> list[Mesh]:
    rng, thickness = head.rng, 0.012 * head.person.hair.volume
    count = int(700 + 20000 * thickness)
    roots = head.roots(smoothstep(0.004, 0.012, head.depth), count)
    depth = scalp.above_hairline(head.person, roots.base)
    layer = rng.random(count)
    fullness = np.sqrt(np.clip(depth / 0.04, 0, 1)) * (0.4 + 0.6 * smoothstep(0.68, 0.79, roots.base[:, 1]))
    height = thickness * fullness * (1 + 0.08 * noise(roots.base, 45))
    outward = unit(roots.position - head.centre + UP * 0.015)
    centre = roots.position + outward * (0.001 + height * (0.65 + 0.35 * layer))[:, None]
    facing = unit(outward + rng.normal(0, 0.12 + 4 * thickness, (count, 3)))
    size = 0.006 + 0.005 * fullness + 0.17 * height
    along = flatten_onto(rng.normal(-UP, 0.25, (count, 3)), facing) * size[:, None]
    cards = _tufts(head, centre, along, facing, Card.CURLY, layer)
    cards.normal = np.repeat(outward, 4, 0)
    return [cards]


def _beard(head: Head) -> Mesh:
    """Sparse bristles, which roughen the outline of a beard that is mostly painted."""
    face, base = head.person.face, head.skin.base
    count = 170 if face.beard == "full" else 60
    off_lips = np.hypot(base[:, 0] / 0.033, (base[:, 1] - 0.66) / 0.017) > 1
    roots = head.roots((scalp.beard_density(face, base) > 0.9) * off_lips * (base[:, 1] < 0.66) * 1.0, count)
    layer = head.rng.random(count)
    fall = mix(vec(0, -1, 0.3), vec(0, -1, -0.6), smoothstep(0.635, 0.618, roots.base[:, 1]))
    along = flatten_onto(fall + head.rng.normal(0, 0.15, (count, 3)), roots.normal)
    along = (along + roots.normal * (0.05 + 0.2 * layer[:, None])) * 0.007
    centre = roots.position + roots.normal * (0.001 + 0.0015 * layer[:, None])
    cards = _tufts(head, centre, along, roots.normal, Card.BRISTLY, layer)
    cards.shade = np.sqrt(cards.shade)
    cards.weights = np.repeat(roots.weights, 4, 0)
    return cards


def build_hair(person: Person, figure: Figure, rng: Rng) -> Mesh:
    head, style = Head(person, figure, rng), person.hair.style
    if style in scalp.LOOSE_STYLES:
        cards = _loose(head)
    elif style in scalp.TIES:
        cards = _tied(head)
    else:
        cards = _curls(head) if style == "curls" else _short(head)
    return merge(cards + ([] if person.face.beard == "none" else [_beard(head)]))
