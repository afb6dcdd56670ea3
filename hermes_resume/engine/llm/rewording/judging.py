"""Turns a model's reply into a verdict on each line, before any person has decided on it."""

import re
from collections.abc import Iterator, Sequence

from hermes_resume.engine.claims import check_line
from hermes_resume.engine.claims.entailment import entails
from hermes_resume.engine.claims.opinion import cleared, second_opinion
from hermes_resume.engine.llm.rewording.form import line_faults, phrase_faults, summary_faults, tidied
from hermes_resume.engine.llm.rewording.prompt import Brief, DraftSummary, Lines, Reply
from hermes_resume.engine.select.limits import Limits
from hermes_resume.engine.values.model import ModelCall, Question
from hermes_resume.engine.values.resume import Citation
from hermes_resume.engine.values.wording import SUMMARY, ClaimFault, Rewording
from hermes_resume.engine.write.resume_form import resume_form
from pool.schema.inputs import Inputs, PlacedFact

_ALTERNATIVES = 3


def judge(brief: Brief, call: ModelCall, inputs: Inputs) -> tuple[Rewording, ...]:
    """One for each fact that was sent, after the summary. What passes is `pending`."""
    reply = Reply.model_validate_json(call.answer)
    # Of two texts for one id the first stands, and an id that wasn't sent is never looked up.
    texts = {_alias(line.id): line.text for line in reversed(reply.lines) if line.text.strip()}
    lines = tuple(_line(texts.get(alias, ""), placed, brief, inputs) for alias, placed in brief.facts.items())
    return (_summary(reply.summary, brief, inputs), *lines)


def judge_alternatives(brief: Brief, call: ModelCall, inputs: Inputs) -> tuple[Rewording, ...]:
    """The different wordings of the brief's one fact. Their ids are numbers, since a judge clears each by its id."""
    [placed] = brief.facts.values()
    judged = (_line(line.text, placed, brief, inputs) for line in Lines.model_validate_json(call.answer).lines)
    distinct = {tuple(_words(new.text)): new for new in judged if new.status in {"pending", "refused"}}
    chosen = list(distinct.values())[:_ALTERNATIVES]
    return tuple(new.model_copy(update={"id": str(number)}) for number, new in enumerate(chosen, 1))


def doubts(rewordings: Sequence[Rewording]) -> Question | None:
    """The second opinion on all that the rules left to be checked."""
    claims = {alias: (new.text, [fact.text for fact in new.facts]) for alias, new in _to_check(rewordings).items()}
    return second_opinion(claims) if claims else None


def after_second_opinion(rewordings: Sequence[Rewording], call: ModelCall) -> tuple[Rewording, ...]:
    ids = {new.id for alias, new in _to_check(rewordings).items() if alias in cleared(call)}
    return tuple(_supported(new) if new.id in ids else new for new in rewordings)


def after_entailment(rewordings: Sequence[Rewording]) -> tuple[Rewording, ...]:
    doubtful = _to_check(rewordings).values()
    ids = {new.id for new in doubtful if entails([fact.text for fact in new.facts], new.text)}
    return tuple(_supported(new) if new.id in ids else new for new in rewordings)


def _supported(new: Rewording) -> Rewording:
    return new.model_copy(update={"verdict": "supported", "faults": ()})


def _to_check(rewordings: Sequence[Rewording]) -> dict[str, Rewording]:
    doubtful = (new for new in rewordings if new.status == "pending" and new.verdict == "check")
    return {f"c{number}": new for number, new in enumerate(doubtful, 1)}


def _alias(given: str) -> str:
    return given.strip().lower()


def _line(given: str, placed: PlacedFact, brief: Brief, inputs: Inputs) -> Rewording:
    own = resume_form(placed.fact.text)
    text = tidied(given, own)
    new = Rewording(id=placed.fact.id, own=own, text=text, facts=_citations([placed]), status="pending")
    if not text:
        return new.model_copy(update={"status": "missing"})
    if _words(text) == _words(own):
        return new.model_copy(update={"status": "unchanged", "text": own})
    return _checked(new, list(line_faults(text, own)), [placed], brief, inputs)


def _summary(draft: DraftSummary | None, brief: Brief, inputs: Inputs) -> Rewording:
    aliases = dict.fromkeys(map(_alias, draft.fact_ids if draft else ()))
    cited = [brief.facts[alias] for alias in aliases if alias in brief.facts]
    evidence = " ".join(resume_form(placed.fact.text) for placed in cited)
    if not draft or not (text := tidied(draft.text, evidence)):
        return Rewording(id=SUMMARY, own=inputs.profile.summary, status="missing")
    text = text if text.endswith((".", "!", "?", "。")) else f"{text}."
    new = Rewording(id=SUMMARY, own=inputs.profile.summary, text=text, facts=_citations(cited), status="pending")
    if any(_words(text[:-1]) == _words(resume_form(placed.fact.text)) for placed in brief.facts.values()):
        return _with_faults(new, [ClaimFault(kind="repeat", words=text, detail="It only repeats one bullet.")])
    return _checked(new, list(summary_faults(text, evidence)), cited, brief, inputs)


def _checked(
    new: Rewording, form: list[ClaimFault], cited: Sequence[PlacedFact], brief: Brief, inputs: Inputs
) -> Rewording:
    if form:
        return _with_faults(new, form)
    verdict, faults = check_line(new.text, cited, inputs)
    if unwanted := [*(faults if verdict == "refused" else ()), *_unwanted(new.text, cited, brief, inputs)]:
        return _with_faults(new, unwanted)
    return new.model_copy(update={"verdict": verdict, "faults": faults})


def _unwanted(text: str, cited: Sequence[PlacedFact], brief: Brief, inputs: Inputs) -> Iterator[ClaimFault]:
    own = " ".join(placed.fact.text for placed in cited)
    names = [name for entry, role, _ in cited for name in (entry.label, role.title) if name]
    yield from phrase_faults(text, own, brief.avoided_phrases, names)
    limits = Limits(inputs)
    if (skill := limits.unframed_skill(text)) and not limits.unframed_skill(own):
        detail = f"It names {skill} without the framing that the profile gives it."
        yield ClaimFault(kind="unframed", words=skill, detail=detail)


def _with_faults(new: Rewording, faults: Sequence[ClaimFault]) -> Rewording:
    return new.model_copy(update={"status": "refused", "verdict": "refused", "faults": tuple(faults)})


def _citations(cited: Sequence[PlacedFact]) -> tuple[Citation, ...]:
    return tuple(Citation(id=placed.fact.id, text=placed.fact.text) for placed in cited)


def _words(text: str) -> list[str]:
    """A change of letter case, of commas or of “&” is not worth a person's time."""
    return re.findall(r"[^\s,;]+", text.casefold().replace("’", "'").replace(" & ", " and "))
