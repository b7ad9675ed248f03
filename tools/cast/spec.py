"""The description of a person, from which everything else is generated. Colours are sRGB hex codes."""

from dataclasses import dataclass
from typing import Literal

Fabric = Literal["poplin", "jersey", "knit", "wool", "twill", "denim", "nylon", "check", "stripes"]
Collar = Literal["crew", "shirt", "stand", "lapel", "hood", "none"]
HairStyle = Literal["parted", "tousled", "cropped", "balding", "curls", "bob", "fringe", "ponytail", "bun"]


@dataclass(frozen=True)
class Body:
    sex: Literal["female", "male"]
    age: int
    height: float
    """Barefoot."""
    ancestry: tuple[float, float, float]
    """The mix of MakeHuman's African, Asian and Caucasian shapes."""
    weight: float = 0.0
    """-1 to 1."""
    muscle: float = 0.0
    """-1 to 1."""


@dataclass(frozen=True)
class Face:
    skin: str
    iris: str
    lips: tuple[float, float, float] = (0.86, 0.6, 0.63)
    """Multiplies the skin's colour."""
    brow_thickness: float = 1.0
    freckles: float = 0.2
    make_up: float = 0.0
    stubble: float = 0.0
    beard: Literal["none", "full", "goatee"] = "none"
    smile: float = 0.36


@dataclass(frozen=True)
class Hair:
    style: HairStyle
    colour: str
    volume: float = 1.0
    parting: float = 0.025
    """How far to the left of the middle."""
    recession: float = 0.0
    """How far the temples have receded."""
    length: float = 0.135
    """How far loose hair hangs below the brows."""


@dataclass(frozen=True)
class Top:
    colour: str
    fabric: Fabric
    collar: Collar = "crew"
    sleeve: float = 1.0
    """0 is none, 0.55 ends at the elbow and 1 at the wrist."""
    hem: float | None = 0.0
    """Height above the hip joints; None tucks it in."""
    ease: float = 0.008
    """Room between body and cloth."""
    neck_drop: float = 0.0
    """Deepens a round neckline."""
    opening: float = 0.0
    """Depth of the V at the front."""
    gap: float = 0.0
    """Half the width by which the front hangs open."""
    closure: Literal["none", "buttons", "zip", "jacket"] = "none"
    chest_pockets: int = 0
    hip_pockets: Literal["none", "flap", "slant", "pouch"] = "none"
    ribbed: bool = False
    trim: Literal["none", "reflective", "racing"] = "none"
    accent: str = "#e8e6e0"
    """The second colour of a pattern or trim."""
    label: str = ""
    """Printed on the chest and the back."""


@dataclass(frozen=True)
class Bottom:
    colour: str
    fabric: Fabric
    cut: Literal["jeans", "slacks", "cargo", "track"]
    width: float = 1.0
    belt: str | None = None


@dataclass(frozen=True)
class Shoes:
    style: Literal["trainer", "derby", "loafer", "boot"]
    colour: str
    sole: str


@dataclass(frozen=True)
class Person:
    name: str
    body: Body
    features: dict[str, float]
    """Further morph targets, named as for `source.displacement`."""
    face: Face
    hair: Hair
    tops: tuple[Top, ...]
    """Innermost first."""
    bottom: Bottom
    shoes: Shoes
    glasses: str | None = None
    hard_hat: str | None = None
    earrings: str | None = None
    badge: str = ""
    whistle: bool = False
    uniform: bool = False
    """The clothes show a role, so the app leaves their colours alone."""
