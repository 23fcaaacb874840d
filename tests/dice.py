"""Dice that show what a test needs them to."""

import random
from collections import deque


class LoadedDice:
    """Rolls the faces it is given, in order, and after those from a fixed seed."""

    def __init__(self, seed=0):
        self.faces = deque()
        self.random = random.Random(seed)

    def __call__(self, sides):
        if not self.faces:
            return self.random.randint(1, sides)
        face = self.faces.popleft()
        assert face <= sides, f"the test loaded {face}, but a d{sides} was rolled"
        return face

    def load(self, *faces):
        assert not self.faces, f"{list(self.faces)} were loaded, and never rolled"
        self.faces.extend(faces)
