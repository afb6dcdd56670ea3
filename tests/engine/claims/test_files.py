import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_resume.engine.claims.files import read_claims
from pool.errors import FileProblemsError

seeded = settings(max_examples=60, derandomize=True, deadline=None)
TEXT = st.text(st.sampled_from('aé🙂 "\\\n\r\0\x85\u2028'), max_size=6)
CLAIM = st.fixed_dictionaries({"id": TEXT | st.integers(), "evidence": st.lists(TEXT, max_size=2), "claim": TEXT})
ODD = st.sampled_from([None, True, 1.5, float("nan"), "\ud800", [1], [[]], {}])
SPOILED = st.builds(
    lambda claim, key, odd: claim | {key: odd}, CLAIM, st.sampled_from(["id", "evidence", "claim"]), ODD
)
BAD_LINE = (SPOILED | ODD).map(json.dumps) | st.sampled_from(["[" * 5000, '{"id": 1,', '{"id": %s}' % ("9" * 5000)])


@seeded
@given(
    st.lists(CLAIM, min_size=1, max_size=3), st.sampled_from(["\n", "\r\n", "\n \n"]), st.sampled_from(["", "\ufeff"])
)
def test_claims_are_read_as_they_were_written(tmp_path_factory, claims, line_end, mark):
    path = tmp_path_factory.getbasetemp() / "written.jsonl"
    path.write_bytes((mark + line_end.join(json.dumps(claim, ensure_ascii=False) for claim in claims)).encode())
    assert [claim.model_dump() for claim in read_claims(path)] == claims


@seeded
@given(CLAIM, BAD_LINE)
def test_any_bad_line_is_refused_by_its_number(tmp_path_factory, claim, line):
    path = tmp_path_factory.getbasetemp() / "spoiled.jsonl"
    path.write_text(f"{json.dumps(claim)}\n{line}\n", encoding="utf-8")
    with pytest.raises(FileProblemsError) as refusal:
        read_claims(path)
    assert {problem.line for problem in refusal.value.problems} == {2}
