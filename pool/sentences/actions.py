"""Whether a clause has the candidate doing something: "Rewired 12 panels", "In May I also taught…"."""

import re
from itertools import pairwise, takewhile

from pool.sentences.lexicon import is_past, is_present, is_work_verb, pattern, straighten, tokens, words

_LABEL = re.compile(r"[^\s:]{1,30}(?: [^\s:]{1,30}){0,4}(?::| [—–-]) ")
_OPENING_PHRASE = re.compile(r"[^;]{2,160}?(?:, (?!and |or )| (?=(?:I|we) ))")
_SUBJECT = re.compile(
    r"(?:I|we|(?:my|an?|our|the|two|three) (?:\w+ ){1,2}and I|(?:my|our) (?:team|crew) of \w+)"
    r"(?:'ve|'m(?= responsible| in charge)| have| had(?= \w+ed\b))? ",
    re.IGNORECASE,
)
_MIN_WORDS_WITH_UNKNOWN_VERB = 3
_COUNTED = re.compile(r"\d[\d,.-]*|the|a|an|all|every|each|up|over|about")


def is_action(clause: str) -> bool:
    clause = straighten(clause)
    label = _LABEL.match(clause)
    if label and (pattern("inaction").match(clause) or _has_own_subject(["", *_lowered(label[0])])):
        return False
    return _acts(clause) or (label is not None and _acts(clause[label.end() :]))


def has_other_doer(clause: str) -> bool:
    """Opens like "The lead engineer designed" or "Support staff handled"."""
    opening = [*_lowered(clause)[:7], ""]
    return any(
        is_person(word) and is_past(verb) and after not in words("prepositions")
        for word, verb, after in zip(opening[:4], opening[1:], opening[2:], strict=False)
    )


def is_person(word: str) -> bool:
    return word in words("people") or word.removesuffix("s") in words("people")


def _acts(clause: str) -> bool:
    clause = _without_adverbs(_without_opening_phrase(clause))
    subject = _SUBJECT.match(clause)
    predicate = _without_adverbs(clause[subject.end() :]) if subject else clause
    if pattern("duties").match(predicate):
        return True
    said = _lowered(predicate)
    if len(said) < 2 or not said[0][0].isalpha() or pattern("inaction").match(predicate):
        return False
    if said[0] in words("function_words") | words("auxiliaries") or "'" in said[0]:
        return False
    if not is_work_verb(said[0]) and not _tells_of_work(said, predicate):
        return False
    if subject:
        # "We use Jira" describes the workplace, while "We cut waste by half" is a deed.
        return subject[0][0] in "Ii" or is_past(said[0])
    if _has_own_subject(said) or said[0] in words("not_verbs") - words("verbs"):
        return False
    return is_past(said[0]) or (_reads_as_present(said) and not has_other_doer(predicate))


def _tells_of_work(said: list[str], predicate: str) -> bool:
    """After "Took", "Got" or a verb that no list has, the rest of the clause must speak for it."""
    has_measured_gain = pattern("gains").search(predicate)
    if pattern("misgivings").search(predicate) and not has_measured_gain:
        return False
    return said[0] in words("light_verbs") or sum(word[0].isalnum() for word in said) >= _MIN_WORDS_WITH_UNKNOWN_VERB


def _reads_as_present(said: list[str]) -> bool:
    verb, after = said[:2]
    if after in {"of", ":", "by"} or (is_past(after) and (len(said) < 4 or said[2] in words("prepositions"))):
        return False
    if is_present(verb):
        return True
    # An unlisted verb shows by what comes next: "Spatchcock 40 hens", "Shuck and plate oysters".
    paired = after in {"and", ","} and len(said) > 3 and is_present(said[2]) and not said[2].endswith("s")
    takes_object = len(said) > 3 and bool(_COUNTED.fullmatch(after)) and not re.fullmatch(r"(19|20)\d\d", after)
    is_noun = verb.endswith(("s", "y", "tion", "ment")) or verb in words("not_verbs") or is_person(verb)
    return (paired or takes_object) and not is_noun


def _has_own_subject(said: list[str]) -> bool:
    """In "Automated tests were QA's job" the first word only looks like a verb."""
    main_clause = takewhile(lambda word: word not in words("clause_openers") and word[0].isalnum(), said[1:])
    return any(word in words("auxiliaries") and before != "and" for before, word in pairwise(["", *main_clause]))


def _without_opening_phrase(clause: str) -> str:
    if clause.partition(" ")[0].lower() not in words("phrase_openers"):
        return clause
    phrase = _OPENING_PHRASE.match(clause)
    return clause[phrase.end() :] if phrase else clause


def _without_adverbs(clause: str) -> str:
    while adverb := pattern("adverbs").match(clause):
        clause = clause[adverb.end() :].lstrip(", ")
    return clause


def _lowered(text: str) -> list[str]:
    return [token.lower() for token in tokens(text)]
