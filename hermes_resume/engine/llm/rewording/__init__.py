"""A model's wording: what it is asked, which of its lines may print, and what people decided about them."""

from typing import NamedTuple

from hermes_resume.engine.values.model import ModelCall, Question
from hermes_resume.engine.values.wording import Rewording


class Progress(NamedTuple):
    unanswered: Question | None = None
    # Empty until every question is answered.
    rewordings: tuple[Rewording, ...] = ()
    # The calls that answered a question.
    calls: tuple[ModelCall, ...] = ()
