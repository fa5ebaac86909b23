"""On one thread, a new engine visits the same nodes through every interface. Since WebAssembly has
a SIMD kernel of its own, this also checks that kernel against the native one."""

import json
import random

import pytest

from outflank import Engine, Position

JAVASCRIPT = """
import { Engine } from "outflank";
const { command, ...fields } = JSON.parse(process.argv[1]);
console.log(JSON.stringify(await new Engine({ threads: 1, hash_mb: 64 }).run(command, fields)));
"""


def after_random_moves(plies):
    position, choices = Position(), random.Random(plies)
    for _ in range(plies):
        position = position.play(choices.choice(position.legal_moves()))
    return position


@pytest.mark.parametrize(
    ("name", "plies", "limits", "flags"),
    [
        ("analyze", 20, {"depth": 14, "top": 3, "book": False}, ["--depth=14", "--top=3"]),
        ("solve", 42, {}, []),
    ],
)
def test_every_interface_agrees(name, plies, limits, flags, command, compile_c, npm_project, run):
    position = after_random_moves(plies)
    request = json.dumps({"command": name, "position": {"start": str(position)}, **limits})
    options = [*flags, "--no-book", "--threads=1", "--hash=64", "--json"]
    node = ["node", "--input-type=module", "--eval", JAVASCRIPT]
    python = getattr(Engine(threads=1, hash_mb=64), name)(position, **limits)
    results = [
        json.loads(run(command, name, *options, "--", str(position))),
        json.loads(run(compile_c("examples/run.c"), request))["reply"],
        json.loads(run(*node, request, cwd=npm_project)),
        {**vars(python), "pv": python.lines[0].pv, "score": round(python.score, 2)},
    ]
    fields = ["move", "score", "kind", "depth", "nodes", "pv"]
    first, *others = ({field: result[field] for field in fields} for result in results)
    assert first["nodes"] > 10_000
    assert others == [first] * 3
