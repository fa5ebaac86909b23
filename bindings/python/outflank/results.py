"""What the engine and the batches return."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Kind = Literal["midgame", "selective", "wld", "exact", "book"]


@dataclass(frozen=True)
class Line:
    """A move, its score for the side that plays it, and the expected play that starts with it."""

    move: str
    score: float
    kind: Kind
    pv: list[str]


@dataclass(frozen=True)
class Analysis:
    """The best moves of a position, best first. A finished game has no move and no lines."""

    move: str | None
    score: float
    kind: Kind
    lines: list[Line]
    depth: int
    nodes: int
    seconds: float


@dataclass(frozen=True)
class BookMove:
    """A move that the book knows. Unless it is `in_book`, it is the best that leaves the book."""

    move: str
    score: float
    games: int
    in_book: bool


@dataclass(frozen=True, eq=False)
class Analyses:
    """For each board: its score, its best move, and whether the score is proved.

    A move is 0 to 63, 64 for a forced pass, or -1 in a finished game.
    """

    scores: NDArray[np.float32]
    moves: NDArray[np.int8]
    exact: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class GameArrays:
    """For each move: the board before it, the move, the game's result and its number from 0.

    The result is the margin of the side that made the move, or NaN if the game has none.
    """

    boards: NDArray[np.uint64]
    moves: NDArray[np.int8]
    results: NDArray[np.float32]
    games: NDArray[np.uint32]
