"""`make lint` checks the direction of imports. These check the rest of the layout."""

from collections import Counter
from pathlib import Path

import builder

PACKAGE = Path(builder.__file__).parent
SOURCES = [path for path in PACKAGE.rglob("*.py") if path.name != "__init__.py"]


def test_no_folder_has_more_than_twenty_modules():
    assert max(Counter(path.parent for path in SOURCES).values()) <= 20
