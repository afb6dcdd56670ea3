from hermes_resume.engine.claims import check_line
from hermes_resume.engine.letter.values import Sentence
from hermes_resume.engine.values.wording import ClaimFault
from hermes_resume.engine.write.resume_form import resume_form
from pool.schema.inputs import Inputs


def claim_faults(sentence: Sentence, inputs: Inputs) -> tuple[ClaimFault, ...]:
    """The checker is made for bullets, so a sentence also passes if the bullet that says the same does."""
    cited = [placed for citation in sentence.facts if (placed := inputs.find_fact(citation.id))]
    return check_line(resume_form(sentence.claim), cited, inputs) and check_line(sentence.claim, cited, inputs)
