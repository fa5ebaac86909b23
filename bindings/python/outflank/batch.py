"""The rules, for arrays of boards.

Boards are uint64 with the shape (N, 2): the mover's discs, then the opponent's. Bit 0 is a1 and
bit 7 is h1.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._outflank import (
    Position,
    final_scores,
    from_games,
    is_over,
    legal_mask,
    legal_moves,
    planes,
    play,
    random_moves,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = [
    "NO_MOVE",
    "PASS",
    "final_scores",
    "from_games",
    "from_positions",
    "is_over",
    "legal_mask",
    "legal_moves",
    "planes",
    "play",
    "random_moves",
    "start",
]

PASS = 64
NO_MOVE = -1


def from_positions(positions: Iterable[Position]) -> NDArray[np.uint64]:
    """The boards of some positions."""
    # NumPy takes longer to import than all the rest, so only those who use it wait for it.
    import numpy as np

    rows = []
    for row, position in enumerate(positions):
        if not isinstance(position, Position):
            raise TypeError(f"row {row}: expected a Position, not {type(position).__name__}")
        rows.append(position.board)
    return np.array(rows, dtype=np.uint64).reshape(-1, 2)


def start(count: int) -> NDArray[np.uint64]:
    """So many boards at the start of the game."""
    return from_positions([Position()]).repeat(count, axis=0)
