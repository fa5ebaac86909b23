import numpy as np
import pytest

from outflank import Position, batch

NAMES = [column + row for row in "12345678" for column in "abcdefgh"] + ["pass"]


def test_whole_games_agree_with_single_positions():
    boards, positions, seen = batch.start(50), [Position()] * 50, set()
    while not batch.is_over(boards).all():
        for mask, position in zip(batch.legal_mask(boards), positions, strict=True):
            assert [NAMES[move] for move in np.flatnonzero(mask)] == position.legal_moves()
        moves = batch.random_moves(boards, seed=int(boards.sum()))
        seen.update(moves.tolist())
        boards = batch.play(boards, moves)
        pairs = zip(positions, moves, strict=True)
        positions = [it if move == batch.NO_MOVE else it.play(move) for it, move in pairs]
        assert (boards == batch.from_positions(positions)).all()
    assert {batch.PASS, batch.NO_MOVE} <= seen
    assert batch.final_scores(boards).tolist() == [it.final_score() for it in positions]


def test_the_layout_in_memory_does_not_matter(after):
    boards = after(20, 30)
    expected = batch.legal_moves(boards)
    unaligned = np.frombuffer(b"\0" + boards.tobytes(), np.uint64, offset=1).reshape(-1, 2)
    assert (batch.legal_moves(np.asfortranarray(boards)) == expected).all()
    assert (batch.legal_moves(boards[::-3]) == expected[::-3]).all()
    assert (batch.legal_moves(unaligned) == expected).all()
    assert (batch.legal_moves(np.broadcast_to(boards[0], (4, 2))) == expected[0]).all()


def test_a_batch_large_enough_for_threads_keeps_its_order(after):
    boards = after(20, 999)
    many = np.tile(boards, (50, 1))
    assert (batch.legal_moves(many) == np.tile(batch.legal_moves(boards), 50)).all()


def test_an_empty_batch_gives_empty_results(engine):
    boards = batch.start(0)
    assert batch.play(boards, []).shape == (0, 2)
    assert batch.planes(boards).shape == (0, 8, 8, 2)
    assert engine.evaluate(boards).shape == engine.solve_many(boards).scores.shape == (0,)


def test_the_first_bad_row_is_named(engine):
    boards = batch.start(70_000)
    boards[[32_767, 32_768, 69_999]] = 1
    for call in batch.legal_moves, batch.planes, engine.evaluate, engine.solve_many:
        with pytest.raises(ValueError, match="row 32767: the discs overlap on .a1"):
            call(boards)


@pytest.mark.parametrize(
    "boards, squares, error, words",
    [
        (batch.start(2), [37, 0], ValueError, "row 1: a1"),
        (batch.start(2), [37, 64], ValueError, "row 1: pass"),
        (batch.start(2), [-1, 37], ValueError, "row 0: -1"),
        (batch.start(2), [37, 293], ValueError, "row 1: 293"),
        (batch.start(2), [37], ValueError, r"shape \(2,\)"),
        (batch.start(2), [37.0, 37.0], TypeError, "float64"),
        (batch.start(2).astype(np.int64), [37, 37], TypeError, "not int64"),
        (batch.start(2).astype(">u8"), [37, 37], TypeError, "not >u8"),
        (batch.start(2).tolist(), [37, 37], TypeError, "not list"),
        (batch.start(2)[0], [37], ValueError, r"not \(2,\)"),
    ],
)
def test_bad_arrays_are_refused_with_their_cause(boards, squares, error, words):
    with pytest.raises(error, match=words):
        batch.play(boards, squares)
