"""An answer to each of a posting's asks: a person's word first, then rules, then likeness."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from hermes_resume.engine.match.closeness import Closeness, RankedPool, is_filler
from hermes_resume.engine.match.exact import OPEN_ENDED, Exact, check_exactly
from hermes_resume.engine.match.gist import gist
from hermes_resume.engine.match.holdings import holdings_of
from hermes_resume.engine.posting.years import years_named
from hermes_resume.engine.select.limits import Limits
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.reading import Qualification
from hermes_resume.engine.values.resume import Citation
from hermes_resume.language.likeness import Likeness, Vector
from hermes_resume.language.stems import stems
from hermes_resume.language.words import in_series
from pool.ids import answer_id
from pool.schema.evidence import Answer
from pool.schema.inputs import Inputs

MOST_EVIDENCE = 5
MOST_PROOFS = 3
# A fact probably shows an ask from this score on. So does a title, a skill or a certificate from this likeness.
_LIKELY, _LIKELY_HELD = 0.33, 0.55
# Abstract words resemble no deed much, so a general ability needs less.
_LIKELY_ABILITY = 0.22
# A further fact counts as a proof too while it is this close behind the best.
_NEAR_THE_BEST = 0.1
# Added to the score of a fact that names what the ask names.
_NAMES_IT, _NAMES_TOOL = 0.1, 0.35
# An earlier answer draws its facts from the first likeness on, and counts as the same ask from the second.
_RELATED_ASK, _SAME_ASK = 0.45, 0.75
_EARLIER_WEIGHT = 1.2
# A word with a capital inside a sentence, or the word before "industry".
_NAME = re.compile(r"(?<=[a-z,/] )([A-Z][A-Za-z]+(?: [A-Z][A-Za-z]+)*)|(\w+) (?:industry|sector)\b")
_NEAR_SUBJECT, _SAME_CREDENTIAL = 0.4, 0.6


def answer_asks(
    asks: Sequence[Qualification], inputs: Inputs, as_of: date, likeness: Likeness | None
) -> tuple[Ask, ...]:
    """With no `likeness`, whatever no person or rule has settled stays open, and nothing is embedded."""
    evidence = _evidence_of(_Evidence(inputs, as_of, likeness))
    return tuple(map(evidence.answer, asks))


@lru_cache(maxsize=8)
def _evidence_of(evidence: "_Evidence") -> "_Evidence":
    """The first that was made of the same pool, so that a batch embeds it once."""
    return evidence


class _Evidence:
    def __init__(self, inputs: Inputs, as_of: date, likeness: Likeness | None) -> None:
        self.inputs, self.as_of, self.likeness = inputs, as_of, likeness
        # By identity, since comparing whole pools costs as much as an answer. `inputs` keeps the objects alive.
        self._key = (*map(id, (inputs.entries, inputs.profile, inputs.answers, inputs.policy.terms)), as_of, likeness)
        self.answer = lru_cache(maxsize=2048)(self._answer)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Evidence) and other._key == self._key

    @cached_property
    def facts(self) -> dict[str, Citation]:
        limits = Limits(self.inputs)
        usable = (fact for *_, fact in self.inputs.placed_facts() if not fact.hidden)
        if self.likeness:
            usable = (fact for fact in usable if not is_filler(fact.text, self.likeness))
        return {fact.id: Citation(id=fact.id, text=fact.text) for fact in usable if not limits.barred_skill(fact.text)}

    @cached_property
    def answers(self) -> dict[str, Answer]:
        """A yes falls with the last of the facts that it named."""
        standing = (each for each in self.inputs.answers if not each.facts or self.facts.keys() & set(each.facts))
        return {answer_id(each.ask): each for each in standing}

    @cached_property
    def pool(self) -> RankedPool:
        assert self.likeness
        return RankedPool([fact.text for fact in self.facts.values()], self.likeness)

    @cached_property
    def credentials(self) -> list[str]:
        profile = self.inputs.profile
        valid = (item.name for item in profile.certifications if item.is_valid_on(self.as_of))
        return [*valid, *(item.degree for item in self.inputs.degrees if item.degree)]

    @cached_property
    def holdings(self) -> list[str]:
        """What is evidence without being a fact."""
        profile, is_barred = self.inputs.profile, holdings_of(self.inputs, self.as_of).is_barred
        titles = [role.title for entry in self.inputs.entries for role in entry.roles if role.title]
        # Such as a prize, a paper or a professional body.
        titles += (entry.label for entry in self.inputs.entries if entry.section.is_record and entry.label)
        skills = (skill for group in profile.skills.provable.values() for skill in group if not is_barred(skill))
        return list(dict.fromkeys([*self.credentials, *titles, *skills, *profile.languages]))

    @cached_property
    def words(self) -> frozenset[str]:
        employers = (entry.label for entry in self.inputs.entries)
        return stems(" ".join([*self.holdings, *employers, *(fact.text for fact in self.facts.values())]))

    def _answer(self, ask: Qualification) -> Ask:
        exact = check_exactly(ask, self.inputs, self.as_of)
        said = self.answers.get(answer_id(ask.quote))
        # A rule that finds no fact, as for a degree, has no use for the closest ones.
        is_settled = exact.is_met and exact.wants_credential and not said
        # Nor does one about named tools alone, and embedding is most of what an ask costs.
        is_about_names = exact.is_met and exact.shows_a_name and exact.facts and not said
        is_lacking = len(exact.missing) > exact.shown and not said
        needs_meaning = self.likeness and not (is_settled or is_about_names or is_lacking)
        close = self.pool.closeness(ask.quote) if needs_meaning else None
        scores, earlier = self._scores(ask, exact, close)
        # A word such as "communication" somewhere in the pool doesn't settle a general ability.
        exact.is_met &= exact.shows_a_name or not (close and close.is_general)
        if said:
            verdict = self._by_person(said, exact)
        else:
            verdict = self._by_rule(ask, exact) or self._by_likeness(ask, exact, close, scores, earlier)
        first = [fact for fact in (said.facts if said else ()) if fact in self.facts]
        ids = list(self.facts)
        ranked = [ids[place] for place in np.argsort(-scores, kind="stable")[:MOST_EVIDENCE] if scores[place] > 0]
        if is_settled:
            ranked = []
        if verdict["answer"] == "met" and not said:
            # A listed skill or a title shows it, unless one of the closest facts names it too.
            ranked.sort(key=lambda fact: fact not in exact.facts)
            verdict["proofs"] = min(len(set(ranked).intersection(exact.facts)), MOST_PROOFS)
        if verdict["answer"] in ("met", "likely"):
            near = int(
                (scores >= max(_LIKELY_ABILITY if close else _NAMES_IT, scores.max(initial=0) - _NEAR_THE_BEST)).sum()
            )
            verdict.setdefault("proofs", len(first) if said else min(near, MOST_PROOFS))
        return Ask(
            quote=ask.quote,
            priority=ask.priority,
            evidence=tuple(self.facts[fact] for fact in dict.fromkeys([*first, *ranked])),
            is_general=bool(close and close.is_general and not exact.wants_credential),
            **{"held": tuple(dict.fromkeys(exact.held)), **verdict},
        )

    def _scores(self, ask: Qualification, exact: Exact, close: Closeness | None) -> tuple[Vector, Answer | None]:
        """For each fact; and the person's answer to the same ask in other words, if there is one."""
        scores = np.array(
            [(_NAMES_TOOL if exact.shows_a_name else _NAMES_IT) * (fact in exact.facts) for fact in self.facts],
            np.float32,
        )
        if close is None:
            return scores, None
        alike = {each: self._likeness(ask.quote, each.ask) for each in self.answers.values()}
        pulls: dict[str, float] = {}
        for each, likeness in alike.items():
            pulls |= {fact: max(pulls.get(fact, 0), likeness - _RELATED_ASK) for fact in each.facts}
        scores += close.scores + np.array([_EARLIER_WEIGHT * pulls.get(fact, 0) for fact in self.facts], np.float32)
        nearest = max(alike, key=alike.__getitem__, default=None)
        return scores, nearest if nearest and alike[nearest] >= _SAME_ASK else None

    def _likeness(self, ask: str, other: str) -> float:
        return self.pool.likeness.between(gist(ask) or ask, gist(other) or other)

    def _by_person(self, said: Answer, exact: Exact) -> dict[str, Any]:
        is_barred = holdings_of(self.inputs, self.as_of).is_barred
        if said.has and (barred := tuple(filter(is_barred, exact.missing))):
            detail = f"The profile says never to claim {in_series(barred, 'and')}."
            return {"answer": "gap", "basis": "rule", "missing": barred, "detail": detail}
        if said.has:
            return {"answer": "met", "basis": "person", "detail": "A person confirmed this."}
        return {"answer": "gap", "basis": "person", "detail": "A person said no.", "missing": tuple(exact.missing)}

    def _by_rule(self, ask: Qualification, exact: Exact) -> dict[str, Any] | None:
        if exact.is_met:
            return {"answer": "met", "basis": "rule"}
        if not exact.missing:
            return None
        certificates = [item.name for item in self.inputs.profile.certifications if item.is_valid_on(self.as_of)]
        if exact.wants_credential and (near := self._closest(ask, certificates, _SAME_CREDENTIAL)):
            return {"answer": "open", "held": (near,), "detail": f"“{near}” may count for this."}
        # Where most of what it names is shown, the ask as a whole isn't missing.
        answer = "likely" if exact.shown > len(exact.missing) else "gap"
        if exact.shown and " or " in ask.quote and not exact.detail:
            return {"answer": "likely", "detail": f"Nothing names {in_series(exact.missing, 'or')}."}
        detail = exact.detail or f"Nothing shows {in_series(exact.missing, 'or')}."
        return {"answer": answer, "basis": "rule", "missing": tuple(exact.missing), "detail": detail}

    def _by_likeness(
        self, ask: Qualification, exact: Exact, close: Closeness | None, scores: Vector, earlier: Answer | None
    ) -> dict[str, Any]:
        detail = f"Nothing names {in_series(exact.unshown, 'or')}." if exact.unshown else ""
        if close is None:
            return {"answer": "open", "detail": detail}
        if earlier:
            detail = f"A person said {'yes' if earlier.has else 'no'} to “{earlier.ask}”."
            return {"answer": "likely" if earlier.has else "open", "basis": "earlier", "detail": detail}
        if close.is_personal and all(skill.kind == "practice" for skill in ask.skills) and not exact.shown:
            return {"answer": "open", "is_personal": True}
        if exact.from_elsewhere:
            return {"answer": "open", "detail": f"It asks for one from {exact.from_elsewhere}."}
        if exact.in_other_subject:
            is_near = "related" in ask.quote and self._closest(ask, exact.held, _NEAR_SUBJECT)
            return {"answer": "likely" if is_near else "open", "detail": "The subject is another one.", "proofs": 0}
        if not close.is_general and (strange := self._unknown_names(ask)) and not exact.shows_a_name:
            return {"answer": "open", "detail": f"Nothing names {in_series(strange, 'or')}."}
        # What is only nice to have is mostly a speciality, and likeness can't tell it from the trade around it.
        is_speciality = ask.priority == "preferred" and not (close.is_general or exact.shown or exact.held)
        if is_speciality and not stems(gist(ask.quote)) <= self.words:
            return {"answer": "open", "detail": detail}
        held = self._closest(ask, self.credentials if exact.wants_credential else self.holdings)
        is_close = scores.max(initial=0) >= (_LIKELY_ABILITY if close.is_general else _LIKELY)
        is_shown = held or exact.held or exact.shown or (is_close and not exact.wants_credential)
        lacks_most = len(exact.unshown) > exact.shown and (exact.wants_credential or not OPEN_ENDED.search(ask.quote))
        if lacks_most or not is_shown:
            return {"answer": "open", "detail": detail}
        if years_named(ask.quote) and not exact.held:
            detail = detail or "Whether it adds up to the years is for a person to say."
        return {"answer": "likely", "detail": detail, "held": tuple(dict.fromkeys(exact.held or filter(None, [held])))}

    def _unknown_names(self, ask: Qualification) -> list[str]:
        """A likeness can't tell one industry or standard from the next, so where an ask names any, one must be here."""
        names = [found[1] or found[2] for found in _NAME.finditer(ask.quote) if gist(found[1] or found[2])]
        is_title_case = 2 * len(names) > len(ask.quote.split())
        return [] if is_title_case or any(stems(name) & self.words for name in names) else list(dict.fromkeys(names))

    def _closest(self, ask: Qualification, names: Sequence[str], least: float = _LIKELY_HELD) -> str:
        if not self.likeness or not names:
            return ""
        alike = self.likeness.vectors(names) @ self.likeness.vector(gist(ask.quote) or ask.quote)
        return names[int(alike.argmax())] if alike.max() >= least else ""
