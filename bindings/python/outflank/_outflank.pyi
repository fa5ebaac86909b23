from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import Any, Final, Literal, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .results import Analyses, Analysis, BookMove, GameArrays

__all__ = [
    "VERSION",
    "Engine",
    "Game",
    "Games",
    "Position",
    "final_scores",
    "from_games",
    "is_over",
    "legal_mask",
    "legal_moves",
    "main",
    "planes",
    "play",
    "random_moves",
    "read",
    "write",
]

_Boards: TypeAlias = NDArray[np.uint64]
_Format: TypeAlias = Literal["transcript", "ggf", "sgf", "pgn", "obf"]
_Path: TypeAlias = str | PathLike[str]
_Progress: TypeAlias = Callable[[int, int], object]
_Side: TypeAlias = Literal["black", "white"]

VERSION: Final[str]

@final
class Position:
    def __new__(cls, text: str = "") -> Position: ...
    @staticmethod
    def from_board(board: Sequence[int] | _Boards, side: _Side = "black") -> Position: ...
    @property
    def board(self) -> tuple[int, int]: ...
    @property
    def side(self) -> _Side: ...
    @property
    def discs(self) -> tuple[int, int]: ...
    @property
    def empties(self) -> int: ...
    def legal_moves(self) -> list[str]: ...
    def play(self, turn: str | SupportsIndex, /) -> Position: ...
    def is_over(self) -> bool: ...
    def final_score(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Game:
    def __new__(cls, text: str, *, black: str | None = None, white: str | None = None) -> Game: ...
    @property
    def black(self) -> str: ...
    @property
    def white(self) -> str: ...
    @property
    def result(self) -> float | None: ...
    @property
    def tags(self) -> dict[str, str]: ...
    @property
    def moves(self) -> list[str]: ...
    @property
    def positions(self) -> list[Position]: ...
    @property
    def position(self) -> Position: ...
    @property
    def opening(self) -> str | None: ...
    def to_text(self, format: _Format) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Games:
    def __iter__(self) -> Games: ...
    def __next__(self) -> Game: ...

@final
class Engine:
    def __new__(
        cls, *, threads: int | None = None, hash_mb: int | None = None, book: _Path | None = None
    ) -> Engine: ...
    def analyze(
        self,
        position: Position,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        seconds: float | None = None,
        top: int = 1,
        book: bool = True,
    ) -> Analysis: ...
    def solve(self, position: Position, *, top: int = 1, wld: bool = False) -> Analysis: ...
    def choose(
        self,
        position: Position,
        *,
        level: int | None = None,
        seconds: float | None = None,
        seed: int | None = None,
        book: bool = True,
    ) -> str: ...
    def book_moves(self, position: Position) -> list[BookMove]: ...
    def review(
        self,
        game: Game,
        *,
        depth: int | None = None,
        exact: int | None = None,
        explain: bool = False,
    ) -> dict[str, Any]: ...
    def evaluate(
        self, boards: _Boards, *, progress: _Progress | None = None
    ) -> NDArray[np.float32]: ...
    def analyze_many(
        self,
        boards: _Boards,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        book: bool = False,
        progress: _Progress | None = None,
    ) -> Analyses: ...
    def solve_many(
        self, boards: _Boards, *, wld: bool = False, progress: _Progress | None = None
    ) -> Analyses: ...
    def choose_many(
        self,
        boards: _Boards,
        *,
        level: int,
        seed: int | None = None,
        book: bool = False,
        progress: _Progress | None = None,
    ) -> NDArray[np.int8]: ...
    def __getnewargs_ex__(self) -> tuple[tuple[()], dict[str, Any]]: ...

def read(
    path: _Path,
    *,
    skip_bad: bool = False,
    side: _Side | None = None,
    symbols: str | None = None,
    encoding: str | None = None,
) -> Games: ...
def write(path: _Path, games: Iterable[Game], *, format: _Format | None = None) -> None: ...
def legal_moves(boards: _Boards) -> NDArray[np.uint64]: ...
def legal_mask(boards: _Boards) -> NDArray[np.bool_]: ...
def planes(boards: _Boards) -> NDArray[np.bool_]: ...
def is_over(boards: _Boards) -> NDArray[np.bool_]: ...
def final_scores(boards: _Boards) -> NDArray[np.int8]: ...
def random_moves(boards: _Boards, *, seed: int | None = None) -> NDArray[np.int8]: ...
def play(boards: _Boards, squares: ArrayLike) -> _Boards: ...
def from_games(games: Iterable[Game] | _Path) -> GameArrays: ...
def main(arguments: Sequence[str]) -> int: ...
