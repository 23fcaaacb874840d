"""Steps that the library's tests share."""

import sqlite3
from contextlib import closing

GERALT = "REF 8, BODY 6, WILL 6, LUCK 3, HP 30, STA 20, Dodge 6, Stealth 4, SP 5; sword 3d6 Swordsmanship"


def database(table):
    return closing(sqlite3.connect(table.path))


async def save(seat, command, name, stats, ruleset="witcher"):
    return await seat.fill(await seat(command, ruleset=ruleset), name=name, stats=stats)


async def upload(seat, text, command="bestiary import", **options):
    return await seat(
        command, file=("notes.txt", text.encode() if isinstance(text, str) else text), **options
    )


async def attached(card):
    """The contents of a card's first file."""
    return await card.message.attachments[0].read()


def filled(card):
    """What a form's boxes hold as it opens."""
    boxes = (row["component"] for row in card.form["components"])
    return {box["custom_id"]: box.get("value", "") for box in boxes}
