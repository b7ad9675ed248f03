"""The notices of all that others wrote and the program holds."""

import html
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from . import ROOT, TARGETS, output_of

Notice = tuple[str, str]
"""Whose it is, and its text."""

NOTICE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
# Fonts, and C and C++ that a crate brings along.
INSIDE = {
    "dejavu": {"The DejaVu fonts": "assets/*/LICENSE"},
    "epaint_default_fonts": {"egui's fonts": "fonts/*.txt"},
    "openxr-sys": {
        "The OpenXR loader, copyright The Khronos Group Inc.": "OpenXR-SDK/LICENSE",
        "JsonCpp, in the OpenXR loader": "OpenXR-SDK/src/external/jsoncpp/LICENSE",
    },
    "ring": {"Fiat Cryptography": "third_party/fiat/LICENSE"},
}
# A crate that holds no copy of its licence, and another of the same project that does.
SIBLINGS = {"sonora-aec3": "sonora"}
ASSET_SOURCES = "docs/models/sources.md"


def read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace").strip()


def linked_crates(system: str) -> list[dict[str, Any]]:
    options = ["--locked", "--features=static-loader"]
    tree = output_of(
        "cargo", "tree", *options, "--target", TARGETS[system], "-e=normal,no-proc-macro", "--prefix=none"
    )
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = output_of(
        "cargo", "metadata", *options, "--format-version=1", "--filter-platform", TARGETS[system]
    )
    crates = json.loads(metadata)["packages"]
    return [
        crate for crate in crates if crate["source"] and (crate["name"], f"v{crate['version']}") in linked
    ]


def standard_text(crate: dict[str, Any]) -> str:
    """For a crate that names its licence but holds no copy of it."""
    terms = crate["license"] or ""
    if crate["name"] in INSIDE:
        terms = terms.split(" AND ")[0].strip("()")
    offered = re.split(r" OR |/", terms) if " AND " not in terms else []
    for name in ("Apache-2.0", "MPL-2.0"):
        if name in offered:
            return read(Path("/usr/share/common-licenses", name))
    if "MIT" in offered:
        holders = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
        return re.sub(r"(?m)^Copyright .*", lambda _: f"Copyright (c) {holders}", read(ROOT / "LICENSE"))
    sys.exit(
        f"error: {crate['name']} has no text for its licence `{crate['license']}`. Add one in {__file__}"
    )


def texts_in(folder: Path) -> list[str]:
    found = [path for path in sorted(folder.iterdir()) if NOTICE_FILE.match(path.name)]
    return [read(file) for path in found for file in (sorted(path.iterdir()) if path.is_dir() else [path])]


def of_crate(crate: dict[str, Any], folders: dict[str, Path]) -> Iterator[Notice]:
    folder, name = Path(crate["manifest_path"]).parent, crate["name"]
    title = f"{name} {crate['version']} ({crate['license']})"
    texts = texts_in(folders[SIBLINGS[name]] if name in SIBLINGS else folder)
    yield from ((title, text) for text in texts or [standard_text(crate)])
    for what, pattern in INSIDE.get(name, {}).items():
        if not (files := sorted(folder.glob(pattern))):
            sys.exit(f"error: {name} no longer has {pattern}. Mend the list in {__file__}")
        yield from ((f"{what} ({name}: {file.name})", read(file)) for file in files)
    if name == "meshopt":
        last_comment = read(folder / "vendor/src/meshoptimizer.h").rsplit("/**", 1)[1]
        yield "meshoptimizer", re.sub(r"(?m)^ \*[ /]?", "", last_comment).strip()


def of_toolchain(system: str) -> Iterator[Notice]:
    rust = read(Path(output_of("rustc", "--print=sysroot").strip(), "share/doc/rust/COPYRIGHT-library.html"))
    yield (
        "Rust's standard library",
        re.sub(r"\n\s*\n", "\n\n", html.unescape(re.sub(r"<[^>]*>", "", rust))).strip(),
    )
    if system == "windows":
        yield "The MinGW-w64 runtime", read(Path("/usr/share/doc/mingw-w64-common/copyright"))
        yield (
            "libgcc and libstdc++",
            "Under the GNU GPL version 3, with the GCC Runtime Library Exception 3.1.",
        )


def of_assets() -> Notice:
    _title, sections = read(ROOT / ASSET_SOURCES).split("\n\n", 1)
    return f"Sources of the built-in assets, from {ASSET_SOURCES}", sections


def notices(system: str) -> str:
    """Each text stands once, under all whom it covers."""
    crates = linked_crates(system)
    folders = {crate["name"]: Path(crate["manifest_path"]).parent for crate in crates}
    of_crates = [notice for crate in crates for notice in of_crate(crate, folders)]
    owners, texts = defaultdict(list), dict[str, str]()
    for owner, text in [of_assets(), *of_crates, *of_toolchain(system)]:
        owners[texts.setdefault(" ".join(text.split()), text)].append(owner)
    opening = (
        "Copresence holds the work below. Each Rust crate is unchanged, and its source is at\n"
        "https://crates.io/crates/NAME/VERSION."
    )
    rule = "=" * 80
    sections = ["\n".join([rule, *names, rule, "", text]) for text, names in owners.items()]
    return "\n\n".join([opening, *sections]) + "\n"
