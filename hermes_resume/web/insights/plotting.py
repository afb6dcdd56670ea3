"""Where each mark of a chart goes. A drawing is about as wide as a phone, so that its words keep their size there."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from feedback.insights.figures import Chart, Figure, Step

WIDTH, HEIGHT = 340, 170
LEFT, RIGHT, TOP, BOTTOM = 46, 336, 24, 148
_WIDEST_BAR = 22
# So that a zero shows, unlike a value that wasn't measured.
_LOWEST_BAR = 2
_ROOM_FOR_A_FLAG = 44


class Mark(NamedTuple):
    step: Step
    figure: Figure
    series: int
    x: int
    y: int
    width: int
    height: int


class Label(NamedTuple):
    at: int
    text: str


@dataclass(frozen=True)
class Plot:
    chart: Chart

    @property
    def frame(self) -> dict[str, int]:
        return {"width": WIDTH, "height": HEIGHT, "left": LEFT, "right": RIGHT, "top": TOP, "bottom": BOTTOM}

    @property
    def series(self) -> tuple[Figure, ...]:
        return self.chart.steps[0].figures

    def ticks(self) -> list[Label]:
        low, high = self._span()
        text = "{:.0%}" if self.series[0].unit == "share" else "{:g}"
        return [Label(self._y(value), text.format(value)) for value in dict.fromkeys((low, 0, high))]

    def marks(self) -> Iterator[Mark]:
        is_line = self.chart.shape == "line"
        width = 0 if is_line else min(_WIDEST_BAR, int(self._pitch() * 0.8 / len(self.series)))
        zero = self._y(0)
        for index, step in enumerate(self.chart.steps):
            start = self._x(index + 0.5) - width * len(self.series) // 2
            for series, figure in enumerate(step.figures):
                if figure.value is not None:
                    y = self._y(figure.value)
                    height = max(abs(y - zero), _LOWEST_BAR)
                    top = y if is_line else zero if figure.value < 0 else zero - height
                    yield Mark(step, figure, series, start + series * width, top, width, height)

    def lines(self) -> list[str]:
        """A line breaks where nothing was measured."""
        values = [(index, step.figures[0].value) for index, step in enumerate(self.chart.steps)]
        return [
            " ".join(f"{self._x(index + 0.5)},{self._y(value)}" for index, value in stretch if value is not None)
            for is_gap, stretch in groupby(values, key=lambda pair: pair[1] is None)
            if not is_gap
        ]

    def flags(self) -> Iterator[Label]:
        """Where revisions came into force. One that would overprint its neighbour's name goes without."""
        named_at = -_ROOM_FOR_A_FLAG
        for index, step in enumerate(self.chart.steps):
            if step.revisions:
                x, first, last = self._x(index), step.revisions[0], step.revisions[-1]
                if x - named_at < _ROOM_FOR_A_FLAG:
                    yield Label(x, "")
                else:
                    named_at = x
                    yield Label(x, f"r{first}" if first == last else f"r{first}\N{EN DASH}{last}")

    def _span(self) -> tuple[float, float]:
        if self.series[0].unit == "share":
            return 0, 1
        values = [figure.value or 0 for step in self.chart.steps for figure in step.figures]
        high = _round_up(max(values)) if max(values) > 0 else 1
        # Far enough below zero for the two labels to stay apart.
        return (-_round_up(max(-min(values), high / 5)) if min(values) < 0 else 0), high

    def _pitch(self) -> float:
        return (RIGHT - LEFT) / len(self.chart.steps)

    def _x(self, position: float) -> int:
        return round(LEFT + position * self._pitch())

    def _y(self, value: float) -> int:
        low, high = self._span()
        return round(BOTTOM - (value - low) / (high - low) * (BOTTOM - TOP))


def _round_up(value: float) -> float:
    """To one significant figure."""
    unit = 10.0 ** math.floor(math.log10(value))
    return math.ceil(round(value / unit, 6)) * unit
