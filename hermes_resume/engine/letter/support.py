from hermes_resume.engine.claims import check_line
from hermes_resume.engine.letter.values import Sentence
from hermes_resume.engine.values.wording import ClaimFault
from hermes_resume.engine.write.resume_form import resume_form
from pool.schema.inputs import Inputs


def claim_faults(sentence: Sentence, inputs: Inputs) -> tuple[ClaimFault, ...]:
    """The checker is made for bullets, so a sentence also passes if the bullet that says the same does."""
    cited = [placed for citation in sentence.facts if (placed := inputs.find_fact(citation.id))]
    worded = [
        placed._replace(fact=placed.fact.model_copy(update={"text": placed.fact.wording}))
        for placed in cited
        if placed.fact.wording
    ]
    # After a lead-in, a bare list has been given its "and".
    listed = [sentence.claim.replace(" and ", ", ", 1)] if sentence.frame else []
    checks = [
        check_line(text, facts, inputs)
        for facts in (cited, worded)
        if facts
        for text in (resume_form(sentence.claim), sentence.claim, *listed)
    ]
    return () if any(check.verdict == "supported" for check in checks) else checks[0].faults if checks else ()
