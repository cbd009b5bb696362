"""`--shard` and `optest merge`."""

import json
from collections import Counter

import pytest
from harness import optest_run, read_records, result, tool, write_results

SELECTION = ("isnan", "negative", "argmax", "--level=quick")


def ids(records):
    return Counter(tuple(r[key] for key in ("op", "dtype", "case", "mode", "check")) for r in records)


def run_into(folder, name, *words):
    run = optest_run(folder, *words)
    (folder / "results.jsonl").rename(folder / name)
    return run


@pytest.fixture(scope="module")
def shards(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shards")
    for index, workers in enumerate(("0", "2", "0"), 1):
        run = run_into(folder, f"{index}.jsonl", *SELECTION, f"--shard={index}/3", "-n", workers)
        assert run.code == 0, run.text
    return [folder / f"{index}.jsonl" for index in (1, 2, 3)]


def changed(path, folder, change):
    records = read_records(path)
    change(records)
    copy = folder / f"changed-{path.name}"
    copy.write_text("".join(json.dumps(record) + "\n" for record in records))
    return copy


@pytest.mark.xdist_group("shards")
class TestThreeShards:
    def test_they_hold_every_check_once_in_even_shares(self, shards, tmp_path, capsys):
        merged = tool(capsys, "merge", *shards[::-1], "-o", tmp_path / "all.jsonl")
        header, *records, end = read_records(tmp_path / "all.jsonl")
        assert (merged.code, end["kind"], "shard" in header) == (0, "end", False)
        assert ids(records) == ids(optest_run(tmp_path, *SELECTION).results)
        assert [len({key[:2] for key in ids(read_records(path)[1:-1])}) for path in shards] == [2, 2, 2]

    @pytest.mark.parametrize(
        ("change", "cause"),
        [
            (lambda records: records.pop(), "changed-2.jsonl was cut short"),
            (lambda records: records[0].update(seed=7), "changed-2.jsonl has a different seed: 7"),
            (lambda records: records[0].update(level="deep"), "different level"),
            (lambda records: records[0]["shard"].update(count=4), "different number of shards: 4"),
            (lambda records: records[0]["shard"].update(index=1), "shard 1/3 is given twice"),
            (lambda records: records[0]["backends"][0].update(version="1"), "different numpy version"),
        ],
    )
    def test_a_shard_that_does_not_belong_is_named(self, shards, tmp_path, capsys, change, cause):
        files = [shards[0], changed(shards[1], tmp_path, change), shards[2]]
        merged = tool(capsys, "merge", *files, "-o", tmp_path / "all.jsonl")
        assert cause in merged.text
        assert (merged.code, list(tmp_path.glob("*all*"))) == (4, [])

    def test_a_missing_shard_is_named(self, shards, tmp_path, capsys):
        merged = tool(capsys, "merge", shards[0], shards[2], "-o", tmp_path / "all.jsonl")
        assert (merged.code, "shard 2/3 is missing" in merged.text) == (4, True)

    def test_a_shard_of_another_selection_is_named(self, shards, tmp_path, capsys):
        run_into(tmp_path, "other.jsonl", *SELECTION, "--deselect=*/*/*/*/grad", "--shard=3/3")
        merged = tool(capsys, "merge", *shards[:2], tmp_path / "other.jsonl", "-o", tmp_path / "all.jsonl")
        assert (merged.code, "other.jsonl has a different selection" in merged.text) == (4, True)


@pytest.mark.parametrize(("kernel", "codes", "verdict"), [("isnan", [1, 0], 1), ("isinf", [0, 0], 5)])
def test_the_merge_gives_the_verdict_and_an_empty_shard_none(write, tmp_path, capsys, kernel, codes, verdict):
    write(
        "mine.py",
        f"import optest\nbackend = optest.Backend('mine')\nbackend.op('{kernel}')(lambda x: x > 0)\n",
    )
    words = ("--backend=mine.py", "isnan/float32/ordinary")
    assert [run_into(tmp_path, f"{i}.jsonl", *words, f"--shard={i}/2").code for i in (1, 2)] == codes
    merged = tool(capsys, "merge", tmp_path / "1.jsonl", tmp_path / "2.jsonl", "-o", tmp_path / "all.jsonl")
    assert merged.code == verdict
    assert ("isnan/float32/ordinary/eager/output on mine: wrong" in merged.text) == (verdict == 1)


def test_separate_runs_join_unless_they_overlap(tmp_path, capsys):
    first, second, again = (
        write_results(tmp_path / f"{name}.jsonl", [result(f"{op}/float32/ordinary/eager/output")])
        for name, op in (("first", "exp"), ("second", "log"), ("again", "exp"))
    )
    assert tool(capsys, "merge", first, second, "-o", tmp_path / "all.jsonl").code == 0
    before = (tmp_path / "all.jsonl").read_bytes()
    refused = tool(capsys, "merge", first, again, "-o", tmp_path / "all.jsonl")
    assert (refused.code, "both hold exp/float32/ordinary" in refused.text) == (4, True)
    assert (tmp_path / "all.jsonl").read_bytes() == before


@pytest.mark.parametrize("shard", ["0/2", "3/2", "2"])
def test_a_shard_outside_its_run_is_refused(tmp_path, shard):
    run = optest_run(tmp_path, "exp", f"--shard={shard}")
    assert (run.code, "I from 1 to N" in run.text) == (4, True)
