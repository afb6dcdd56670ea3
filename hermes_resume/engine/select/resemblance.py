"""How much each line resembles the job's work, whatever its words."""

from collections.abc import Sequence

from hermes_resume.engine.select.drafts import Draft
from hermes_resume.engine.values.reading import Reading
from hermes_resume.language.likeness import Likeness

# Duties are embedded a few at a time, since the cost goes by the word and the first ones say most.
_DUTIES_TOGETHER, _MOST_DUTIES = 3, 6


def resemblance(drafts: Sequence[Draft], reading: Reading, likeness: Likeness) -> dict[Draft, float]:
    """From 0 to 1, where 1 is this pool's closest line."""
    duties = reading.duties[:_MOST_DUTIES] or tuple(ask.quote for ask in reading.asks[:_DUTIES_TOGETHER])
    texts = ["; ".join(duties[at : at + _DUTIES_TOGETHER]) for at in range(0, len(duties), _DUTIES_TOGETHER)]
    texts += [reading.title] if reading.title else []
    if not texts or not drafts:
        return dict.fromkeys(drafts, 0.0)
    alike = likeness.vectors(draft.line.facts[0].text for draft in drafts) @ likeness.vectors(texts).T
    scores = (alike.max(axis=1) + alike.mean(axis=1)).clip(0)
    scores = (scores - scores.min()) / (float(scores.max() - scores.min()) or 1)
    return dict(zip(drafts, scores.round(2).tolist(), strict=True))
