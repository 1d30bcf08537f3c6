"""The acceptance cases, through the command line."""

import json
from pathlib import Path

import pytest

from controller.cli import main
from controller.rules.tiles import shape_of

CASES = Path(__file__).parent / "cases"
RECORDS = [
    pytest.param(json.loads(line), id=f"{path.parent.name}-{number}")
    for path in sorted(CASES.glob("*/records.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
]


def answers(capsys, verb, path):
    main([verb, "--json", str(path)])
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def turns_of(rows):
    cells = {(-y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}
    turns = set()
    for _ in range(4):
        cells = shape_of((-column, row) for row, column in cells)
        turns.add(cells)
    return turns


def is_red(colour):
    return colour[0] > 4 * max(colour[1:])


@pytest.mark.parametrize("case", RECORDS)
def test_record(case, tmp_path, capsys):
    path = tmp_path / "case.wtb"
    path.write_bytes(case["record"].encode(case.get("encoding", "utf-8")))
    [got] = answers(capsys, case["command"], path)
    expected = case["expect"]
    if "placements" in expected:
        got["placements"].sort()
        expected["placements"].sort()
    assert {key: got.get(key) for key in expected} == expected


@pytest.mark.parametrize("path", sorted(CASES.glob("*/*.trace")), ids=lambda path: path.stem)
def test_trace(path, capsys):
    lines = path.read_text(encoding="utf-8").splitlines()
    looks = [json.loads(line[2:]) for line in lines if line.startswith("#>")]
    for expected, got in zip(looks, answers(capsys, "simulate", path), strict=True):
        for side, picture in expected.pop("shows", {}).items():
            assert turns_of(got["displays"][side]) == turns_of(picture.split("/"))
        got["red_rows"] = [
            row
            for row in range(1, 45)
            if all(is_red(got["lights"].get(f"{c}{row}", (0, 0, 0))) for c in "abcdefghij")
        ]
        assert {key: got[key] for key in expected} == expected
