"""Files as people save them, and files that are no record at all."""

import gzip
import io
import json
import re
import tracemalloc
import zipfile

import pytest

from quizzes.records import read_pasted, read_record
from quizzes.records.errors import MOST_BYTES
from quizzes.records.wins import Collector
from quizzes.tests.shared import DATA, needs_shared

from .builders import SAMPLES, Deal, json_game, refusal, totals, xml_game

TOO_LARGE = ("too-large", {"megabytes": 5})


@pytest.fixture(params=["game.xml", "game.json"])
def clean(request):
    return (SAMPLES / request.param).read_bytes()


def zipped(name):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(name, "text")
    return buffer.getvalue()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_encodings_marks_and_line_ends_change_nothing(clean, encoding, newline):
    saved = ("\ufeff" + clean.decode().replace("\n", newline)).encode(encoding)
    assert read_record(saved) == read_record(clean)


@pytest.mark.parametrize("encoding", ["cp932", "gb18030", "euc-jp"])
def test_legacy_encodings_change_no_hand(clean, encoding):
    assert read_record(clean.decode().encode(encoding)).fingerprint == read_record(clean).fingerprint


def test_packing_and_padding_change_nothing(clean):
    packed = gzip.compress(clean)
    for saved in (packed, gzip.compress(packed), b"\n \n" + clean + b"\0\0", clean.ljust(MOST_BYTES)):
        assert read_record(saved) == read_record(clean)


def test_pasted_text_reads_as_its_file_does(clean):
    assert read_pasted(clean.decode().replace("  ", "\xa0\xa0").replace("Second", "\ud800")) == read_record(clean)


def test_a_code_fence_from_a_chat_changes_nothing(clean):
    assert read_pasted(f"```json\n{clean.decode()}```\n") == read_record(clean)


def test_a_file_cut_anywhere_is_cut_off(clean):
    for whole in (clean.strip(), gzip.compress(clean)):
        assert {refusal(whole[:end])[0] for end in range(2, len(whole))} == {"cut-off"}


def test_a_damaged_or_endlessly_packed_gzip_is_refused(clean):
    packed = gzip.compress(clean)
    assert refusal(packed[:-8] + bytes(8)) == refusal(packed[:10] + b"\xff" * 50) == ("bad-gzip", {})
    assert refusal(gzip.compress(gzip.compress(gzip.compress(packed)))) == ("bad-gzip", {})


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (gzip.compress(b""), "empty"),
        (zipped("game.xml"), "archive"),
        (zipped("[Content_Types].xml"), "document"),
        (b"%PDF-1.7", "document"),
        (b"{\\rtf1 text}", "document"),
        (b"\x89PNG\r\n\x1a\n", "image"),
        (b"\xff\xd8\xff\xe0", "image"),
        (b"<!DOCTYPE html><title>Not found</title>", "web-page"),
        (b'<?xml version="1.0"?><HTML><a href="#json=">', "web-page"),
        (b"<svg><g/></svg>", "other-xml"),
        (b'{"type": "start_game"}\n{"type": "end_game"}', "other-json"),
        (re.sub(rb'hai="[^"]*"', b'hai="1m,2m,3m"', xml_game(Deal())), "other-xml"),
        (b"[1, 2]", "other-json"),
        (b"name,score\nA,1", "not-a-record"),
        (bytes(range(256)), "not-a-record"),
        (b"<mjloggm>" + b"<a>" * 100_000, "cut-off"),
        (b'<mjloggm ver="2.3"/>', "no-wins"),
        (b"<mjloggm></mjloggm>", "no-wins"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_something_else_is_refused_as_what_it_is(data, code):
    assert refusal(data) == (code, {})


def test_the_size_limit_counts_bytes_once_unpacked(clean):
    over = clean.ljust(MOST_BYTES + 1)
    assert refusal(over) == refusal(gzip.compress(over)) == TOO_LARGE
    assert refusal("東" * (MOST_BYTES // 2), read_pasted) == TOO_LARGE


def refusal_and_memory(data):
    tracemalloc.start()
    try:
        return refusal(data)[0], tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_gzip_bomb_is_refused_in_little_memory():
    code, memory = refusal_and_memory(gzip.compress(bytes(10_000_000)) * 100)
    assert code == "too-large"
    assert memory < 4 * MOST_BYTES


@pytest.mark.parametrize(("start", "step", "cause"), [(b"#json=", b"%41", "bad-json"), (b"{//\n", b'""', "cut-off")])
def test_many_escapes_or_strings_take_little_memory(start, step, cause):
    data = start + step * 100_000
    code, memory = refusal_and_memory(data)
    assert code == cause
    assert memory < 15 * len(data)


@pytest.mark.parametrize(
    ("start", "step", "end"),
    [
        (b"", b"[", b""),
        (b'{"log":', b'{"a":', b""),
        (b"#json=", b"%5B", b""),
        (b"<mjloggm>", b"<a>", b"</mjloggm>"),
        (b'<mjloggm><GO type="1"/><INIT/>', b"<a>", b"</mjloggm>"),
    ],
)
def test_absurd_nesting_is_refused(start, step, end):
    assert refusal(start + step * 100_000 + end) == ("too-deep", {"most": 20})


@pytest.mark.parametrize("game", [xml_game, json_game])
def test_too_many_rounds_are_refused_before_any_is_read(game, monkeypatch):
    assert len(read_record(game(*[Deal()] * 500)).wins) == 500
    monkeypatch.delattr(Collector, "next_round")
    assert refusal(game(*[Deal()] * 501)) == ("too-many-rounds", {"most": 500})


@needs_shared
def test_real_records_give_the_servers_totals_from_our_own_count():
    expected = json.loads((DATA / "logs" / "expected.json").read_text())
    assert len(expected) == 32
    for name, wanted in expected.items():
        record = read_record((DATA / "logs" / name).read_bytes())
        ours = [None if win.yakuman else total for win, total in zip(record.wins, totals(record), strict=True)]
        assert (ours, [win.recorded for win in record.wins], record.problems) == (wanted, wanted, ()), name
