from typing import Annotated, Literal, TypeVar

from django.core.signing import BadSignature, Signer
from django.db.models import Model, Q, QuerySet
from ninja import Schema
from pydantic import Field

from pool.errors import UserError

Row = TypeVar("Row", bound=Model)
Offset = Annotated[int, Field(ge=0, le=10_000_000)]
# For the lists that existing agents expect whole.
Limit = Annotated[int, Field(ge=1, le=10_000)]
PAGE_SIZE = 100


def one_page(rows: QuerySet[Row], offset: int, size: int = PAGE_SIZE) -> tuple[list[Row], int | None]:
    """The rows, and the offset of the next page if there is one."""
    found = list(rows[offset : offset + size + 1])
    return found[:size], offset + size if found[size:] else None


class Paging(Schema):
    limit: Annotated[int, Field(ge=1, le=PAGE_SIZE)] = 25
    cursor: Annotated[str, Field(max_length=300, description="The `next_cursor` of the page before.")] = ""
    order: Literal["newest", "oldest"] = "newest"


def page_after(rows: QuerySet[Row], paging: Paging, by: str = "created_at") -> tuple[list[Row], str | None]:
    """The rows, and the next page's cursor. It names a place in the order, so rows that come or go shift no others."""
    signer = Signer(salt=f"cursor {rows.model._meta.label} {paging.order}")
    sign, beyond = ("-", "lt") if paging.order == "newest" else ("", "gt")
    if paging.cursor:
        try:
            value, pk = signer.unsign_object(paging.cursor)
        except BadSignature:
            raise UserError("cursor: Send a `next_cursor` of this list, with the same `order`.") from None
        later = Q(**{f"{by}__{beyond}": value}) | Q(**{f"pk__{beyond}": pk})
        rows = rows.filter(later, **{f"{by}__{beyond}e": value})
    found = list(rows.order_by(sign + by, sign + "pk")[: paging.limit + 1])
    if len(found) <= paging.limit:
        return found, None
    last = found[paging.limit - 1]
    return found[: paging.limit], signer.sign_object([str(getattr(last, by)), str(last.pk)])


def matching(rows: QuerySet[Row], **filters: object) -> QuerySet[Row]:
    """A filter that wasn't sent is None, and leaves out nothing."""
    return rows.filter(**{lookup: value for lookup, value in filters.items() if value is not None})
