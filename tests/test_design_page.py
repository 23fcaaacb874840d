"""The design page leads a newcomer to files, so each one that it names has to exist."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_path_on_the_design_page_exists():
    page = (ROOT / "docs" / "design.md").read_text(encoding="utf-8")
    paths = re.findall(r"`((?:bot|cogs|combat|models|migrations|tests)/[\w/.]*)`", page)
    assert len(paths) > 40
    assert [path for path in paths if not (ROOT / path).exists()] == []
