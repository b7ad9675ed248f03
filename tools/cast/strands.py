"""The one grey texture that hair cards and lashes share, and where each kind of card lies in it."""

from enum import IntEnum
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from .arrays import Array, Rng

WIDTH, HEIGHT = 512, 256
CARD_WIDTH, CARD_HEIGHT = 85, 208
LASH_WIDTH = WIDTH // 2
OVERSAMPLING = 4
MEAN_BRIGHTNESS = 0.5
"""Roughly the texture's linear mean, by which a hair colour is divided."""


class Card(IntEnum):
    """The texture's columns. Strands run along v, from the root."""

    DENSE = 0
    MEDIUM = 1
    LOOSE = 2
    WISPY = 3
    CURLY = 4
    BRISTLY = 5


def card_uv(kinds: Array, rows: int, columns: int = 2) -> Array:
    """(card, row, column, 2)"""
    u = (kinds[:, None, None] + np.linspace(0.03, 0.97, columns)) * CARD_WIDTH / WIDTH
    v = np.linspace(0.01, 0.99, rows)[:, None] * CARD_HEIGHT / HEIGHT
    return np.stack(np.broadcast_arrays(u, v), -1)


def lash_uv(rows: int, columns: int, upper: bool) -> Array:
    u = (np.linspace(0.02, 0.98, columns) + (0 if upper else 1)) * LASH_WIDTH / WIDTH
    return np.dstack(np.meshgrid(u, np.linspace(CARD_HEIGHT + 5, HEIGHT - 1, rows) / HEIGHT))


class _Sheet:
    def __init__(self) -> None:
        size = (WIDTH * OVERSAMPLING, HEIGHT * OVERSAMPLING)
        self.grey, self.alpha = Image.new("L", size, 180), Image.new("L", size)

    def stroke(self, x: Array, y: Array, width: int, grey: float) -> None:
        points = (np.column_stack([x, y]) * OVERSAMPLING).ravel().tolist()
        ImageDraw.Draw(self.grey).line(points, int(min(grey, 255)), width)
        ImageDraw.Draw(self.alpha).line(points, 255, width)


def _draw_locks(sheet: _Sheet, rng: Rng) -> None:
    """Strands gather into pointed locks, whose gaps and tones outlast the first few mipmaps."""
    for kind, locks, strands, girth in (
        (Card.DENSE, 9, 26, 7.0),
        (Card.MEDIUM, 7, 15, 5.0),
        (Card.LOOSE, 6, 7, 3.4),
        (Card.WISPY, 7, 2, 1.4),
    ):
        for middle in rng.permutation(np.linspace(-1, 1, locks)):
            root, tip = rng.uniform(0, 0.05) + 0.1 * middle**2, rng.uniform(0.9, 1) - 0.22 * middle**2
            tone, sway, phase = rng.uniform(165, 215), rng.uniform(1, 3), rng.uniform(0, 6)
            for offset in rng.uniform(-1, 1, strands):
                start = root + rng.uniform(0, 0.1)
                t = np.linspace(start, tip * (1 - rng.uniform(0, 0.25) * abs(offset)), 16)
                spread = np.interp(t / tip, [0, 0.2, 0.6, 1], [0.75, 1, 1, 0.15])
                x = middle * 30 + offset * girth * spread + sway * np.sin(t * 4 + phase)
                sheet.stroke((kind + 0.5) * CARD_WIDTH + x, t * CARD_HEIGHT, 5, tone + rng.normal(0, 26))


def _draw_tufts(sheet: _Sheet, rng: Rng) -> None:
    """These cards are about square on the head, so they are drawn stretched along v."""

    def stroke(kind: Card, x: Array, y: Array, width: int, grey: float) -> None:
        sheet.stroke((kind + 0.5 + x / 2) * CARD_WIDTH, (0.5 + y / 2) * CARD_HEIGHT, width, grey)

    for distance in np.linspace(0.78, 0.05, 120) ** 1.1:
        bearing, radius = rng.uniform(0, 2 * np.pi), rng.uniform(0.08, 0.19)
        turn = np.linspace(0, 4.8, 14) + rng.uniform(0, 6)
        x, y = (distance * wave(bearing) + radius * wave(turn) for wave in (np.cos, np.sin))
        stroke(Card.CURLY, x, y, 11, rng.uniform(110, 255))
    for _ in range(46):
        distance, bearing, t = 0.72 * np.sqrt(rng.random()), rng.uniform(0, 2 * np.pi), np.linspace(-1, 1, 6)
        x = distance * np.cos(bearing) + rng.normal(0, 0.06) * t + rng.normal(0, 0.05) * t**2
        stroke(Card.BRISTLY, x, distance * np.sin(bearing) * 0.9 + 0.3 * t, 9, rng.uniform(130, 255))


def _draw_lashes(sheet: _Sheet, rng: Rng) -> None:
    # The upper lashes are solid at the root: single ones would sparkle from a metre away.
    for left, count, width in ((0, 110, 15), (LASH_WIDTH, 40, 6)):
        for u in (np.arange(count) + rng.normal(0, 0.25, count)) / count * 0.9 + 0.04:
            reach = rng.uniform(0.75, 1) * np.interp(u, [0, 0.5, 0.85, 1], [0.35, 0.9, 1, 0.7])
            lean = rng.normal(6 * u, 1.5)
            for start in np.arange(0, 1, 0.2):
                t = np.array([start, start + 0.2])
                y = CARD_HEIGHT + 3 + t * reach * (HEIGHT - CARD_HEIGHT - 4)
                sheet.stroke(left + u * LASH_WIDTH + lean * t * t, y, round(width * (1 - start)), 70)


@cache
def strand_texture() -> Image.Image:
    sheet, rng = _Sheet(), np.random.default_rng(7)
    _draw_locks(sheet, rng)
    _draw_tufts(sheet, rng)
    _draw_lashes(sheet, rng)
    grey, alpha = (np.asarray(layer.reduce(OVERSAMPLING)) / 255 for layer in (sheet.grey, sheet.alpha))
    # A palette of 16 greys at 4 opacities makes the PNG a third of the size.
    opacity = np.round(np.minimum(alpha, 1) * 3)
    index = opacity * 16 + np.where(opacity > 0, np.round(grey * 15), 11)
    image = Image.fromarray(index.astype(np.uint8))
    image.putpalette([channel for i in range(64) for channel in [i % 16 * 17] * 3 + [i // 16 * 85]], "RGBA")
    return image
