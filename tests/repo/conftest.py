from itertools import count

import pytest

from tests.support.repos import Repo


@pytest.fixture
def repo(tmp_path):
    """Makes a repo. Unless another date or None is given, its one commit is from mid-2021."""
    numbers = count()
    return lambda files, date="2021-07-01": Repo(tmp_path / f"repo{next(numbers)}", files, date)
