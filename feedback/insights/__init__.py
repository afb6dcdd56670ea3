"""What the loop has achieved, read from its records. Nothing here writes."""

from feedback.insights.cycles import cycle_charts
from feedback.insights.figures import Chart
from feedback.insights.lessons import lessons_chart
from feedback.insights.trends import trend_charts
from pool.models import Candidate


def charts_of(candidate: Candidate) -> list[Chart]:
    return [*trend_charts(candidate), *cycle_charts(candidate), lessons_chart(candidate)]
