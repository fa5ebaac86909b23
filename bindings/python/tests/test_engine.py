import json
import pickle
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from outflank import Engine, Game, Position, __version__, batch

COMMAND = Path(sysconfig.get_path("scripts"), "outflank")


def command(*arguments, text=""):
    done = subprocess.run([COMMAND, *arguments], input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def minimax(position):
    scores = [-minimax(position.play(move)) for move in position.legal_moves()]
    return max(scores, default=position.final_score())


def test_solving_agrees_with_minimax(engine, after):
    boards = after(54, 40)
    positions = [Position.from_board(board) for board in boards]
    truth = [minimax(position) for position in positions]
    solved = engine.solve_many(boards)
    assert solved.scores.tolist() == [engine.solve(it).score for it in positions] == truth
    assert solved.exact.all()
    for position, move, score in zip(positions, solved.moves, truth, strict=True):
        assert position.is_over() or -minimax(position.play(move)) == score
    signs = engine.solve_many(boards, wld=True).scores.clip(-1, 1)
    assert (signs == solved.scores.clip(-1, 1)).all()


def test_a_finished_game_has_a_score_and_no_move(engine):
    end = Position("XXX" + "-" * 61 + " O")
    found, boards = engine.analyze(end), batch.from_positions([end])
    assert (found.move, found.score, found.lines) == (None, -64, [])
    assert engine.analyze_many(boards).moves.tolist() == [batch.NO_MOVE]
    assert engine.evaluate(boards).tolist() == [-64]
    with pytest.raises(ValueError, match="over"):
        engine.choose(end, level=1)


def test_batches_give_what_the_command_gives_in_any_order(engine, after):
    boards = after(24, 20)
    text = "".join(f"{Position.from_board(board)}\n" for board in boards)
    lines = command("analyze", "-", "--json", "--repeatable", "--depth=5", "--no-book", text=text)
    expected = [json.loads(line)["score"] for line in lines.splitlines()]
    found = engine.analyze_many(boards, depth=5)
    assert found.scores.tolist() == pytest.approx(expected, abs=0.006)
    backwards = Engine(threads=1).analyze_many(boards[::-1], depth=5)
    assert (backwards.scores[::-1] == found.scores).all()
    assert (backwards.moves[::-1] == found.moves).all()


def test_the_evaluation_is_near_the_solved_score(engine, after):
    boards = after(50, 100)
    scores = engine.solve_many(boards).scores
    assert abs(engine.evaluate(boards) - scores).mean() < abs(scores).mean() / 2


def test_the_book_answers_unless_it_is_turned_off(engine):
    position = Position("f5d6")
    found = engine.analyze(position, depth=4)
    assert (found.kind, found.move) == ("book", engine.book_moves(position)[0].move)
    found = engine.analyze(position, depth=4, top=3, book=False)
    assert (found.kind, found.depth, len(found.lines)) == ("midgame", 4, 3)
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_book_file_is_used_and_survives_pickling(tmp_path, engine):
    path = tmp_path / "small.book"
    with pytest.raises(FileNotFoundError, match="small.book"):
        Engine(book=path)
    command("book", "build", "start", "--out", path, "--depth=2", "--positions=3", "--threads=1")
    own = pickle.loads(pickle.dumps(Engine(book=path)))
    assert own.book_moves(Position())
    assert engine.book_moves(Position("Tiger")) and not own.book_moves(Position("Tiger"))


def test_a_seed_repeats_the_choices_of_a_level(engine, after):
    boards = after(6, 1).repeat(30, axis=0)
    moves = engine.choose_many(boards, level=1, seed=4)
    assert (moves == engine.choose_many(boards, level=1, seed=4)).all()
    assert len(set(moves)) > 1
    position = Position.from_board(boards[0])
    assert len({engine.choose(position, level=1, seed=4) for _ in range(5)}) == 1


def test_a_review_is_the_one_that_the_command_prints():
    printed = command("review", "f5f6e6f4g7", "--depth=4", "--threads=1", "--json")
    review = Engine(threads=1).review(Game("f5f6e6f4g7"), depth=4)
    assert review == json.loads(printed)
    assert review["moves"][4]["grade"] in ("mistake", "blunder")


@pytest.mark.parametrize(
    "limit", [{"depth": 0}, {"depth": 65}, {"nodes": -1}, {"top": 0}, {"seconds": float("nan")}]
)
def test_a_limit_out_of_range_is_named(engine, limit):
    with pytest.raises(ValueError, match=next(iter(limit))):
        engine.analyze(Position(), **limit)


@pytest.mark.parametrize("options", [{"threads": 0}, {"threads": 999}, {"hash_mb": -1}])
def test_impossible_resources_are_refused(options):
    with pytest.raises(ValueError):
        Engine(**options)


def test_the_command_has_its_version_and_exit_codes():
    assert command("--version") == f"outflank {__version__}\n"
    for arguments, code in (["solve", "f5a1"], 1), (["--no-such-flag"], 2):
        done = subprocess.run([sys.executable, "-m", "outflank", *arguments], capture_output=True)
        assert done.returncode == code


def test_the_command_stops_at_ctrl_c():
    arguments = [COMMAND, "solve", "-", "--each-line", "--json", "--threads=1"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"XO" + b"-" * 62 + b" X\nf5d6\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["score"] == 64
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
