import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from outflank import Engine, Position, batch


@pytest.mark.parametrize(
    "endless",
    [lambda engine: engine.solve(Position()), lambda engine: engine.solve_many(batch.start(3))],
)
def test_another_thread_runs_during_a_search_and_its_ctrl_c_ends_it(engine, endless):
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        endless(engine)
    assert engine.analyze(Position(), depth=2, book=False).depth == 2


def test_progress_ends_at_the_total_and_its_exception_stops_the_batch(engine, after):
    for call in engine.evaluate, engine.solve_many:
        reports = []
        call(after(52, 30), progress=lambda *report, to=reports: to.append(report))
        assert reports == sorted(reports) and reports[-1] == (30, 30)
    with pytest.raises(ZeroDivisionError):
        engine.solve_many(batch.start(1), progress=lambda done, total: total / done)


def test_threads_share_an_engine(engine, after):
    boards = after(48, 12)
    with ThreadPoolExecutor(3) as pool:
        found = pool.map(engine.solve, map(Position.from_board, boards))
        assert [it.score for it in found] == engine.solve_many(boards).scores.tolist()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_an_engine_with_threads_works_and_is_dropped_after_a_fork(after):
    boards = after(44, 2)
    position, engines = Position.from_board(boards[0]), [Engine(threads=2), Engine(threads=2)]
    score = engines[0].solve(position).score

    def child():
        assert engines[0].solve(position).score == engines[0].solve_many(boards).scores[0] == score
        engines.clear()

    process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
    process.start()
    process.join(60)
    assert process.exitcode == 0
    assert engines[0].solve(position).score == score


def test_importing_the_package_leaves_numpy_for_later():
    program = (
        "import sys, outflank; outflank.Position().play('f5'); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
