import gzip
import pickle

import numpy as np
import pytest

import outflank
from outflank import Game, Position, batch

WIPE_OUT = "e6f4e3f6g5d6e7f5c5"
ANNOTATED = "(;GM[2]FF[4]SZ[8]PB[Ada]PW[Bo]EV[Club];B[f5]C[Usual](;W[d6])(;W[f6]))"


@pytest.mark.parametrize("extension", ["ggf", "sgf", "pgn"])
def test_written_games_are_read_back(tmp_path, extension):
    path = tmp_path / f"games.{extension}"
    outflank.write(path, [Game(WIPE_OUT, black="Łukasz", white="高梨"), Game("Tiger")])
    first, second = outflank.read(path)
    assert (str(first), first.black, first.white, first.result) == (WIPE_OUT, "Łukasz", "高梨", 64)
    assert (second.opening, second.result, second.position) == ("Tiger", None, Position("Tiger"))


def test_a_game_keeps_its_annotations_through_a_pickle():
    game = Game(ANNOTATED)
    copy = pickle.loads(pickle.dumps(game))
    assert (copy.moves, copy.tags["Event"], copy.black) == (["f5", "d6"], "Club", "Ada")
    assert "Usual" in copy.to_text("pgn") and "f6" in copy.to_text("pgn").lower()
    for format in "transcript", "ggf", "sgf", "pgn", "obf":
        assert copy.to_text(format) == game.to_text(format)


def test_an_annotated_game_keeps_the_tags_and_names_that_sgf_lacks():
    text = '[Date "2026.??.??"]\n[Time "12:30"]\n\n1. f5 { Usual } d6 *'
    game = Game(text, black="Ada")
    copy = pickle.loads(pickle.dumps(game))
    assert {copy} == {game} != {Game(text)}
    assert all(part in copy.to_text("pgn") for part in ("Ada", "12:30", "Usual"))


def test_writing_over_a_file_keeps_the_old_one(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("f5f6\n")
    with pytest.warns(UserWarning, match="kept"):
        outflank.write(path, [Game("f5d6")])
    assert (path.read_text(), (tmp_path / "games.txt.old").read_text()) == ("f5d6\n", "f5f6\n")
    with pytest.raises(ValueError, match="extension"):
        outflank.write(tmp_path / "games.doc", [])


def test_a_bad_game_is_an_error_with_its_line_unless_it_is_skipped(tmp_path):
    path = tmp_path / "games.txt.gz"
    path.write_bytes(gzip.compress(b"f5d6\nf5a1\nf5f6\n"))
    with pytest.raises(ValueError, match="games.txt.gz: line 2"):
        list(outflank.read(path))
    with pytest.warns(UserWarning, match="line 2"):
        assert [str(game) for game in outflank.read(path, skip_bad=True)] == ["f5d6", "f5f6"]
    with pytest.raises(FileNotFoundError, match="missing.pgn"):
        outflank.read(tmp_path / "missing.pgn")


def test_a_board_takes_the_side_that_is_given(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(str(Position("f5"))[:64])
    assert [game.position for game in outflank.read(path, side="white")] == [Position("f5")]


def test_games_become_arrays_with_the_result_for_each_mover():
    game = Game(WIPE_OUT)
    base = batch.from_games([game, Game("f5d6")])
    assert base.games.tolist() == [0] * 9 + [1] * 2
    assert base.results[:9].tolist() == [64, -64] * 4 + [64] and np.isnan(base.results[9:]).all()
    after = batch.play(base.boards[:9], base.moves[:9])
    assert (after == batch.from_positions(game.positions[1:])).all()
    assert batch.from_games([]).boards.shape == (0, 2)
