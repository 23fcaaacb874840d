"""The map as a picture."""

from cogs.picture.drawing import draw
from cogs.picture.labelling import labels
from cogs.picture.scene import Scene, Token

__all__ = ["Scene", "Token", "draw", "labels"]
