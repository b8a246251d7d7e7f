"""What Python or a library is about to remove fails the tests, if our own code uses it."""

import subprocess
import sys

import pytest

WARN = "import warnings; warnings.warn_explicit('soon gone', DeprecationWarning, 'file', 1, {!r})"


def test_in_the_tests_own_process():
    with pytest.raises(DeprecationWarning):
        exec(WARN.format("app.store.sqlite.store"))


@pytest.mark.parametrize(("module", "status"), [("app.store.sqlite.store", 1), ("engine", 1), ("apprise", 0)])
def test_in_a_process_that_a_test_starts(module, status):
    done = subprocess.run([sys.executable, "-c", WARN.format(module)], capture_output=True, check=False)
    assert done.returncode == status
