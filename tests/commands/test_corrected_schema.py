"""With no run, a schema corrects how cells are read."""

import json

import grounding


def test_check_with_no_run_reads_by_the_schema(tmp_path, cli):
    lines = [{"text": f"The parcel weight is {n} kg.", "weight": 1200} for n in (1.2, 1.9)]
    schema = {"record": {"weight": {"unit": "g"}}}
    found = grounding.Grounder("open").check(grounding.read_corpus(lines, schema=schema))
    assert [len(one["errors"]) for one in found] == [0, 1]
    (tmp_path / "a.jsonl").write_text(json.dumps(lines[0]))
    for name, wanted in ("weight", 0), ("wieght", 1):
        (tmp_path / "s.yaml").write_text(f"record: {{{name}: {{unit: g}}}}")
        paths = f"data.path={tmp_path}/a.jsonl", f"data.schema={tmp_path}/s.yaml"
        status, _, said = cli("check", *paths, "fail_on_errors=true")
        assert status == wanted and ("no column 'wieght'" in said) == bool(wanted)
