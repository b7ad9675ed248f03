"""The built-in cast."""

from .spec import Body, Bottom, Face, Hair, Person, Shoes, Top

_FEMININE = {
    "head/head-oval": 0.4,
    "head/head-invertedtriangular": 0.25,
    "chin/chin-bones-decr": 0.3,
    "neck/neck-scale-horiz-decr": 0.3,
    "mouth/mouth-scale-horiz-incr": 0.2,
    "cheek/?-cheek-bones-incr": 0.25,
    "eyes/?-eye-scale-incr": 0.2,
}
_MASCULINE = {
    "chin/chin-prominent-incr": 0.2,
    "eyes/?-eye-height2-incr": 0.3,
    "eyes/?-eye-scale-incr": 0.1,
    "torso/torso-scale-horiz-decr": 0.2,
}

PEOPLE = (
    Person(
        "anna",
        Body(
            "female", 29, 1.68, (0.1, 0.1, 0.8), -0.1, shape=_FEMININE | {"nose/nose-point-width-decr": 0.3}
        ),
        Face("#c9a08a", "#56645a", (0.86, 0.54, 0.58), freckles=0.6, make_up=0.5),
        Hair("bob", "#4d3524"),
        (Top("#7d3439", "knit", hem=0.0, neck_drop=0.015, ribbed=True),),
        Bottom("#33435c", "denim", "jeans", 0.88),
        Shoes("trainer", "#c9c6bf", "#e0ddd6"),
    ),
    Person(
        "daniel",
        Body("male", 35, 1.8, (0.2, 0.05, 0.75), -0.05, 0.1, _MASCULINE | {"head/head-square": 0.25}),
        Face("#b68c74", "#4d3826", (0.86, 0.66, 0.69), stubble=0.7),
        Hair("parted", "#30241d", parting=0.04),
        (Top("#8ba1bd", "poplin", "shirt", hem=None, opening=0.045, closure="buttons", chest_pockets=1),),
        Bottom("#46464a", "wool", "slacks", belt="#3b261a"),
        Shoes("derby", "#4d3020", "#241c18"),
    ),
)
