import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def one_line(text: str) -> str:
    """Composed accents, single spaces and no control characters, so that text which looks equal is equal."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return spaced if spaced.isprintable() else "".join(c for c in spaced if unicodedata.category(c) not in {"Cc", "Cs"})


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("It can't be empty.")
    return text


MAX_TEXT_LENGTH = 4000

Text = Annotated[str, StringConstraints(max_length=MAX_TEXT_LENGTH), AfterValidator(one_line)]
FilledText = Annotated[Text, AfterValidator(_not_blank)]
Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,80}$")]
