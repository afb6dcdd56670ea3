from dataclasses import dataclass

from pool.schema.inputs import Inputs


@dataclass(frozen=True)
class Converted:
    """A draft of a candidate's inputs, for a person to check."""

    inputs: Inputs
    # The document's own text, for showing beside the draft.
    text: str
    hints: tuple[str, ...] = ()
    # The keys of the lines that stood as bullets, and not in paragraphs.
    bullets: frozenset[str] = frozenset()
