"""Measures the figures of docs/python.md on one core, in processor time.

It needs a release build of the package, and `rust-reversi` to compare with.
"""

import importlib
import os
import random
import resource
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import outflank
from outflank import Position, batch


def spent() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least time of several runs."""
    times = []
    for _ in range(repeats):
        start = spent()
        work()
        times.append(spent() - start)
    return min(times)


def after(plies: int, count: int) -> NDArray[np.uint64]:
    boards = batch.start(count)
    for ply in range(plies):
        boards = batch.play(boards, batch.random_moves(boards, seed=ply))
    return boards


def our_games(count: int) -> None:
    for _ in range(count):
        position = Position()
        while moves := position.legal_moves():
            position = position.play(random.choice(moves))


def peer_games(count: int, uses_own_choice: bool) -> None:
    peer = importlib.import_module("rust_reversi")
    for _ in range(count):
        board = peer.Board()
        while not board.is_game_over():
            if board.is_pass():
                board.do_pass()
            elif uses_own_choice:
                board.do_move(board.get_random_move())
            else:
                board.do_move(random.choice(board.get_legal_moves_vec()))


def batched_games(batches: int) -> None:
    for _ in range(batches):
        boards = batch.start(1000)
        while (moves := batch.random_moves(boards)).max() != batch.NO_MOVE:
            boards = batch.play(boards, moves)


def over_command(boards: NDArray[np.uint64], work: Callable[[], object], *arguments: str) -> float:
    """The time of `work` over that of the command, which take turns."""
    command = Path(sysconfig.get_path("scripts"), "outflank")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.obf")
        path.write_text("".join(f"{Position.from_board(row)};\n" for row in boards))
        words = [str(command), *arguments, str(path), "--json", "--threads=1"]
        runs = [
            (seconds(work, 1), seconds(lambda: subprocess.check_output(words), 1)) for _ in range(3)
        ]
    ours, theirs = np.min(runs, axis=0)
    return float(ours / theirs)


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    engine = outflank.Engine(threads=1)
    distinct = np.concatenate([after(plies, 20_000) for plies in range(8, 58)])
    many = np.tile(distinct, (10, 1))
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    scores = engine.evaluate(many)
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    print(f"memory beyond the arrays: {grown / 1024 - scores.nbytes / 2**20:.0f} MB")
    print(f"evaluate: {1 / seconds(lambda: engine.evaluate(distinct)):.1f} M boards/s")
    print(f"games, a move at a time: {5000 / seconds(lambda: our_games(5000)):.0f}/s")
    print(f"  rust-reversi: {5000 / seconds(lambda: peer_games(5000, False)):.0f}/s")
    print(f"  with its get_random_move: {5000 / seconds(lambda: peer_games(5000, True)):.0f}/s")
    print(f"games in batches: {50_000 / seconds(lambda: batched_games(50)):.0f}/s")
    endings, middles = after(44, 1500), after(24, 2500)
    ratio = over_command(endings, lambda: engine.solve_many(endings), "solve")
    print(f"solve_many over the command: {ratio:.2f}")
    flags = "analyze", "--depth=6", "--repeatable", "--no-book"
    ratio = over_command(middles, lambda: engine.analyze_many(middles, depth=6), *flags)
    print(f"analyze_many over the command: {ratio:.2f}")
    bare = seconds(lambda: subprocess.check_call([sys.executable, "-c", "pass"]))
    loaded = seconds(lambda: subprocess.check_call([sys.executable, "-c", "import outflank"]))
    print(f"import: {1000 * (loaded - bare):.0f} ms")


if __name__ == "__main__":
    main()
