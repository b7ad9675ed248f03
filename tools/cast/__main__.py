"""The command: `python -m tools.cast [NAME ...]`."""

import argparse
import sys
from pathlib import Path

from .character import build_character
from .people import PEOPLE
from .source import SourceError

ASSETS = Path(__file__).resolve().parents[2] / "assets" / "cast"


def main() -> None:
    people = {person.name: person for person in PEOPLE}
    parser = argparse.ArgumentParser("python -m tools.cast", description="Generate the built-in cast.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(people)}")
    parser.add_argument("--out", type=Path, default=ASSETS, metavar="DIR", help="default: assets/cast")
    parser.add_argument("--seed", type=int, default=0, help="varies strands, folds and moles; default: 0")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in people]:
        parser.error(f"nobody is called {', '.join(unknown)}; the cast is {', '.join(people)}")
    if arguments.seed < 0:
        parser.error("the seed must not be negative")
    try:
        arguments.out.mkdir(parents=True, exist_ok=True)
        for name in arguments.names or people:
            path = arguments.out / f"{name}.glb"
            size = path.write_bytes(build_character(people[name], arguments.seed))
            print(f"{path}: {size:,} bytes", flush=True)
    except (SourceError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
