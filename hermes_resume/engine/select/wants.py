"""What the posting wants, as weights, and which of those wants each line meets."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import log, sqrt
from typing import Literal, NamedTuple

from hermes_resume.engine.match.gist import gist
from hermes_resume.engine.select.drafts import PossibleLine
from hermes_resume.engine.select.limits import names
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.reading import Priority, Reading
from hermes_resume.engine.vocabulary import find_terms
from hermes_resume.language.likeness import Likeness
from hermes_resume.language.stems import stems
from hermes_resume.language.words import WORD

# Embedded as one text, which is cheaper. The first ones say most.
_MOST_DUTIES = 4


def resemblance(drafts: Sequence[PossibleLine], reading: Reading, likeness: Likeness) -> dict[PossibleLine, float]:
    """From 0 to 1, where 1 is this pool's closest line."""
    duties = reading.duties or tuple(ask.quote for ask in reading.asks)
    texts = list(filter(None, [reading.title, "; ".join(map(gist, duties[:_MOST_DUTIES]))]))
    if not texts or not drafts:
        return dict.fromkeys(drafts, 0.0)
    alike = likeness.vectors(draft.line.facts[0].text for draft in drafts) @ likeness.vectors(texts).T
    scores = (alike.max(axis=1) + alike.mean(axis=1)).clip(0)
    scores = (scores - scores.min()) / (float(scores.max() - scores.min()) or 1)
    return dict(zip(drafts, scores.round(2).tolist(), strict=True))


PRIORITY_WEIGHTS: dict[Priority, float] = {"required": 1.0, "preferred": 0.45, "mentioned": 0.25}
# A recruiter searches for a tool by its name. A practice can be shown in any words.
_NAMED_TOOL_WEIGHT = 0.8
_NAMED_PRACTICE_WEIGHT = 0.2
_EVIDENCE_WEIGHT = 0.4
# The posting's other words stand in for all that no vocabulary lists: its field, its customers, its duties.
_WORD_WEIGHT = 0.1
_TITLE_EMPHASIS = 2.0
# For an ask's best line, and the share of that for each line after it. The closest lines to an open ask count a little.
_ASK_WEIGHTS = {"met": 0.6, "likely": 0.6, "open": 0.15, "gap": 0.0}
_NEXT_BEST, _RANKS_COUNTED = 0.65, 3
_GENERAL_SHARE = 0.6
_RESEMBLANCE_WEIGHT = 0.5


class Want(NamedTuple):
    kind: Literal["ask", "evidence", "name", "word"]
    key: str
    weight: float


class Offer(NamedTuple):
    """What one line gives this posting."""

    wants: list[Want]
    answers: list[Requirement]


def offers(
    resemblance: Mapping[PossibleLine, float],
    requirements: Sequence[Requirement],
    asks: Sequence[Ask],
    title: str,
    text: str,
) -> dict[PossibleLine, Offer]:
    drafts, asked = list(resemblance), _asks_by_fact(asks)
    answered_by = defaultdict(list)
    ranked = sorted(requirements, key=lambda requirement: -PRIORITY_WEIGHTS[requirement.priority])
    for rank, requirement in enumerate(ranked):
        for fact_id in requirement.facts if requirement.standing != "gap" else ():
            answered_by[fact_id].append(rank)
    words = _word_weights(drafts, title, text)
    named = _unlisted_names(asks)
    result = {}
    for draft in drafts:
        answers = [ranked[rank] for rank in sorted({rank for fact in draft.fact_ids for rank in answered_by[fact]})]
        wants = [want for requirement in answers for want in _wants_met(draft, requirement)]
        wants += [want for fact in draft.fact_ids for want in asked[fact]]
        said = set(WORD.findall(draft.line.facts[0].text)) - {want.key for want in wants}
        wants += [want for name, want in named.items() if name in said]
        wants.append(Want("word", draft.line.id, _RESEMBLANCE_WEIGHT * resemblance[draft] ** 2))
        length = sqrt(max(len(draft.stems), 10) / 10)
        wants += [Want("word", stem, words[stem] / length) for stem in sorted(draft.stems & words.keys())]
        result[draft] = Offer(wants, answers)
    return result


def _asks_by_fact(asks: Sequence[Ask]) -> dict[str, list[Want]]:
    wants = defaultdict(list)
    for ask in asks:
        worth = PRIORITY_WEIGHTS[ask.priority] * (_GENERAL_SHARE if ask.is_general else 1)
        for rank, fact in enumerate(() if ask.is_personal else ask.evidence[:_RANKS_COUNTED]):
            weight = worth * _ASK_WEIGHTS[ask.answer if rank < ask.proofs or ask.answer == "gap" else "open"]
            # The best line has a want of its own, which the lesser ones can't use up.
            wants[fact.id].append(
                Want("ask" if rank == 0 < ask.proofs else "word", ask.quote, weight * _NEXT_BEST**rank)
            )
    return wants


def brands(ask: Ask) -> list[str]:
    """Of the products that answer it: "Tessel" for "Tessel CRM"."""
    return [words[0] for words in map(str.split, ask.held) if len(words) == 2 and words[1].isupper()]


def _acronyms(ask: Ask) -> list[str]:
    words = () if ask.is_personal or ask.quote.isupper() else WORD.findall(ask.quote)
    return [word for word in words if word.isupper() and len(word) > 2 and not find_terms(word)]


def _unlisted_names(asks: Sequence[Ask]) -> dict[str, Want]:
    """Every trade has names that no vocabulary lists, and a recruiter searches for those too."""
    return {
        word: Want("name", word, PRIORITY_WEIGHTS[ask.priority] * _NAMED_TOOL_WEIGHT)
        for ask in sorted(asks, key=lambda ask: PRIORITY_WEIGHTS[ask.priority])
        for word in (*_acronyms(ask), *brands(ask))
    }


def _wants_met(draft: PossibleLine, requirement: Requirement) -> list[Want]:
    weight = PRIORITY_WEIGHTS[requirement.priority]
    named = _NAMED_PRACTICE_WEIGHT if requirement.kind == "practice" else _NAMED_TOOL_WEIGHT
    shown = [name for name in requirement.names if any(names(fact.text, name) for fact in draft.line.facts)]
    evidence = Want("evidence", requirement.label, weight * _EVIDENCE_WEIGHT)
    return [evidence, *(Want("name", name, weight * named) for name in shown)]


def _word_weights(drafts: Sequence[PossibleLine], title: str, text: str) -> dict[str, float]:
    """A word that few of the candidate's lines share says more about the lines that have it."""
    in_title = stems(title)
    wanted = in_title | stems(text)
    lines_with = Counter(stem for draft in drafts for stem in draft.stems & wanted if not stem[0].isdigit())
    return {
        stem: _WORD_WEIGHT * (_TITLE_EMPHASIS if stem in in_title else 1) / sqrt(1 + log(count))
        for stem, count in lines_with.items()
    }
