"""Maps to test on, and slow, plain geometry to check the quick kind against."""

import random
from fractions import Fraction

from combat.grid.board import Board, Body
from combat.grid.notation import read_cell

LARGEST = Board.empty(52, 52)


def board(text):
    return Board(tuple(text.split()))


def at(name, size=1):
    return Body(read_cell(name, LARGEST), size)


def squares(plan):
    return [(x, y) for y in range(plan.height) for x in range(plan.width)]


def random_boards(count, longest=10, signs="##C"):
    for seed in range(count):
        chance = random.Random(seed)
        width, height = chance.randint(3, longest), chance.randint(3, longest)
        if seed % 8 == 0:
            width, height = chance.choice([(52, 4), (4, 52)])
        clutter = chance.choice([0.05, 0.15, 0.35])
        rows = (
            "".join(chance.choice(signs) if chance.random() < clutter else "." for _ in range(width))
            for _ in range(height)
        )
        yield chance, Board(tuple(rows))


def stands(plan, body):
    return all(cell in plan and plan[cell] == "." for cell in body.cells)


def scatter(chance, plan, sizes):
    """As many of those bodies as there is room for."""
    bodies = []
    for size in sizes:
        taken = {cell for body in bodies for cell in body.cells}
        places = (Body(cell, size) for cell in squares(plan))
        free = [body for body in places if stands(plan, body) and taken.isdisjoint(body.cells)]
        bodies += chance.sample(free, min(1, len(free)))
    return bodies


def slow_line(plan, start, end):
    """Clip the line to each wall in turn, in exact fractions."""
    brushed = set()
    for wall in (cell for cell in squares(plan) if plan[cell] == "#"):
        if not all(min(ends) <= middle <= max(ends) for *ends, middle in zip(start, end, wall, strict=True)):
            continue
        enter, leave = Fraction(0), Fraction(1)
        for here, there, middle in zip(start, end, wall, strict=True):
            if here != there:
                faces = [Fraction(2 * (middle - here) + half, 2 * (there - here)) for half in (-1, 1)]
                enter, leave = max(enter, min(faces)), min(leave, max(faces))
        if enter < leave:
            return False
        if enter == leave:
            turn = (end[0] - start[0]) * (wall[1] - start[1]) - (end[1] - start[1]) * (wall[0] - start[0])
            brushed.add(turn > 0)
    return len(brushed) < 2
