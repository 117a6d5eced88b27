"""How long steps say what they are doing, without knowing about terminals."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Hears everything and shows nothing. The command line overrides it. Called from many threads."""

    def notice(self, text: str) -> None:
        """Something to read, which stays on the screen."""

    @contextmanager
    def task(self, name: str, status: str) -> Iterator[Callable[[str], None]]:
        """Work of unknown length. Call the function to give it a new status."""
        yield lambda status: None

    @contextmanager
    def download(self, name: str, size: int | None) -> Iterator[Callable[[int], None]]:
        """Call the function with the length of each chunk."""
        yield lambda length: None
