from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, field_validator

from pool.schema.base import one_line

MAX_POSTING_LENGTH = 200_000


def _as_label(value: Any) -> Any:
    if value is None:
        return ""
    return one_line(value) if isinstance(value, str) else value


Label = Annotated[str, StringConstraints(max_length=2000), BeforeValidator(_as_label)]


class Posting(BaseModel):
    """A job description as clients send it. Scrapers add keys of their own, which are ignored."""

    model_config = ConfigDict(frozen=True, extra="ignore", coerce_numbers_to_str=True)

    job_description: Annotated[str, StringConstraints(max_length=MAX_POSTING_LENGTH)]
    company_name: Label = ""
    title: Label = ""
    location: Label = ""
    source: Label = ""
    source_url: Label = ""
    external_job_id: Label = ""

    @field_validator("job_description")
    @classmethod
    def _has_text(cls, text: str) -> str:
        # PostgreSQL can't store NUL, which scraped pages sometimes hold.
        text = text.replace("\0", "")
        if not text.strip():
            raise ValueError("The posting has no text.")
        return text
