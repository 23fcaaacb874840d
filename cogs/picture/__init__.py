"""The map as a picture."""

from cogs.picture.drawing import draw
from cogs.picture.labelling import labels
from cogs.picture.scene import Area, Scene, Token

__all__ = ["Area", "Scene", "Token", "draw", "labels"]
