import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from pool.schema.evidence import Fact


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("a e\0\x1b\n\u0301\u00a0\u200d"))
@example("\0 \0")
@example("e\0\u0301 \0 a")
@example("\u0958" * 4000)
def test_text_that_is_accepted_reads_back_unchanged(text):
    try:
        fact = Fact(id="f", text=text)
    except ValidationError:
        return
    assert Fact.model_validate_json(fact.model_dump_json()) == fact


def test_control_characters_alone_are_no_text():
    with pytest.raises(ValidationError, match="empty"):
        Fact(id="f", text="\0 \0")
