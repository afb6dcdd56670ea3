"""How much each line resembles the job's work, whatever its words."""

from collections.abc import Sequence

from hermes_resume.engine.match.gist import gist
from hermes_resume.engine.select.drafts import Draft
from hermes_resume.engine.values.reading import Reading
from hermes_resume.language.likeness import Likeness

# Embedded as one text, which is cheaper. The first ones say most.
_MOST_DUTIES = 4


def resemblance(drafts: Sequence[Draft], reading: Reading, likeness: Likeness) -> dict[Draft, float]:
    """From 0 to 1, where 1 is this pool's closest line."""
    duties = reading.duties or tuple(ask.quote for ask in reading.asks)
    texts = list(filter(None, [reading.title, "; ".join(map(gist, duties[:_MOST_DUTIES]))]))
    if not texts or not drafts:
        return dict.fromkeys(drafts, 0.0)
    alike = likeness.vectors(draft.line.facts[0].text for draft in drafts) @ likeness.vectors(texts).T
    scores = (alike.max(axis=1) + alike.mean(axis=1)).clip(0)
    scores = (scores - scores.min()) / (float(scores.max() - scores.min()) or 1)
    return dict(zip(drafts, scores.round(2).tolist(), strict=True))
