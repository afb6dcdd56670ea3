"""What a chart says, apart from how it is drawn. The pages and the API give the same values."""

from typing import Literal

from pool.schema.base import Value

Basis = Literal["measured", "expected"]
Unit = Literal["number", "share", "points", "money", "count"]

MOST_STEPS = 12

_FORMATS: dict[Unit, str] = {
    "number": "{:.2f}",
    "share": "{:.0%}",
    "points": "{:+.1f} points",
    "money": "{:.4f}",
    "count": "{:.0f}",
}


class Figure(Value):
    name: str
    basis: Basis = "measured"
    unit: Unit
    # None means "not measured", and `detail` then says what is missing. Otherwise it says what the value rests on.
    value: float | None
    detail: str = ""

    @property
    def text(self) -> str:
        return "Not measured" if self.value is None else _FORMATS[self.unit].format(self.value)


class Step(Value):
    """One place along a chart: a batch of runs, a cycle or a revision."""

    label: str
    # The numbers of the revisions that came into force here.
    revisions: tuple[int, ...] = ()
    # The path of the page that lists what the figures were worked out from.
    records: str
    figures: tuple[Figure, ...]


class Chart(Value):
    id: str
    title: str
    method: str
    shape: Literal["line", "bars"]
    # Oldest first.
    steps: tuple[Step, ...]
    # Shown while the chart is empty: what it needs for a first value.
    needs: str

    @property
    def latest(self) -> tuple[Step, Figure] | None:
        """The newest figure that has a value. Within a step, measured beats expected, and non-zero beats zero."""
        for step in reversed(self.steps):
            if known := [figure for figure in step.figures if figure.value is not None]:
                return step, min(known, key=lambda figure: (figure.basis != "measured", figure.value == 0))
        return None
