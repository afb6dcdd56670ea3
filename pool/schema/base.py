"""The base class and text types of the schema."""

import unicodedata
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints
from pydantic_core import PydanticKnownError

MAX_TEXT_LENGTH = 4000


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def one_line(text: str) -> str:
    """Composed accents, single spaces and no control characters, so that text which looks equal is equal."""
    if not text.isprintable():
        text = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in {"Cc", "Cs"})
    return " ".join(unicodedata.normalize("NFC", text).split())


# Each edit validates all the inputs again, and nearly every text in them is as it was.
@lru_cache(maxsize=4096)
def _tidied(text: str) -> str:
    text = one_line(text)
    # Some letters become two characters, and what is stored must pass again when it is read.
    if len(text) > MAX_TEXT_LENGTH:
        raise PydanticKnownError("string_too_long", {"max_length": MAX_TEXT_LENGTH})
    return text


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("It can't be empty.")
    return text


Text = Annotated[str, StringConstraints(max_length=MAX_TEXT_LENGTH), AfterValidator(_tidied)]
FilledText = Annotated[Text, AfterValidator(_not_blank)]
Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,80}$")]


# What a converted draft holds where a name couldn't be read. The gate holds a resume that prints one.
NO_NAME = "Name not found"
NO_EMPLOYER = "Employer not found"
NO_TITLE = "Title not found"
NO_PROJECT = "Unnamed project"
