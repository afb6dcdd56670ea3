"""What the routes have in common."""

from datetime import UTC, datetime
from typing import Annotated, Literal
from uuid import UUID

from ninja import Schema
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from feedback.reviews.remarks import MAX_COMMENT_LENGTH
from pool.edits import Edit

MAX_EDITS = 200


def _in_utc(moment: datetime) -> datetime:
    if not 1970 <= moment.year < 9999:
        raise ValueError("Check the year.")
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


Moment = Annotated[datetime, AfterValidator(_in_utc)]
RevisionNumber = Annotated[int, Field(ge=1, lt=2**31)]
Edits = Annotated[list[Edit], Field(max_length=MAX_EDITS)]
# Shell scripts send an empty string for an id that they don't have.
OptionalId = Annotated[UUID | None, BeforeValidator(lambda value: None if value == "" else value)]
Remark = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_COMMENT_LENGTH)]
FilledRemark = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_COMMENT_LENGTH)]


class AgentBody(BaseModel):
    """Outside agents add keys of their own, which are ignored."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)


class Success(Schema):
    success: Literal[True] = True


class Paged(Success):
    next_cursor: str | None


class ChangeOut(Schema):
    """One line of a diff, in the words that the browser shows."""

    label: str
    before: str
    after: str
