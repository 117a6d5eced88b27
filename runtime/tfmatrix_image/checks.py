"""What every check shares. A check returns a few words on what it saw, or raises."""

import traceback

from tfmatrix_image.driver import DriverError

MYPY = False
if MYPY:
    from typing import Any, Callable, Tuple  # noqa: F401

# Starts each line that is for programs, to tell it from what TensorFlow prints.
MARK = "tfmatrix-selftest "


class NotRun(Exception):
    """The check does not apply to this image."""


class Failed(Exception):
    """The check ran and found something wrong."""


def summary(error):
    # type: (Exception) -> str
    """This gives one line for an error that no check foresaw."""
    return "%s: %s" % (type(error).__name__, " ".join(str(error).split())[:400])


def outcome(check):
    # type: (Callable[[], str]) -> Tuple[str, str]
    """Run a check, and give its status and detail."""
    try:
        return "passed", check()
    except NotRun as error:
        return "not-run", str(error)
    except (Failed, DriverError) as error:
        return "failed", str(error)
    except Exception as error:
        traceback.print_exc()
        return "failed", summary(error)


def expect(condition, message):
    # type: (Any, str) -> None
    if not condition:
        raise Failed(message)


def expect_version(what, found, wanted):
    # type: (str, str, str) -> str
    """`wanted` may have fewer numbers than `found`."""
    expect((found + ".").startswith(wanted + "."), "%s is %s, not %s" % (what, found, wanted))
    return "%s %s" % (what, found)
