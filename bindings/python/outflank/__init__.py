"""An Othello engine: rules, games, analysis, exact solving and NumPy batches.

A score is the final disc margin for the side to move, with empty squares going to the winner.
"""

from . import batch
from ._outflank import VERSION, Engine, Game, Position, read, write
from .results import Analyses, Analysis, BookMove, GameArrays, Line

__version__ = VERSION
__all__ = [
    "Analyses",
    "Analysis",
    "BookMove",
    "Engine",
    "Game",
    "GameArrays",
    "Line",
    "Position",
    "batch",
    "read",
    "write",
]
