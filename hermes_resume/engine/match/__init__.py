"""A posting's skills set against what one candidate can prove."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import get_args

from hermes_resume.engine.match.holdings import Holdings, holdings_of
from hermes_resume.engine.posting.skills import read_given_terms
from hermes_resume.engine.posting.text import posting_text
from hermes_resume.engine.values.matching import Requirement, SkillStatus
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import RANKS, Reading, SkillMention
from hermes_resume.language.words import in_series
from pool.schema.inputs import Inputs


def own_mentions(posting: Posting, reading: Reading, holdings: Holdings) -> tuple[SkillMention, ...]:
    read = {holdings.key(skill.name) for skill in reading.skills}
    missed = [term for term in holdings.unlisted_terms if holdings.key(term) not in read]
    return read_given_terms(posting_text(posting.job_description).passages, missed) if missed else ()


_STANDINGS = get_args(SkillStatus)
# Facts can show these, but a pool that is silent on them doesn't show that they are lacking.
_QUALITIES = frozenset({"Communication", "Problem solving", "Teamwork", "Time management"})


def match_requirements(posting: Posting, reading: Reading, inputs: Inputs, as_of: date) -> tuple[Requirement, ...]:
    """Required first, then preferred, then mentioned."""
    holdings = holdings_of(inputs, as_of)
    mentions = (*reading.skills, *own_mentions(posting, reading, holdings))
    requirements = (_requirement(choices, holdings) for choices in _distinct_asks(mentions, holdings))
    return tuple(wanted for wanted in requirements if not _goes_without_saying(wanted, holdings))


def _goes_without_saying(wanted: Requirement, holdings: Holdings) -> bool:
    is_unproven_quality = wanted.standing == "gap" and not _QUALITIES.isdisjoint(wanted.names)
    return is_unproven_quality and not any(map(holdings.is_barred, wanted.names))


def _distinct_asks(mentions: Sequence[SkillMention], holdings: Holdings) -> Iterator[list[SkillMention]]:
    """ "Java or Go" adds nothing where Java alone is wanted as much."""
    asks: dict[tuple[int | None, str], dict[str, SkillMention]] = {}
    for mention in mentions:
        key = holdings.key(mention.name)
        asks.setdefault((mention.group, key if mention.group is None else ""), {}).setdefault(key, mention)
    ranked = [(RANKS[next(iter(ask.values())).priority], ask) for ask in asks.values()]
    for rank, ask in sorted(ranked, key=lambda pair: pair[0]):
        is_choice = len(ask) > 1
        if not (is_choice and any(other_rank <= rank and other.keys() < ask.keys() for other_rank, other in ranked)):
            yield list(ask.values())


def _requirement(choices: Sequence[SkillMention], holdings: Holdings) -> Requirement:
    first = choices[0]
    proofs = [holdings.proof(choice.name, choice.kind, choice.context) for choice in choices]
    standing = min((proof.standing for proof in proofs), key=_STANDINGS.index)
    best = [proof for proof in proofs if proof.standing == standing]
    names = tuple(choice.name for choice in choices)
    # Where a certificate will do instead, no licence is demanded.
    kind = next((choice.kind for choice in choices if choice.kind != "licence"), first.kind)
    return Requirement(
        label=in_series(names, "or"),
        names=names,
        priority=first.priority,
        kind=kind,
        context=first.context,
        standing=standing,
        terms=tuple(dict.fromkeys(term for proof in best for term in proof.terms)),
        facts=tuple(dict.fromkeys(fact for proof in best for fact in proof.facts)),
    )
