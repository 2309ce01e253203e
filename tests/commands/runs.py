"""The command's own `main`, in this process, which saves a second of imports for each run."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest import mock

import pytest

from companion.cli.main import main


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    given = mock.patch.object(sys, "argv", ["companion", *map(str, arguments)])
    with given, redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ended:
        main()
    return SimpleNamespace(status=ended.value.code, out=out.getvalue(), err=err.getvalue())


def printed(*arguments):
    done = run(*arguments)
    assert (done.status, done.err) == (0, "")
    return done.out


def refusal(*arguments):
    done = run(*arguments)
    assert (done.status, done.err.count("\n")) == (2, 1), done
    return done.err
