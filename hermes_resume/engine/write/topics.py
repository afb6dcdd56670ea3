"""What a met ask is about, in words that can stand in the candidate's own sentence."""

import re

from hermes_resume.engine.match.gist import gist
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.reading import CREDENTIALS, Reading, SkillMention
from hermes_resume.engine.vocabulary import find_terms
from hermes_resume.language.verbs import AUXILIARIES, is_also_noun, is_past, is_present
from hermes_resume.language.words import is_person

_MOST_WORDS = 7
# A yes to alternatives or examples doesn't say which of them is true, and a figure belongs to the posting.
_NOT_ONE_THING = re.compile(r"[,;:()/\d]|\b(?:or|such as|including|your?|our|we|is|are)\b", re.IGNORECASE)


def skills_in(ask: Ask, reading: Reading) -> list[SkillMention]:
    named = (skill for asked in reading.asks if asked.quote == ask.quote for skill in asked.skills)
    return [skill for skill in named if skill.kind not in CREDENTIALS]


def confirmed_topic(ask: Ask) -> str:
    """Words that can follow "background in". Empty unless a person said that facts show this very thing."""
    if (ask.answer, ask.basis) != ("met", "person") or not ask.proofs or ask.is_personal:
        return ""
    topic = gist(ask.quote)
    before, found, _ = ask.quote.partition(topic) if topic else ("", "", "")
    words = topic.lower().split()
    if not found or len(words) > _MOST_WORDS or _NOT_ONE_THING.search(topic):
        return ""
    if any(span.kind in CREDENTIALS for span in find_terms(ask.quote)):
        return ""
    # In "coursework in law" or "exposure to audits", the first word says how little of it there was.
    if words[1:2] in (["in"], ["to"], ["with"]) and not words[0].endswith("ing"):
        return ""
    follows_helper = not {"to", *AUXILIARIES}.isdisjoint(before.lower().split()[-1:])
    is_verb = is_present(words[0]) and not words[0].endswith("ing") and not is_also_noun(words[0])
    # "Supervisory experience" leaves only an adjective, and "a team player" is a person.
    is_adjective = len(words) == 1 and not (words[0].endswith("ing") or is_also_noun(words[0]))
    is_someone = len(words) < 3 and is_person(words[-1].removesuffix("ship"))
    if follows_helper or is_verb or is_past(words[0]) or is_adjective or is_someone:
        return ""
    return topic if before else in_sentence(topic)


def in_sentence(words: str) -> str:
    """Without the capital that they had only for coming first."""
    first = words.split()[0]
    is_name = any(span.start == 0 and span.kind != "practice" for span in find_terms(words))
    is_common = is_also_noun(first.lower()) or is_present(first.lower()) or words[1:].islower()
    return words[0].lower() + words[1:] if first[1:].islower() and is_common and not is_name else words
