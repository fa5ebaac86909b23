import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pyspiel
import pytest

from outflank import Position, batch

MUST_PASS = "XO" + "-" * 62 + " O"


def test_text_of_each_kind_gives_the_same_position():
    played = Position().play("f5").play("D6").play(18).play(np.int8(19)).play("c4")
    forms = ["f5d6c3d3c4", "1. F5 d6 2. c3 d3 3. c4", "Tiger", str(played)]
    assert {Position(text) for text in forms} == {played}
    assert Position.from_board(played.board, "white") == played
    assert pickle.loads(pickle.dumps(played)) == eval(repr(played)) == played
    assert Position("start") == Position() != played


def test_a_pass_is_a_move_and_a_finished_game_has_none():
    position = Position(MUST_PASS)
    assert position.legal_moves() == ["pass"]
    end = position.play("pass").play("c1")
    assert (end.legal_moves(), end.is_over(), end.final_score()) == ([], True, -64)


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: Position("f5a1"), ValueError, "a1"),
        (lambda: Position("f5 hello"), ValueError, "hello"),
        (lambda: Position("-" * 63 + " X"), ValueError, "64"),
        (lambda: Position(5), TypeError, "str"),
        (lambda: Position().play("a1"), ValueError, "d3 c4 f5 e6"),
        (lambda: Position().play("pass"), ValueError, "pass"),
        (lambda: Position().play(65), ValueError, "65"),
        (lambda: Position().play(1.5), TypeError, "1.5"),
        (lambda: Position.from_board((1, 1)), ValueError, "overlap"),
        (lambda: Position.from_board((1, 2), "red"), ValueError, "red"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_the_drawing_has_each_disc_and_legal_move():
    drawing = ElementTree.fromstring(Position("f5")._repr_svg_())
    circles = drawing.findall("{*}circle")
    assert sorted(circle.get("r") for circle in circles) == ["1"] * 3 + ["4.2"] * 5
    assert {"cx": "55", "cy": "45", "r": "4.2", "fill": "#111"} in [it.attrib for it in circles]


def test_the_rules_are_those_of_openspiel_in_10000_random_games():
    rules, choose = pyspiel.load_game("othello"), random.Random(1).choice
    boards, legal, played, ends, margins = [], [], [], [], []
    for _ in range(10_000):
        state, position = rules.new_initial_state(), Position()
        while actions := state.legal_actions():
            action = choose(actions)
            boards.append(position.board)
            legal.append(sum(1 << square for square in actions if square < 64))
            played.append(action)
            state.apply_action(action)
            position = position.play(action)
        assert position.is_over()
        # OpenSpiel's planes are the empty squares, the observer's discs and the opponent's.
        ends.append((position.board, state.observation_tensor(int(position.side == "white"))))
        margins.append(state.returns()[position.side == "white"])
    assert batch.legal_moves(np.array(boards, dtype=np.uint64)).tolist() == legal
    assert batch.PASS in played
    last = np.array([board for board, _ in ends], dtype=np.uint64)
    theirs = np.array([planes for _, planes in ends]).reshape(-1, 3, 8, 8)
    assert (batch.planes(last) == np.moveaxis(theirs[:, 1:], 1, 3)).all()
    assert np.sign(batch.final_scores(last)).tolist() == margins
