import time

PATIENCE_S = 20
"""Far above any promised time, since a loaded machine must not fail a test."""


def until(condition):
    """Wait for ``condition`` to give something true, and return that."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)
    return result
