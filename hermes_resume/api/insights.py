from typing import Annotated, Any

from ninja import Router
from pydantic import Field

from feedback.insights import charts_of
from feedback.insights.experiments import Experiment, experiments_of, newest_first
from feedback.insights.figures import Chart
from hermes_resume.accounts.models import Scope
from hermes_resume.api.access import Key, KeyedRequest
from hermes_resume.api.paging import one_page
from hermes_resume.api.schemas import Success

router = Router(tags=["Insights"], auth=Key(Scope.REVIEW))
PAGE_SIZE = 50


class ChartsReply(Success):
    charts: list[Chart]


class ExperimentsReply(Success):
    experiments: list[Experiment]
    next_page: int | None


@router.get("insights", response=ChartsReply)
def insights(request: KeyedRequest) -> dict[str, Any]:
    return {"charts": charts_of(request.auth.candidate)}


@router.get("insights/experiments", response=ExperimentsReply)
def experiments(request: KeyedRequest, page: Annotated[int, Field(ge=1, le=1_000_000)] = 1) -> dict[str, Any]:
    rows, next_offset = one_page(newest_first(request.auth.candidate), (page - 1) * PAGE_SIZE, PAGE_SIZE)
    return {"experiments": experiments_of(rows), "next_page": page + 1 if next_offset else None}
