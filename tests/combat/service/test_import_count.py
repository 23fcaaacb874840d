import pytest

from combat.refusals import Refusal
from combat.service.library.sheets import Source, read_source


async def test_a_file_with_too_many_sheets_is_refused_before_any_is_read(monkeypatch):
    source = Source(b"name,HP\n" + b"".join(b"Rat %d,5\n" % number for number in range(101)))
    reading, _game = await read_source(1, source, ["d20"], 101)
    assert len(reading.imported) == 101
    monkeypatch.delattr("combat.sheets.importing.importer.ImportNotes")
    with pytest.raises(Refusal) as refusal:
        await read_source(1, source, ["d20"], 100)
    assert "at most {limit} creatures" in refusal.value.why.message
