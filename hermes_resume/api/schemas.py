"""What the routes have in common."""

from typing import Annotated, Literal

from ninja import Schema
from pydantic import AfterValidator, StringConstraints

from feedback.remarks import MAX_COMMENT_LENGTH


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("It can't hold a NUL character.")
    return text


Remark = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=MAX_COMMENT_LENGTH), AfterValidator(_storable)
]
FilledRemark = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_COMMENT_LENGTH),
    AfterValidator(_storable),
]


class Success(Schema):
    success: Literal[True] = True
