"""Paints a shoe: its panels, lacing, wear and sole. Places are on the last, before it is fitted to a foot."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array, bell, box, colour, inside, mix, noise, repeat, smoothstep, unit, vec
from .atlas import Canvas
from .needlework import panel, seam, stitches
from .spec import Shoes

LAST_LENGTH = 0.28
SOLE_HEIGHTS = {"trainer": 0.026, "derby": 0.014, "loafer": 0.013, "boot": 0.028}
EYELETS = np.linspace(0.46, 0.67, 5) * LAST_LENGTH
"""How far along the last each pair is."""
EYELET_SPAN = 0.0155
BRASS = colour("#a08a58")


@dataclass
class ShoePainter:
    shoes: Shoes

    def __call__(self, canvas: Canvas) -> None:
        shoes, (_, y, z) = self.shoes, canvas.base.T
        share, height = z / LAST_LENGTH, SOLE_HEIGHTS[shoes.style]
        below_welt = (
            height + 0.009 - (0.25 * height + 0.008) * share + 0.013 * smoothstep(0.7, 1.1, share) - y
        )
        canvas.cover(colour(shoes.colour))
        canvas.brighten(0.07 * noise(canvas.base, 60) + 0.04 * noise(canvas.base, 400))
        canvas.height += 0.0007 * bell(share - 0.74, 0.05) * noise(canvas.base, [25, 25, 170])
        if shoes.style == "trainer":
            self._overlays(canvas, -below_welt)
        else:
            self._leather(canvas, -below_welt)
        if shoes.style == "loafer":
            self._apron(canvas)
        else:
            self._lacing(canvas)
        self._sole(canvas, below_welt)
        canvas.cover(colour("#26262a"), inside(y - 0.086 - 0.018 * smoothstep(0.03, 0.45, share)))

    def _overlays(self, canvas: Canvas, above_sole: Array) -> None:
        """Suede round the toe and heel, a perforated vamp, and two bars on each side."""
        x, y, z = canvas.base.T
        own = colour(self.shoes.colour)
        guard = np.minimum(0.012 - above_sole + 0.5 * np.maximum(z - 0.25, 0), z - 0.17)
        suede = np.maximum(guard, 0.07 - z - 0.5 * y)
        canvas.cover(
            mix(own, colour("#77756f"), 0.4) * (1 + 0.15 * noise(canvas.base, 250))[:, None], inside(suede)
        )
        panel(canvas, suede)
        holes = bell(np.hypot(repeat(x, 0.008), repeat(z, 0.009)), 0.0014)
        canvas.brighten(-0.55 * holes * (z > 0.208) * (guard < -0.004) * (abs(x) < 0.026))
        bars = box(abs(z - 0.075 - 0.9 * y) - 0.011, y - 0.05, 0.006, 0.03)
        canvas.cover(colour("#46566b" if own.mean() > 0.3 else "#cfccc4"), inside(bars) * (abs(x) > 0.024))

    def _leather(self, canvas: Canvas, above_sole: Array) -> None:
        """Darker towards the toe and the welt, with the sky's reflection, which the app does not draw."""
        x, y, z = canvas.base.T
        canvas.brighten(-0.4 * bell(above_sole, 0.012) - 0.3 * smoothstep(0.23, 0.28, z))
        thread = colour(self.shoes.colour) * 2.5 if self.shoes.style == "boot" else None
        panel(canvas, 0.075 - z - 0.6 * y, 1, thread)
        if self.shoes.style != "loafer":
            panel(canvas, z - 0.228 + 6 * x**2, 1, thread)
            panel(canvas, 0.1 + 1.3 * y - z, abs(x) > 0.022, thread)
        sheen = smoothstep(0.88, 1, canvas.normal @ unit(vec(0, 1, 0.35))) * (
            1 + 0.35 * noise(canvas.base, [60, 60, 200])
        )
        canvas.colour += sheen[:, None] * vec(0.02, 0.021, 0.024) * (0.5 if self.shoes.style == "boot" else 1)

    def _apron(self, canvas: Canvas) -> None:
        """A raised seam round the vamp, and a strap with a metal bar."""
        x, y, z = canvas.base.T
        apron = 0.027 - np.hypot(x + 0.002, np.maximum(z - 0.2, 0) * 0.48)
        on_top = (y > 0.03) & (z > 0.15)
        canvas.height += 0.002 * bell(apron, 0.003) * on_top
        seam(canvas, apron - 0.004, on_top)
        panel(canvas, 0.012 - abs(z - 0.168 + 5 * x**2), y > 0.034)
        canvas.cover(BRASS, inside(box(x + 0.002, z - 0.168, 0.017, 0.0028)) * on_top)

    def _lacing(self, canvas: Canvas) -> None:
        x, y, z = canvas.base.T
        off_middle, on_top = abs(x + 0.002), (y > 0.045) & (z > 0.1)
        facing = np.minimum(0.024 - off_middle, 0.198 - z)
        panel(canvas, facing, on_top)
        gap = 0.003 if self.shoes.style == "derby" else 0.009
        canvas.brighten(-0.6 * inside(np.minimum(gap - off_middle, facing - 0.006)) * on_top)
        to_eyelet = np.hypot(off_middle - EYELET_SPAN, abs(z[:, None] - EYELETS).min(1))
        if self.shoes.style == "boot":
            canvas.cover(BRASS, inside(0.004 - to_eyelet) * on_top)
        canvas.brighten(-0.8 * inside(0.0025 - to_eyelet) * on_top)

    def _sole(self, canvas: Canvas, depth: Array) -> None:
        shoes, (x, y, z) = self.shoes, canvas.base.T
        canvas.cover(colour(shoes.sole), inside(depth))
        canvas.brighten(-0.5 * bell(depth + 0.001, 0.0015))
        stitches(canvas, depth - 0.006)
        if shoes.style == "trainer":
            canvas.tint([0.5, 0.44, 0.36], inside(depth - SOLE_HEIGHTS["trainer"] * (1.05 - 1.8 * z)))
            canvas.tint(
                [0.8, 0.77, 0.72], inside(depth) * smoothstep(0.02, 0, y + 0.008 * noise(canvas.base, 70))
            )
        else:
            welt = bell(depth - 0.002, 0.002) * (0.75 + 0.25 * np.sin((z + abs(x)) * 900))
            canvas.cover(colour(shoes.colour) * 1.5 + 0.01, welt * 0.7)
        if shoes.style == "boot":
            canvas.brighten(-0.7 * inside(0.003 - abs(repeat(z, 0.018))) * inside(depth - 0.013))
