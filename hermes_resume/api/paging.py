from typing import Annotated, TypeVar

from django.db.models import Model, QuerySet
from pydantic import Field

Row = TypeVar("Row", bound=Model)
Offset = Annotated[int, Field(ge=0, le=10_000_000)]
PAGE_SIZE = 100


def one_page(rows: QuerySet[Row], offset: int) -> tuple[list[Row], int | None]:
    """The rows, and the offset of the next page if there is one."""
    found = list(rows[offset : offset + PAGE_SIZE + 1])
    return found[:PAGE_SIZE], offset + PAGE_SIZE if found[PAGE_SIZE:] else None
