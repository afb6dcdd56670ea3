import re
import unicodedata
from collections.abc import Iterator, Sequence

from hermes_resume.engine.claims.additions import check_additions
from hermes_resume.engine.claims.evidence import Evidence, Passage
from hermes_resume.engine.claims.faults import fault
from hermes_resume.engine.claims.figures import check_figures
from hermes_resume.engine.claims.notes import check_never_claim, check_notes
from hermes_resume.engine.claims.outcomes import check_outcomes
from hermes_resume.engine.claims.ownership import check_ownership
from hermes_resume.engine.claims.parsing import read_sentences
from hermes_resume.engine.claims.qualifiers import check_qualifiers
from hermes_resume.engine.claims.stand_ins import add_stand_ins
from hermes_resume.engine.claims.standing import check_standing
from hermes_resume.engine.values.wording import ClaimFault
from hermes_resume.engine.write.joining import write_line
from hermes_resume.engine.write.resume_form import resume_form
from pool.schema.evidence import Note
from pool.schema.inputs import Inputs, PlacedFact
from pool.schema.policy import Term

MAX_CLAIM_LENGTH = 1000
MAX_EVIDENCE_LENGTH = 20_000


def check_claim(claim: str, evidence: Sequence[str]) -> tuple[ClaimFault, ...]:
    """The ways in which `claim` says more than `evidence`, which is read as one running text. Empty if supported."""
    if _is_one_of(claim, [*evidence, *map(resume_form, evidence)]):
        return ()
    return tuple(dict.fromkeys(_faults(claim, [Passage(text) for text in evidence], notes=(), terms=())))


def check_line(text: str, facts: Sequence[PlacedFact], inputs: Inputs) -> tuple[ClaimFault, ...]:
    """As `check_claim`, for a pool's facts: their roles and notes and the profile's `never_claim` count too."""
    terms = inputs.policy.terms
    faults = list(check_never_claim(text, inputs.profile.skills.never_claim, terms))
    own = [placed.fact.model_copy(update={"wording": ""}) for placed in facts]
    typed = [fact.text for fact in own]
    if not own or not _is_one_of(text, [write_line(own), *typed, *map(resume_form, typed)]):
        passages = [
            Passage(fact.text, f"{entry.id}/{role.id}", continues=any(each.id == fact.follows for each in own[:index]))
            for index, (entry, role, fact) in enumerate(facts)
        ]
        notes = list(dict.fromkeys(note for placed in facts for note in placed.role.notes))
        faults += _faults(_without_title(text, facts), passages, notes, terms)
    return tuple(dict.fromkeys(faults))


def _is_one_of(claim: str, texts: Sequence[str]) -> bool:
    """The candidate's own sentence needs no judging."""
    words = claim.removesuffix(".").split()
    return bool(words) and any(words == text.removesuffix(".").split() for text in texts)


def _without_title(text: str, facts: Sequence[PlacedFact]) -> str:
    """A summary may open with the exact title of a role that it cites: "Staff Nurse who…"."""
    for title in filter(None, (placed.role.title for placed in facts)):
        if found := re.match(rf"{re.escape(title)}(?: who| with|[.:;,]) (?=\S)", text, re.IGNORECASE):
            return text[found.end() :]
    return text


def _faults(
    claim: str, passages: Sequence[Passage], notes: Sequence[Note], terms: Sequence[Term]
) -> Iterator[ClaimFault]:
    if len(claim) > MAX_CLAIM_LENGTH or sum(len(passage.text) for passage in passages) > MAX_EVIDENCE_LENGTH:
        yield fault("length", claim[:40], "The line that starts {} or its facts are too long to check.")
        return
    evidence = Evidence([passage._replace(text=_plain(passage.text)) for passage in passages], terms)
    lines = [(line, evidence.sources(line)) for line in read_sentences(_plain(claim))]
    for line, sources in lines:
        add_stand_ins(line, sources, evidence)
        yield from check_figures(line, sources, evidence)
        yield from check_additions(line, sources)
        yield from check_ownership(line, sources)
        yield from check_standing(line, sources, evidence)
        yield from check_outcomes(line, sources, evidence)
        yield from check_qualifiers(line, sources, evidence)
        yield from check_notes(line, sources, notes)
    if not any(word.is_content and found for _, sources in lines for word, found in sources.items()):
        yield fault("added", claim, "{} says nothing that the facts say.")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)
