"""Shapes cloth over a body. Every layer is the same full-body shell, eased out from the layer beneath."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy import ndimage

from .arrays import UP, Array, Scalars, bell, dot, length, mix, smooth_max, smoothstep, unit, vec
from .figure import Figure
from .mesh import Mesh, averager, smooth_normals, subdivide
from .pattern import TopPattern, arm_frame, below_waist, leg_axis, past_armhole
from .spec import Bottom

BEARINGS = np.linspace(-np.pi, np.pi, 64, endpoint=False)
SLICE = 0.01


def second_skin(figure: Figure) -> Mesh:
    """MakeHuman's tights, smoothed and seated on the skin, above which they float."""
    shell, skin = subdivide(figure.part("helper-tights")), subdivide(figure.body)
    smooth = averager(shell.faces)
    for _ in range(3):
        shell.position, shell.base = smooth @ shell.position, smooth @ shell.base
    shell = shell.moved(shell.position)
    near = skin.nearest(shell.position, 3)
    height = dot(shell.position - skin.position[near].mean(1), shell.normal)
    shell.weights = smooth @ (smooth @ skin.weights[near].mean(1))
    return shell.moved(shell.position - shell.normal * (smooth @ (smooth @ height))[:, None])


def _membrane(under: Mesh, start: Array, gap: Array, rounds: int) -> Array:
    """Cloth bridges hollows, but keeps a gap to what is under it."""
    position, smooth = start.copy(), averager(under.faces)
    for _ in range(rounds):
        normal = smooth_normals(position, under.faces)
        position += normal * dot(smooth @ position - position, normal)[:, None] * 0.8
        position += under.normal * np.maximum(gap - dot(position - under.position, under.normal), 0)[:, None]
    return position


def hull_radii(offsets: Array, heights: Array) -> Array:
    """(height, bearing) radii of the convex outlines of horizontal slices through points about an axis."""
    support = offsets[:, [0, 2]] @ np.array([np.sin(BEARINGS), np.cos(BEARINGS)])
    secants = 1 / np.maximum(np.cos(BEARINGS[:, None] - BEARINGS), 1e-3)
    slices = [support[abs(offsets[:, 1] - height) < SLICE * 1.2] for height in heights]
    return np.array([(own.max(0, initial=0.01) * secants).min(1) for own in slices])


def _hang(
    offsets: Array,
    members: Array,
    span: tuple[float, float],
    taper: float,
    stiffness: int,
    least: Callable[[Array], Array],
) -> Array:
    """Move points about a vertical axis onto cloth that falls from the bulges of `members`.

    It narrows by at most `taper` metres a metre, and to no less than the radii that `least` gives by height.
    """
    heights = np.arange(span[0], span[1], -SLICE)
    radii = np.maximum(hull_radii(offsets[members], heights), least(heights))
    for row in range(1, len(heights)):
        radii[row] = np.maximum(radii[row], radii[row - 1] - taper * SLICE)
    # Cloth spans the hollows between bulges too, such as that of a knee.
    for _ in range(stiffness):
        radii[1:-1] = np.maximum(radii[1:-1], (radii[:-2] + radii[2:]) / 2)
    radii = ndimage.gaussian_filter(radii, (2, 1), mode=("nearest", "wrap"))
    rows = np.clip((span[0] - offsets[:, 1]) / SLICE, 0, len(heights) - 1)
    columns = (np.arctan2(offsets[:, 0], offsets[:, 2]) + np.pi) / (2 * np.pi) * len(BEARINGS)
    radius = ndimage.map_coordinates(radii, [rows, columns], order=1, mode="grid-wrap")
    return offsets * UP + unit(offsets * (1 - UP)) * radius[:, None]


def _around_torso(figure: Figure, shell: Mesh, position: Array, taper: float, amount: Scalars) -> Array:
    axis = vec(0, 0, 0.02)
    span = (figure.throat - 0.06, figure.crotch - 0.03)
    hung = _hang(position - axis, past_armhole(shell) < -0.012, span, taper, 8, lambda y: 0 * y[:, None])
    # The crotch faces down, and would be flung out from the axis.
    upright = smoothstep(
        0.06,
        0.025,
        length(hung + axis - position) * smoothstep(figure.hip, figure.hip - 0.04, position[:, 1]),
    )
    return mix(position, hung + axis, amount * upright)


def drape_top(pattern: TopPattern, under: Mesh) -> Mesh:
    figure, top = pattern.figure, pattern.top
    arm, y = past_armhole(under), under.position[:, 1]
    free = smoothstep(0, 0.06, pattern.neckline(under))
    above_hem = pattern.hem(under)
    gathered = np.zeros_like(y)
    if top.hem is None:
        gathered = smoothstep(0.075, 0.025, above_hem)
    elif top.ribbed:
        gathered = smoothstep(0.085, 0.045, above_hem)
    if top.sleeve > 0.6 and top.closure != "jacket":
        gathered = np.maximum(gathered, smoothstep(0.085, 0.045, pattern.cuff(under)))
    on_shoulders = smoothstep(0.44, 0.53, under.base[:, 1])
    gap = 0.0042 + top.ease * free * (1 - gathered) * (1 - 0.6 * on_shoulders)
    gap += 0.004 * bell(y - figure.hip, 0.14) * (top.hem is not None) * (arm < 0)
    position = _membrane(under, under.position, gap, 45)

    torso = smoothstep(0, -0.05, arm) * smoothstep(0.48, 0.39, under.base[:, 1])
    torso *= smoothstep(figure.crotch - 0.04, figure.crotch, y)
    position = _around_torso(figure, under, position, 9, torso)
    position = _around_torso(
        figure,
        under,
        position,
        np.interp(top.ease, [0.004, 0.008, 0.015], [0.4, 0.2, 0.07]),
        torso * (1 - gathered),
    )

    along, outward = arm_frame(figure, position)
    girth = np.interp(along, [-0.2, -0.05, 0.05, 0.25], [0.047, 0.044, 0.041, 0.033]) * figure.scale**2
    room = smooth_max(length(outward), girth + top.ease * 0.7, 0.006) - length(outward)
    outward[:, 0] *= np.sign(position[:, 0])
    position += unit(outward) * (room * smoothstep(0.01, 0.08, arm) * (1 - gathered))[:, None]

    position = _membrane(under, position, gap * 0.7, 5)
    position = mix(under.position + under.normal * gap[:, None], position, free)
    return replace(under.moved(position), anchor=under.position - under.normal * 0.002)


def _ease_fork(legs: Mesh, amount: Array) -> Array:
    """Relax the cloth between the legs like a soap film, which fills the groin's creases and never folds."""
    smooth = averager(legs.faces)
    position, normal = legs.position.copy(), legs.normal
    for _ in range(6):
        normal = unit(smooth @ normal)
    for rounds_left in range(160, 0, -1):
        position += (smooth @ position - position) * amount[:, None]
        if rounds_left > 4:
            position += normal * np.maximum(dot(legs.position - position, normal), 0)[:, None]
    return position


def drape_trousers(figure: Figure, bottom: Bottom, under: Mesh) -> Mesh:
    y, knee = under.position[:, 1], figure.joints["LeftLeg"][1]
    below = below_waist(figure, under)
    gap = (
        0.0005
        + 0.0045 * smoothstep(-0.03, -0.005, below)
        + 0.004 * bottom.width * smoothstep(0.05, 0.2, below)
    )
    position = _membrane(under, under.position, gap, 40)
    seat = smoothstep(figure.crotch + 0.01, figure.crotch + 0.08, y) * smoothstep(-0.04, 0, below)
    position = _around_torso(figure, under, position, 9, seat * 0.85)
    fork = bell(under.position[:, 0], 0.06) * bell(y - figure.crotch + 0.02, 0.1)
    position[:, 1] -= 0.04 * bottom.width**3 * fork
    # The shell turns into a foot at the ankle, so its shin is stretched down over the shoe.
    position[:, 1] -= 0.08 * smoothstep(knee, 0.12, y)

    def straight_leg(heights: Array) -> Array:
        radius = np.interp(heights, [0.05, knee, figure.crotch], [0.064, 0.069, 0.078]) * bottom.width
        return np.outer(radius * figure.scale, 1 + 0.09 * np.cos(2 * BEARINGS))

    for sign in (1, -1):
        axis = leg_axis(figure, position[:, 1]) * vec(sign, 0, 1)
        own = (under.base[:, 0] * sign > 0) & (below > 0)
        span = (figure.crotch + 0.07, 0.02)
        hung = (
            _hang(position - axis, own & (y > 0.14), span, 0.32 - 0.23 * bottom.width, 60, straight_leg)
            + axis
        )
        hung[:, 0] = sign * np.maximum(sign * hung[:, 0], 0.004)
        start = figure.crotch - 0.005 + 0.07 * smoothstep(0.02, 0.09, abs(under.position[:, 0]))
        position = mix(position, hung, own * smoothstep(start, start - 0.11, y))
    position = _ease_fork(under.moved(position), bell(y - figure.crotch, 0.12) * (below > 0))
    # Easing opens a gap between the thighs, where loose legs would touch.
    inner = bell(position[:, 0], 0.04) * bell(position[:, 1] - figure.crotch + 0.09, 0.09) * (below > 0)
    position[:, 0] *= 1 - 0.6 * inner
    position = mix(under.position, position, smoothstep(-0.05, -0.015, below))
    anchor = under.position - under.normal * 0.002
    anchor[y < knee] = leg_axis(figure, position[y < knee, 1] + 0.03)
    anchor[:, 0] = np.copysign(anchor[:, 0], position[:, 0])
    return replace(under.moved(position), anchor=anchor)
