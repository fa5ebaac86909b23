import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from outflank.env import OthelloEnv, OthelloVectorEnv


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("level", [None, 2])
def test_the_environment_passes_gymnasiums_checks(level):
    check_env(gymnasium.make("Outflank-v0", level=level).unwrapped)


def rewards_of_random_play(level):
    games, random = OthelloVectorEnv(40, level=level), np.random.default_rng(1)
    planes, info = games.reset(seed=1)
    found, ended = [], np.zeros(40, dtype=bool)
    for _ in range(40):
        actions, restarted = (random.random((40, 65)) + info["action_mask"]).argmax(axis=1), ended
        planes, rewards, ended, _, info = games.step(actions)
        assert planes in games.observation_space
        discs = planes.sum(axis=(1, 2))
        assert (rewards == np.sign(discs[:, 0] - discs[:, 1]) * ended).all()
        assert (info["action_mask"].any(axis=1) != ended).all()
        assert (discs[restarted].sum(axis=1) <= 5).all()
        found += rewards[ended].tolist()
    return found


def test_a_level_beats_the_random_play_that_draws_with_itself():
    even = rewards_of_random_play(None)
    assert even == rewards_of_random_play(None)
    assert len(even) >= 40 and abs(np.mean(even)) < 0.5
    assert np.mean(rewards_of_random_play(4)) < -0.8


def test_the_agent_that_ends_the_game_with_a_wipe_out_wins():
    game = OthelloEnv(side="black")
    game.reset(seed=0)
    game._games._boards[0] = 1, 2
    assert game.step(2)[1:3] == (1, True)


def test_an_illegal_move_loses_and_a_wrong_argument_is_refused():
    game = OthelloEnv(side="white")
    assert game.reset(seed=0)[0].sum(axis=(0, 1)).tolist() == [1, 4]
    with pytest.raises(ValueError, match="row 0: 65"):
        game.step(65)
    assert game.step(0)[1:3] == (-1, True)
    with pytest.raises(ValueError, match="level"):
        OthelloEnv(level=99)
