"""Third-edition stat blocks, 3.0, 3.5 and Pathfinder: the text is split into fields, which make a sheet."""

from collections.abc import Iterator
from functools import partial

from combat.d20.importers.statblock.layout import split_blocks
from combat.d20.importers.statblock.sheet import read_block
from combat.d20.sheet.vocabulary import VOCABULARY
from combat.sheets.importing.formats import FoundCreature, line
from combat.sheets.importing.long_text import CheckTime


def find_blocks(text: str, check_time: CheckTime) -> Iterator[FoundCreature]:
    for block in split_blocks(text, check_time):
        yield FoundCreature(line(block.line), block.name, VOCABULARY.ruleset, partial(read_block, block))
