import signal

import pytest

import outflank
from outflank import batch


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_is_heard():
    """A shell starts a background job with Ctrl-C ignored, and Python would leave it so."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def engine():
    return outflank.Engine(threads=2, hash_mb=16)


@pytest.fixture
def after():
    """Makes the boards of seeded random games."""

    def boards_after(plies, count):
        boards = batch.start(count)
        for ply in range(plies):
            boards = batch.play(boards, batch.random_moves(boards, seed=ply))
        return boards

    return boards_after
