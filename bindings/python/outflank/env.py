"""Gymnasium environments in which an agent plays Outflank. They need the extra `env`.

An observation is `batch.planes` of the agent's board, as int8. An action is a square from 0 to 63,
or 64 to pass, and `info["action_mask"]` has the legal ones. The reward comes at the end of the
game: 1 for a win, 0 for a draw, and -1 for a loss or an illegal move.
"""

from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import Engine, batch

__all__ = ["OthelloEnv", "OthelloVectorEnv"]

Side = Literal["black", "white", "random"]
Planes = NDArray[np.int8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]


class OthelloVectorEnv(VectorEnv[Planes, Any, Any]):
    """`num_envs` games at once, in which the agent has this `side`.

    The opponent plays at `level`, or at random if that is None. A game that has ended starts again
    at the next step, which ignores its action.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        level: int | None = 1,
        side: Side = "random",
        engine: Engine | None = None,
    ) -> None:
        if side not in ("black", "white", "random"):
            raise ValueError(f"side must be 'black', 'white' or 'random', not {side!r}")
        if num_envs < 1:
            raise ValueError(f"num_envs must be at least 1, not {num_envs}")
        self.num_envs, self.level, self.side = num_envs, level, side
        self.single_observation_space = spaces.MultiBinary((8, 8, 2))
        self.single_action_space = spaces.Discrete(batch.PASS + 1)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._engine = engine or Engine()
        self._boards = batch.start(num_envs)
        self._ended = np.ones(num_envs, dtype=bool)
        # The engine refuses a wrong level now, and not in the middle of a game.
        self._reply(batch.start(0))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        """Start every game again."""
        super().reset(seed=seed)
        self._boards = self._new_games(self.num_envs)
        self._ended = np.zeros(self.num_envs, dtype=bool)
        return self._observe()

    def step(self, actions: ArrayLike) -> tuple[Planes, NDArray[np.float32], Flags, Flags, Info]:
        """Play the agent's move in each game, and then the opponent's."""
        squares, boards = self._checked(actions), self._boards.copy()
        is_legal = batch.legal_mask(boards)[np.arange(self.num_envs), squares]
        plays, forfeits = is_legal & ~self._ended, ~is_legal & ~self._ended
        boards[plays] = self._reply(batch.play(boards[plays], squares[plays]))
        boards[self._ended] = self._new_games(int(self._ended.sum()))
        self._boards, self._ended = boards, batch.is_over(boards) | forfeits
        rewards = np.where(forfeits, -1, np.sign(batch.final_scores(boards)) * self._ended)
        planes, info = self._observe()
        return planes, rewards.astype(np.float32), self._ended.copy(), np.zeros_like(plays), info

    def _checked(self, actions: ArrayLike) -> NDArray[Any]:
        squares = np.asarray(actions)
        if squares.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {squares.dtype}")
        if squares.shape != (self.num_envs,):
            raise ValueError(f"actions must have the shape ({self.num_envs},), not {squares.shape}")
        for row in np.flatnonzero((squares < 0) | (squares > batch.PASS)):
            raise ValueError(f"row {row}: {squares[row]} is not an action from 0 to 64")
        return squares

    def _new_games(self, count: int) -> NDArray[np.uint64]:
        boards = batch.start(count)
        is_white = self.np_random.random(count) < {"black": 0, "random": 0.5, "white": 1}[self.side]
        if is_white.any():
            boards[is_white] = self._reply(boards[is_white])
        return boards

    def _reply(self, boards: NDArray[np.uint64]) -> NDArray[np.uint64]:
        """The agent's boards after the opponent's turn."""
        seed = int(self.np_random.integers(1 << 63))
        if self.level is None:
            moves = batch.random_moves(boards, seed=seed)
        else:
            moves = self._engine.choose_many(boards, level=self.level, seed=seed, book=True)
        after = batch.play(boards, moves)
        # Where the agent's own move ended the game, the board is still the opponent's.
        is_over = moves == batch.NO_MOVE
        after[is_over] = after[is_over, ::-1]
        return after

    def _observe(self) -> tuple[Planes, Info]:
        mask = batch.legal_mask(self._boards).view(np.int8)
        return batch.planes(self._boards).view(np.int8), {"action_mask": mask}


class OthelloEnv(gymnasium.Env[Planes, Any]):
    """One game, with the arguments of `OthelloVectorEnv`."""

    def __init__(
        self, *, level: int | None = 1, side: Side = "random", engine: Engine | None = None
    ) -> None:
        self._games = OthelloVectorEnv(level=level, side=side, engine=engine or Engine(threads=1))
        self.observation_space = self._games.single_observation_space
        self.action_space = self._games.single_action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        """Start a game."""
        super().reset(seed=seed)
        self._games.np_random = self.np_random
        planes, info = self._games.reset()
        return planes[0], {"action_mask": info["action_mask"][0]}

    def step(self, action: Any) -> tuple[Planes, float, bool, bool, Info]:
        """Play the agent's move, and then the opponent's."""
        planes, rewards, ended, _, info = self._games.step([action])
        mask = info["action_mask"][0]
        return planes[0], float(rewards[0]), bool(ended[0]), False, {"action_mask": mask}


gymnasium.register(
    "Outflank-v0",
    entry_point="outflank.env:OthelloEnv",
    vector_entry_point="outflank.env:OthelloVectorEnv",
)
