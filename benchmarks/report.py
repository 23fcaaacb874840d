"""Timings, and tables of them in Markdown."""

from dataclasses import dataclass, field
from statistics import median


@dataclass
class Timing:
    seconds: list[float] = field(default_factory=list)
    floors: list[float] = field(default_factory=list)  # each taken just before its action

    def add(self, seconds, floor):
        self.seconds.append(seconds)
        self.floors.append(floor)

    @property
    def median(self):
        return median(self.seconds)

    @property
    def ratio(self):
        return self.median / median(self.floors)

    def __str__(self):
        return f"{ms(self.median)} ({self.ratio:.1f}×)"


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"


def percentile(values, percent):
    return sorted(values)[len(values) * percent // 100]


def verdict(met):
    return "met" if met else "**missed**"


def table(title, header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join([f"### {title}\n", *(f"| {' | '.join(line)} |" for line in lines), ""])


def results(title, *rows):
    """Each row is what was measured and the result, and then perhaps a target and whether it was met."""
    cells = ([what, result, f"{aim[0]}: {verdict(aim[1])}" if aim else ""] for what, result, *aim in rows)
    return table(title, ["What", "Result", "Target"], cells)
