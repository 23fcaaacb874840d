"""Abilities as data: spells, items, feats and special attacks. docs/abilities.md describes them."""
