"""Draws the map, the recap's chart and the forecast's bars."""

from cogs.picture.drawing import draw
from cogs.picture.labelling import labels
from cogs.picture.scene import Area, Scene, ShadeKey, Token

__all__ = ["Area", "Scene", "ShadeKey", "Token", "draw", "labels"]
