"""Whether a line of a resume is new, known, or another wording of a fact."""

import re

from pool.ids import FreeIds, fact_id
from pool.merging.recognition import MIN_LIKENESS, likeness, vocabulary_of
from pool.merging.resume.pairing import best_pairs, closeness, numbers
from pool.merging.resume.past import gist
from pool.merging.resume.questions import Difference, Questions
from pool.schema.evidence import Entry, Fact, Role
from pool.schema.inputs import Inputs


class FactMerge:
    def __init__(self, current: Inputs, questions: Questions, ids: FreeIds) -> None:
        self.questions, self.ids = questions, ids
        self.ours = {placed.fact.id: placed.fact for placed in current.placed_facts()}
        # Our facts that took the resume's words, by id.
        self.replaced: dict[str, Fact] = {}
        # The ids of the resume's facts that we have already.
        self.known: set[str] = set()
        self.withdrawn = self._withdrawn(current)
        texts = [*self.withdrawn, *(fact.text for fact in self.ours.values())]
        self.vocabularies = {text: vocabulary_of(text) for text in texts}

    def additions(self, entry: Entry, subject: str, ours: Role, theirs: Role) -> list[Fact]:
        printing = [fact for role in entry.roles for fact in role.facts if fact.id in self.ours and not fact.hidden]
        known = {gist(text) for fact in printing for text in (fact.text, fact.wording)}
        # A fact that the resume has word for word can't also be what another of its lines rewords.
        repeated = {gist(fact.text) for fact in theirs.facts}
        rivals = self.withdrawn | {fact.text: fact for fact in printing if gist(fact.text) not in repeated}
        twins = self._twins([fact.text for fact in theirs.facts if gist(fact.text) not in known], rivals, ours)
        new_ids: dict[str, str] = {}
        added = []
        for fact in theirs.facts:
            if gist(fact.text) in known:
                self.known.add(fact.id)
            elif fact.text not in twins or self._is_wanted(
                subject, fact.text, twins[fact.text], rivals[twins[fact.text]]
            ):
                new_ids[fact.id] = self.ids.claim(fact_id(entry.id, fact.text))
                added.append(Fact(id=new_ids[fact.id], text=fact.text, follows=new_ids.get(fact.follows or "")))
        return added

    def _withdrawn(self, current: Inputs) -> dict[str, Fact | None]:
        """Words that no longer print, each with the fact that had them, if it is still there."""
        ever: dict[str, Fact | None] = {fact.text: None for fact in current.tombstones}
        ever |= {text: self.ours.get(owner) for text, owner in self.questions.past.facts.items()}
        ever |= {fact.text: fact for fact in self.ours.values()}
        printing = {text for fact in self.ours.values() if not fact.hidden for text in (fact.text, fact.wording)}
        return {text: fact for text, fact in ever.items() if text not in printing}

    def _twins(self, lines: list[str], rivals: dict[str, Fact | None], role: Role) -> dict[str, str]:
        """Maps each line to the text in `rivals` that it rewords.

        Other roles often did similar work, so a text of another role counts only if it has nearly the same words.
        """
        near = {text: fact.id if fact else text for text, fact in rivals.items() if fact is None or fact in role.facts}
        scores = {(line, text): closeness(line, text) for line in lines for text in near}
        pairs = best_pairs((score, line, near[text]) for (line, text), score in scores.items())
        twins = {}
        for line in lines:
            words = vocabulary_of(line)
            score, nearest = max(((likeness(words, self.vocabularies[text]), text) for text in rivals), default=(0, ""))
            if line in pairs and score < 1:
                twins[line] = max((scores[line, text], text) for text in near if near[text] == pairs[line])[1]
            elif score >= MIN_LIKENESS or (nearest and _without_numbers(line) == _without_numbers(nearest)):
                twins[line] = nearest
        return twins

    def _is_wanted(self, subject: str, text: str, nearest: str, ours: Fact | None) -> bool:
        """Whether to add the line. If it replaces a fact instead, that is recorded."""
        if ours is None:
            return self.questions.brings_back(subject, text)
        earlier = [old for old, fact in self.withdrawn.items() if fact == ours]
        is_stale = numbers(text) != numbers(ours.text) and numbers(text) in map(numbers, earlier)
        cause = "This line was corrected earlier." if is_stale and not ours.hidden else _cause(ours, nearest, text)
        difference = Difference(subject, cause, ours.text, text, may_keep_both=not (ours.hidden or is_stale))
        choice = self.questions.choose(difference)
        if choice != "take":
            return choice == "both"
        replacement = ours.model_copy(update={"text": text, "wording": "", "hidden": False})
        # If another line of the resume has replaced the fact already, this one is added beside it.
        return self.replaced.setdefault(ours.id, replacement) != replacement


def _cause(ours: Fact, nearest: str, theirs: str) -> str:
    if ours.hidden:
        return "This line is hidden. Taking the resume's lets it print again."
    if nearest != ours.text:
        return "This line was corrected earlier."
    return "Nearly the same." if numbers(ours.text) == numbers(theirs) else "A number differs."


def _without_numbers(text: str) -> str:
    return re.sub(r"[\d.,]+", "", gist(text))
