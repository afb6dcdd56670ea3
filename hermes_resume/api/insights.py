from typing import Any

from ninja import Query, Router

from feedback.insights.charts import charts_of
from feedback.insights.experiments import Experiment, experiments_of, newest_first
from feedback.insights.figures import Chart
from hermes_resume.accounts.models import Scope
from hermes_resume.api.auth import Key, KeyedRequest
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
def experiments(request: KeyedRequest, page: int = Query(1, ge=1, le=1_000_000)) -> dict[str, Any]:  # type: ignore[type-arg]
    start = (page - 1) * PAGE_SIZE
    found = list(newest_first(request.auth.candidate)[start : start + PAGE_SIZE + 1])
    return {"experiments": experiments_of(found[:PAGE_SIZE]), "next_page": page + 1 if len(found) > PAGE_SIZE else None}
