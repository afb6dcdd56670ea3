"""The candidate's own terms that stand in a posting, though no vocabulary lists them."""

from hermes_resume.engine.match.holdings import Holdings
from hermes_resume.engine.read.skills import read_given_terms
from hermes_resume.engine.read.text import posting_text
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import Reading, SkillMention


def own_mentions(posting: Posting, reading: Reading, holdings: Holdings) -> tuple[SkillMention, ...]:
    read = {holdings.key(skill.name) for skill in reading.skills}
    missed = [term for term in holdings.unlisted_terms if holdings.key(term) not in read]
    return read_given_terms(posting_text(posting.job_description).passages, missed) if missed else ()
