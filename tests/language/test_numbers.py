import pytest

from hermes_resume.language.numbers import find_numbers


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$1.2M", 1_200_000),
        ("two hundred and ten", 210),
        ("3 million", 3_000_000),
        ("half a million", 500_000),
        ("a quarter of a million", 250_000),
        ("half a dozen", 6),
    ],
)
def test_a_number_has_one_value_however_it_is_written(text, value):
    assert [number.value for number in find_numbers(text)] == [value]
