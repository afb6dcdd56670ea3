"""A local judge of whether facts entail a line. It needs the `entailment` extra."""

import sys
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

from hermes_resume.language.clauses import is_action
from pool.errors import UserError

MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
# Below this it passes too many lines that move a number or inflate a part.
_SURE = 0.99


def has_entailment() -> bool:
    return all(name in sys.modules or find_spec(name) for name in ("torch", "transformers"))


def entails(evidence: Sequence[str], claim: str) -> bool:
    premise = " ".join(map(_as_sentence, evidence))
    scores = _classifier()({"text": premise, "text_pair": _as_sentence(claim)}, top_k=None)
    return any(score["label"] == "entailment" and score["score"] > _SURE for score in scores)


def _as_sentence(text: str) -> str:
    """The model learned from whole sentences, and a bullet has no subject."""
    first = text.partition(" ")[0]
    has_no_subject = first.istitle() and first not in {"I", "We"} and is_action(text.partition(",")[0])
    return f"{f'I {text[0].lower()}{text[1:]}' if has_no_subject else text}".rstrip(".") + "."


@cache
def _classifier() -> Any:
    from transformers import pipeline

    try:
        return pipeline("text-classification", MODEL, device="cpu", dtype="float32")
    except OSError as error:
        raise UserError(
            f"The entailment model {MODEL} can't be loaded. It is fetched once, from huggingface.co."
        ) from error
