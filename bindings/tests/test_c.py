import json


def test_the_example_replies_and_refuses(compile_c, run):
    commands = ['{"command":"describe","position":{"moves":["f5"]}}', '{"command":"été"}']
    lines = run(compile_c("examples/run.c", is_static=True), *commands).splitlines()
    described, unknown = map(json.loads, lines)
    assert [legal["move"] for legal in described["reply"]["moves"]] == ["f4", "d6", "f6"]
    assert unknown == {"refused": 'there is no command "été"'}


def test_the_manual_shows_the_example(root):
    example = (root / "bindings/c/examples/run.c").read_text()
    assert example[example.index("#include") :] in (root / "docs/c.md").read_text()


def test_a_stop_ends_a_solve_and_mistakes_are_survived(compile_c, run):
    assert run(compile_c("tests/misuse.c")) == ""
