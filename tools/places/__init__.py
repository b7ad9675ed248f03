"""Generates the built-in places. See docs/models/places-generator.md."""
