import json
import struct
import sys
import zipfile
import zlib

import pytest

from desktop_app.files.reading import read_sources

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

HEADER = {"status": "success", "eval": {"model": "acme/small", "task": "evals/sums"}}


def sample(case, value, **fields):
    scores = None if value is None else {"match": {"value": value}}
    return {
        "id": case,
        "epoch": 1,
        "input": "1 + 1?",
        "output": {"completion": "2"},
        "scores": scores,
        **fields,
    }


@pytest.fixture
def log(saved):
    return lambda *samples: saved("log.json", {**HEADER, "samples": list(samples)})


def test_grades_become_numbers_and_p_is_half_credit(log, table):
    grades = ["C", "P", "I", "N", True, "No", "0.25", 3, float("nan"), [1, 0], "maybe"]

    found = table(log(*(sample(case, grade) for case, grade in enumerate(grades))))

    assert found["match"] == [1, 0.5, 0, 0, 1, 0, 0.25, 3, "", "", "maybe"]


def test_the_log_names_the_system_and_the_task(log):
    (source,) = read_sources([log(sample(1, "C"))])

    assert (source.system, source.sheets[0].name) == ("acme/small", "sums")


def test_a_dictionary_is_a_measure_for_each_key(log, table):
    found = table(log(sample(1, {"tone": "C", "facts": None}), sample(2, {"tone": 0, "facts": 1})))

    assert (found["match.tone"], found["match.facts"]) == ([1, 0], ["", 1])


def test_an_error_is_the_system_s_but_an_interruption_is_not(log, table):
    erred, interrupted = {"message": "RuntimeError()"}, {"message": "CancelledError('scope')"}
    samples = [sample(1, None, error=erred), sample(2, "C", error=erred), sample(3, None, error=interrupted)]

    found = table(log(*samples, sample(4, "C", error_retries=[erred])))

    assert found["match"] == ["ERROR", "ERROR", "", 1]


def test_an_older_log_keeps_the_answer_in_parts_and_attachments(log, table):
    content = [{"type": "reasoning", "reasoning": "Hm"}, {"type": "text", "text": "attachment://k"}]
    output = {"choices": [{"message": {"content": content}}]}

    assert table(log(sample(1, "C", output=output, attachments={"k": "Two"})))["Output"] == ["Two"]


def test_a_log_without_scores_is_refused(log, refusal):
    assert "no scores" in refusal(log(sample(1, None)))


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_an_unfinished_archive_is_read_in_order_and_the_last_of_a_name_wins(tmp_path, table):
    with zipfile.ZipFile(path := tmp_path / "a.eval", "w") as archive:
        archive.writestr("_journal/start.json", json.dumps({"eval": HEADER["eval"]}))
        for case, grade in ((10, "I"), (9, "I"), (10, "C")):
            archive.writestr(f"samples/{case}_epoch_1.json", json.dumps(sample(case, grade)))

    assert (table(path)["id"], table(path)["match"]) == ([9, 10], [0, 1])
    assert "did not finish" in read_sources([path])[0].reading[1].text


def test_a_member_may_span_several_zstd_frames(tmp_path, table):
    text = json.dumps(sample(1, "C")).encode()
    with zipfile.ZipFile(path := tmp_path / "a.eval", "w") as archive:
        archive.writestr("header.json", json.dumps(HEADER))
        archive.writestr("samples/1_epoch_1.json", zstd.compress(text[:20]) + zstd.compress(text[20:]))
    data = bytearray(path.read_bytes())
    entry = data.rindex(b"PK\x01\x02")
    for layout, offset, value in (("<H", 10, 93), ("<I", 16, zlib.crc32(text)), ("<I", 24, len(text))):
        struct.pack_into(layout, data, entry + offset, value)
    path.write_bytes(data)

    assert table(path)["match"] == [1]
