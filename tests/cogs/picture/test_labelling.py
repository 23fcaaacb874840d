import random

import pytest

from cogs.picture import labels


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Ghoul 1", "Ghoul 12", "Геральт", "åke", "X"], ["G1", "G12", "Ге", "Åk", "X"]),
        (["Ghoul 1", "Guard 1", "Guard 2", "Ghoul 2"], ["G1", "Gu1", "Gu2", "G2"]),
        (["Geralt", "Gerd", "Gerd Stone"], ["Ge", "Gr", "GS"]),
        (["Bear 1", "Волк 1"], ["B1", "Во1"]),
        (["**Boss** 🐺", "A\u030ake", "Ghoul #3"], ["Bo", "Åk", "G3"]),
        (["🐺", "狼"], ["1", "2"]),
    ],
)
def test_labels(names, expected):
    assert labels(names) == expected


def test_labels_are_short_distinct_and_unmoved_by_newcomers():
    chance = random.Random(1)
    names = ["".join(chance.choices("aAаßİŉГ 0112-🐺", k=chance.randint(1, 6))) for _ in range(300)]
    names += [f"Ghoul {number}" for number in range(1, 201)]
    found = labels(names)
    assert len(set(found)) == len(names)
    assert all(1 <= len(label) <= 3 for label in found)
    assert labels(names[:150]) == found[:150]
