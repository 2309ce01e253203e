"""Marks for the tests that need something which not every system has."""

import sys

import pytest


def not_on_windows(reason):
    return pytest.mark.skipif(sys.platform == "win32", reason=reason)


def only_on_linux(reason):
    return pytest.mark.skipif(sys.platform != "linux", reason=reason)


SIGNALS = not_on_windows("Windows cannot send such signals to another process")
MOVES_OPEN_FILES = not_on_windows("Windows lets nobody move or delete an open file")
