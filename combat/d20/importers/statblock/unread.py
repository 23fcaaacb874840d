"""What is left of a block once its numbers are read. It becomes the sheet's notes, as far as they fit."""

from dataclasses import dataclass, field

from combat.d20.importers.statblock.fields import Field
from combat.sheets.importing.fitting import Fitting
from combat.sheets.importing.formats import ImportNotes, trimmed
from combat.text import _

PROSE = "prose"
# The order in which notes get room. What bears on a fight comes first, then the prose, then the rest.
_FIRST = (Field.SPECIAL_ATTACKS, Field.AURA, Field.QUALITIES, Field.SPELL_LIKE, Field.SPELLS, Field.FEATS)
_LAST = (PROSE, Field.SKILLS, "")
_UNJOINED = (PROSE, "")


@dataclass
class Unread(ImportNotes):
    """Keeps whole what a reader leaves out, by the field or weapon that it belongs to."""

    texts: dict[str, dict[str, None]] = field(default_factory=dict)

    def leave_out(self, *texts: str, of: str = "") -> None:
        for text in texts:
            if trimmed(text):
                self.texts.setdefault(of, {})[text.strip() if of == PROSE else trimmed(text)] = None

    def take(self, of: str) -> list[str]:
        return list(self.texts.pop(of, ()))

    def write_notes(self, fitting: Fitting, notes: ImportNotes) -> None:
        """One note for each field, and one for each paragraph. `notes` is told what became of each."""
        others = [of for of in self.texts if of not in (*_FIRST, *_LAST)]
        lost = False
        for of in (*_FIRST, *others, *_LAST):
            texts = self.take(of)
            for group in [[text] for text in texts] if of in _UNJOINED else filter(None, [texts]):
                label = "" if of in _UNJOINED else f"{of}: "
                if fitting.add_note(label + "; ".join(group)):
                    notes.kept_as_note(*(text if of in _FIRST else label + text for text in group))
                else:
                    notes.leave_out(*group, of=label[:-2])
                    lost = True
        if lost:
            notes.damaged.append(_("The sheet is full, so not all of the text is kept as notes."))
