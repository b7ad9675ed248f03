"""Generates the built-in cast. See docs/models/cast-generator.md.

Lengths are metres; +Y is up, +Z forward and +X the figure's left. Colours are linear unless given as hex.
"""
