"""The one grey texture that hair cards and lashes share, and where each kind of card lies in it."""

from enum import IntEnum
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from .arrays import Array, Rng, smoothstep

WIDTH, HEIGHT = 384, 320
CARD_WIDTH, CARD_HEIGHT = 64, 256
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
    SOLID = 5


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
        ImageDraw.Draw(self.grey).line(points, int(grey), width)
        ImageDraw.Draw(self.alpha).line(points, 255, width)


def _draw_cards(sheet: _Sheet, rng: Rng) -> None:
    for kind, count in ((Card.DENSE, 170), (Card.MEDIUM, 95), (Card.LOOSE, 50), (Card.WISPY, 13)):
        for _ in range(count):
            start = rng.triangular(-29, 0, 29)
            t = np.linspace(rng.uniform(0, 0.13), rng.uniform(0.68 + 0.2 * (1 - abs(start) / 29), 0.99), 14)
            x = start * (1 - 0.3 * t**3) + rng.normal(0, 1.6) * np.sin(t * 4 + rng.uniform(0, 6))
            sheet.stroke((kind + 0.5) * CARD_WIDTH + x, t * CARD_HEIGHT, 4, rng.uniform(140, 235))
    # Curly cards are about square on the head, so their coils are drawn stretched along v.
    for _ in range(210):
        distance, bearing = 21 * np.sqrt(rng.random()), rng.uniform(0, 2 * np.pi)
        turn, radius = np.linspace(0, 4.8, 14) + rng.uniform(0, 6), rng.uniform(3, 7.5)
        x = distance * np.cos(bearing) + radius * np.cos(turn)
        y = (distance * np.sin(bearing) + radius * np.sin(turn)) * CARD_HEIGHT / CARD_WIDTH
        sheet.stroke((Card.CURLY + 0.5) * CARD_WIDTH + x, CARD_HEIGHT / 2 + y, 5, rng.uniform(120, 245))
    left = Card.SOLID * CARD_WIDTH
    for x in np.concatenate([np.arange(0, CARD_WIDTH + 1, 0.5), rng.uniform(1, CARD_WIDTH, 60)]):
        sheet.stroke(np.full(2, left + x), np.array([0, CARD_HEIGHT]), 4, rng.uniform(120, 220))


def _draw_lashes(sheet: _Sheet, rng: Rng) -> None:
    for left, count, width in ((0, 95, 8), (LASH_WIDTH, 36, 5)):
        for u in (np.arange(count) + rng.normal(0, 0.6, count)) / count * 0.9 + 0.04:
            reach = rng.uniform(0.6, 1) * np.interp(u, [0, 0.5, 0.85, 1], [0.4, 1, 1, 0.7])
            lean = rng.normal(5 * u, 2.5)
            for start in np.arange(0, 1, 0.2):
                t = np.array([start, start + 0.2])
                y = CARD_HEIGHT + 3 + t * reach * (HEIGHT - CARD_HEIGHT - 4)
                sheet.stroke(left + u * LASH_WIDTH + lean * t * t, y, round(width * (1.1 - start)), 70)


@cache
def strand_texture() -> Image.Image:
    sheet, rng = _Sheet(), np.random.default_rng(7)
    _draw_cards(sheet, rng)
    _draw_lashes(sheet, rng)
    grey, alpha = (np.asarray(layer.reduce(OVERSAMPLING)) / 255 for layer in (sheet.grey, sheet.alpha))
    alpha[:, : Card.CURLY * CARD_WIDTH] *= smoothstep(0, 14, np.arange(HEIGHT))[:, None]
    # A palette of 16 greys at 4 opacities makes the PNG a third of the size.
    opacity = np.round(np.minimum(alpha * 1.15, 1) * 3)
    index = opacity * 16 + np.where(opacity > 0, np.round(grey * 15), 11)
    image = Image.fromarray(index.astype(np.uint8))
    image.putpalette([channel for i in range(64) for channel in [i % 16 * 17] * 3 + [i // 16 * 85]], "RGBA")
    return image
