"""Paints skin: blood and pigment, lips, lids, brows, lines of age, stubble and the scalp."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.spatial import KDTree

from . import scalp, source
from .arrays import (
    Array,
    Rng,
    bell,
    blob,
    colour,
    flatten_onto,
    length,
    mirrored,
    mix,
    noise,
    smoothstep,
    unit,
    vec,
)
from .atlas import Canvas
from .eyes import BASE_EYE, lash_strip
from .figure import Figure, oldness
from .spec import Person

BROW_PIXELS_PER_MM = 16
BROW_BOTTOM = 0.73

# Front views of the base mesh's left side: points in millimetres, width, and the oldness at which it shows.
_CREASES: list[tuple[list[tuple[float, float]], float, float]] = [
    ([(18, 692), (25, 683), (31, 671), (33, 659)], 2.2, -0.35),
    ([(18, 722), (25, 717.5), (34, 716), (43, 718.5)], 1.0, -0.25),
    ([(17, 733), (24, 737.5), (34, 738.5), (46, 734)], 0.9, -0.6),
    ([(17, 718), (25, 711), (36, 708), (46, 711)], 1.7, 0.25),
    ([(47, 728), (52, 729), (58, 732)], 0.7, 0.1),
    ([(47, 726), (53, 725), (59, 724.5)], 0.7, 0.1),
    ([(46, 723), (52, 720), (57, 716)], 0.7, 0.25),
    ([(5, 738), (4.5, 746), (6, 756)], 0.9, 0.3),
    ([(27, 658), (29.5, 649), (30, 638)], 1.6, 0.4),
    ([(-22, 767), (0, 764.5), (24, 767), (46, 765)], 1.0, 0.1),
    ([(-26, 775), (0, 773.5), (26, 775.5), (50, 772)], 1.0, 0.05),
    ([(-20, 783), (0, 782), (22, 783.5), (42, 781)], 1.0, 0.3),
]


def _distance_to_curve(points: Array, curve: Array) -> tuple[Array, Array]:
    """The distance to a smooth curve through the given points, and how far along it, 0 to 1."""
    samples = ndimage.zoom(curve, (30, 1), order=2, mode="nearest")
    distance, index = KDTree(samples).query(points, distance_upper_bound=0.012)
    return np.minimum(distance, 1), index / len(samples)


@dataclass
class SkinPainter:
    person: Person
    figure: Figure
    rng: Rng

    def __call__(self, canvas: Canvas) -> None:
        canvas.cover(colour(self.person.face.skin))
        self._modelling(canvas)
        self._blood_and_pigment(canvas)
        self._hands(canvas)
        self._creases(canvas)
        self._lips(canvas)
        self._lids(canvas)
        self._beard(canvas)
        self._brows(canvas)
        self._scalp(canvas)
        self._mouth(canvas)

    def _modelling(self, canvas: Canvas) -> None:
        """The soft light of a portrait, without which a face is flat when out of the sun."""
        base, normal = canvas.base, canvas.normal
        on_face = smoothstep(0.6, 0.63, base[:, 1]) * smoothstep(0.06, 0.1, base[:, 2])
        off_lids = smoothstep(0.019, 0.026, length(mirrored(base) - BASE_EYE))
        off_lips = 1 - 0.7 * source.mask("lips", canvas.uv)
        facing = normal @ unit(vec(0, 0.45, 1))
        canvas.colour *= np.exp(
            ((facing - 0.45).clip(-0.9) * on_face * off_lids * off_lips)[:, None] * vec(0.32, 0.35, 0.3)
        )
        # Oily skin reflects the sky, which greys it.
        sheen = smoothstep(0.86, 1, facing) * on_face * off_lids * (1 + 0.45 * noise(base, 900))
        canvas.colour += sheen[:, None] * vec(0.021, 0.02, 0.019)

    def _blood_and_pigment(self, canvas: Canvas) -> None:
        base, face, old = canvas.base, self.person.face, oldness(self.person.body)
        for frequency, amount in ((35, 0.03), (130, 0.025 + 0.025 * old), (380, 0.035), (800, 0.05)):
            canvas.colour *= 1 + noise(base, frequency)[:, None] * amount * vec(0.7, 1.2, 1.25)
        flush = blob(base, [0.044, 0.696, 0.13], [0.022, 0.019, 0.04]) * (0.7 + 0.3 * face.make_up)
        flush += 0.75 * blob(base, [0, 0.692, 0.165], [0.018, 0.014, 0.02])
        flush += 0.6 * smoothstep(0.068, 0.082, abs(base[:, 0])) * bell(
            base[:, 1] - 0.71, 0.04
        ) + 0.35 * blob(base, [0, 0.628, 0.15], 0.018)
        canvas.tint([0.98, 0.76, 0.76], flush * (1 + 0.25 * noise(base, 220)))
        pores = smoothstep(0.3, 1.3, noise(base + 7, 1100))
        canvas.tint([0.86, 0.78, 0.76], pores * (0.25 + flush))
        canvas.tint([1.06, 1.06, 1.0], blob(base, [0, 0.772, 0.14], [0.05, 0.022, 0.05]))
        canvas.tint([1.08, 1.08, 1.06], blob(base, [0, 0.715, 0.16], [0.005, 0.016, 0.02]))
        canvas.tint([0.74, 0.68, 0.72], 0.75 * blob(base, [0.021, 0.72, 0.138], [0.014, 0.009, 0.02]))
        canvas.tint([0.86, 0.83, 0.83], blob(base, [0.06, 0.672, 0.1], [0.018, 0.018, 0.03]))
        canvas.tint([0.3, 0.17, 0.16], 1.3 * blob(base, [0.008, 0.6875, 0.153], [0.0042, 0.0035, 0.005]))
        sunned = 0.3 + blob(base, [0.02, 0.705, 0.15], [0.045, 0.022, 0.05])
        canvas.tint(
            [0.7, 0.56, 0.46], smoothstep(0.2, 1.5, noise(base + 3, 620)) * face.freckles * 0.65 * sunned
        )
        canvas.tint([0.76, 0.67, 0.6], smoothstep(0.9, 1.6, noise(base + 5, 130)) * old * 0.7)
        for mole in base[self.rng.integers(len(base), size=9)]:
            canvas.tint([0.55, 0.43, 0.38], 0.8 * bell(length(base - mole), self.rng.uniform(0.0006, 0.0012)))
        canvas.height += (1.6e-5 + 1.2e-5 * old) * noise(base, 600) + (2e-5 + 4e-5 * old) * noise(base, 220)

    def _hands(self, canvas: Canvas) -> None:
        joints = self.figure.joints
        on_hand = abs(canvas.base[:, 0]) > 0.4
        position, normal = mirrored(canvas.position), canvas.normal.copy()
        normal[:, 0] *= np.sign(canvas.position[:, 0])
        wrist = joints["LeftHand"]
        to_palm = np.cross(joints["LeftHandIndex1"] - wrist, joints["LeftHandPinky1"] - wrist)
        past_wrist = (position - wrist) @ (joints["LeftHandMiddle1"] - wrist) / 0.1
        palm = smoothstep(0, 0.6, normal @ to_palm / length(to_palm)) * smoothstep(0, 0.02, past_wrist)
        canvas.cover(mix(colour(self.person.face.skin), colour("#c8967f"), 0.55), palm * on_hand)
        for bone, joint in joints.items():
            if bone.startswith("LeftHand") and bone[-1].isdigit():
                along = joint - wrist
                knuckle = bell(length(position[on_hand] - joint), 0.012)
                lines = np.sin(position[on_hand] @ along / length(along) * 1500)
                canvas.colour[on_hand] *= 1 - (knuckle * (1 + 0.3 * lines))[:, None] * vec(0.13, 0.2, 0.2)
        nail = mix(colour(self.person.face.skin), colour("#d9aca0"), 0.65)
        canvas.cover(nail, source.mask("fingernails", canvas.uv))

    def _creases(self, canvas: Canvas) -> None:
        old = oldness(self.person.body)
        on_face = (canvas.base[:, 2] > 0.1) & (canvas.base[:, 1] > 0.6)
        base = canvas.base[on_face]
        front_view = mirrored(base)[:, :2] + 0.0007 * np.column_stack([noise(base, 90), noise(base + 1, 70)])
        groove = np.zeros(len(canvas.base))
        for points, width_mm, onset in _CREASES:
            distance, t = _distance_to_curve(front_view, np.array(points) / 1000)
            strength = np.clip((old - onset) * 1.3, 0, 1) * np.sqrt(np.maximum(4 * t * (1 - t), 0))
            profile = 0.6 * bell(distance, width_mm / 1000) + 0.4 * bell(distance, width_mm / 400)
            groove[on_face] += profile * strength * (1 + 0.3 * noise(base, 60))
        _, y, z = canvas.base.T
        on_neck = bell(y - 0.59, 0.02) * smoothstep(0.02, 0.05, z) * smoothstep(0.1, 0.08, z)
        groove += on_neck * (0.15 + 0.5 * old) * np.maximum(np.sin((y + 0.35 * z) * 420), 0) ** 6
        canvas.tint([0.74, 0.66, 0.64], groove)
        canvas.height -= groove * 0.0006

    def _lips(self, canvas: Canvas) -> None:
        lips = smoothstep(0.25, 0.9, source.mask("lips", canvas.uv))
        lines = noise(canvas.base, [700, 90, 90])
        canvas.tint(self.person.face.lips, lips * (0.88 + 0.2 * lines))
        canvas.tint([0.84, 0.8, 0.82], lips * smoothstep(0.659, 0.663, canvas.base[:, 1]))
        canvas.tint([0.5, 0.36, 0.36], lips * bell(canvas.base[:, 1] - 0.6605, 0.0014))
        canvas.height += 5e-5 * lines * lips

    def _mouth(self, canvas: Canvas) -> None:
        x, _, z = canvas.base.T
        lining = mix(colour("#170909"), colour("#6e3230"), smoothstep(0.14, 0.152, z + 18 * x**2))
        canvas.cover(lining, source.mask("inside-mouth", canvas.uv))

    def _lids(self, canvas: Canvas) -> None:
        base, make_up = mirrored(canvas.base), self.person.face.make_up
        shadow = blob(base, [0.034, 0.7355, 0.138], [0.018, 0.0065, 0.02])
        canvas.tint(mix([0.88, 0.82, 0.83], [0.8, 0.73, 0.76], make_up), shadow)
        wet = smoothstep(0.0165, 0.015, length(base - BASE_EYE)) * smoothstep(0.7345, 0.732, base[:, 1])
        canvas.tint([0.92, 0.62, 0.6], wet)
        for upper, width, darkness in ((True, 0.003 + 0.0014 * make_up, 0.88), (False, 0.0024, 0.5)):
            margin = source.base_mesh().vertices[lash_strip("Left", upper)[0]]
            # The lashes' roots lie inside the lid, and the line belongs on its surface.
            margin = margin + unit(margin - BASE_EYE) * 0.0012 * upper
            line = smoothstep(width, 0.0006, _distance_to_curve(base, margin)[0])
            canvas.tint([0.1, 0.09, 0.09], line * (darkness + 0.2 * make_up))

    def _beard(self, canvas: Canvas) -> None:
        face, pigment = self.person.face, colour(self.person.hair.colour)
        density = scalp.beard_density(face, canvas.base) * (1 - source.mask("lips", canvas.uv))
        canvas.tint([0.72, 0.73, 0.75], density * face.stubble)
        specks = smoothstep(-0.6, 1.4, noise(canvas.base, 1900))
        canvas.cover(pigment * 0.6, density * face.stubble * 0.42 * specks)
        if face.beard != "none":
            hairs = noise(canvas.base, [1700, 420, 1300])
            cover = smoothstep(0, 1.25, density + 0.5 * hairs * np.sqrt(density)) * 0.92
            greying = np.exp(0.55 * noise(canvas.base + 2, [1300, 300, 1000]))
            canvas.cover(pigment * greying[:, None], cover)
            canvas.height += cover * (0.0004 + 0.00005 * hairs)

    def _brow_image(self) -> Array:
        """Single hairs seen from the front: 70 mm out from the nose, and 35 mm up from `BROW_BOTTOM`."""
        rng, female = self.rng, self.person.body.sex == "female"
        thickness = self.person.face.brow_thickness * (3.3 if female else 3.8)
        image = Image.new("L", (70 * BROW_PIXELS_PER_MM, 35 * BROW_PIXELS_PER_MM))
        for t in rng.random(int(170 * thickness)) ** 1.1:
            offset = np.clip(rng.normal(0, 0.42), -1, 1)
            arch = (5 if female else 3.6) * np.sin(min(t / 0.66, 1) * np.pi / 2) - 17 * max(
                t - 0.62, 0
            ) ** 1.6
            spread = thickness * np.interp(t, [0, 0.15, 0.6, 1], [0.8, 1, 0.85, 0.35])
            heading = np.interp(t, [0, 0.15, 0.55, 1], [75, 32, 5, -30]) - offset * 20 + rng.normal(0, 7)
            angles = np.radians(heading) - 0.12 * np.arange(4)
            steps = 1.4 * np.column_stack([np.cos(angles), np.sin(angles)])
            points = (
                vec(9.5 + 43 * t, 11.4 + 0.7 * (1 - t) ** 2 + arch + offset * spread)
                + np.cumsum(steps, 0)
                - steps[0]
            )
            darkness = rng.uniform(150, 255) * np.interp(t, [0, 0.2, 0.7, 1], [0.5, 1, 1, 0.65])
            ImageDraw.Draw(image).line((points * BROW_PIXELS_PER_MM).ravel().tolist(), int(darkness), 3)
        hairs = np.asarray(image) / 255
        return np.minimum(
            ndimage.gaussian_filter(hairs, 2.5) * 0.8 + ndimage.gaussian_filter(hairs, 16) * 0.42, 0.9
        )

    def _brows(self, canvas: Canvas) -> None:
        x, y, z = mirrored(canvas.base).T
        at = np.array([y - BROW_BOTTOM, x]) * BROW_PIXELS_PER_MM * 1000
        cover = ndimage.map_coordinates(self._brow_image(), at, order=1) * smoothstep(0.09, 0.11, z)
        pigment = colour(self.person.hair.colour)
        canvas.cover(pigment * min(0.6, 0.1 / pigment.max()), cover)
        canvas.height += cover * 0.00015

    def _scalp(self, canvas: Canvas) -> None:
        hair = self.person.hair
        depth = scalp.above_hairline(self.person, canvas.base)
        near = depth > -0.02
        base, streaks = canvas.base[near], np.zeros(len(depth))
        flow = flatten_onto(scalp.comb(hair, base), canvas.normal[near])
        # Noise smeared along the combing looks like strands.
        smear = np.arange(-1, 2) if hair.style == "curls" else np.arange(-6, 7)
        streaks[near] = sum(noise(base + flow * 0.0008 * step, 1000) for step in smear) / np.sqrt(len(smear))
        clipped = (self.person.body.sex == "male") * smoothstep(0.79, 0.75, canvas.base[:, 1])
        cover = smoothstep(-0.008, 0.009 + 0.009 * clipped, depth + 0.0023 * streaks)
        cover *= smoothstep(0.3, 0.02, source.mask("ears", canvas.uv))
        canvas.cover(colour(hair.colour) * (0.68 * np.exp(0.4 * streaks))[:, None], cover * 0.97)
        canvas.height += cover * streaks * 0.00006
