import re
from itertools import pairwise

from pool.sentences.actions import has_other_doer, is_action
from pool.sentences.asides import has_caveat, is_admission, is_private
from pool.sentences.filler import is_filler
from pool.sentences.lexicon import is_past, pattern, tokens, words
from pool.sentences.results import is_result

_ATTACHMENT = re.compile(r"; | ?— ?| [–-]{1,2} | \(|, and (?=(?:I|it|the|my|we|they|he|she) )")
_PRONOUNS = {"i", "me", "my", "mine", "we", "he", "she", "they", "it", "it's", "that's", "i'm", "i'd"}


def is_deed(text: str) -> bool:
    """The sentence plainly says what the candidate did or achieved, and nothing in it must stay off the page."""
    if is_private(text) or has_caveat(text) or is_admission(text) or is_filler(text):
        return False
    main, *attached = _ATTACHMENT.split(text)
    tells_of_work = is_action(text) or is_result(main if len(main.split()) > 3 else text)
    return tells_of_work and not any(map(_is_remark, attached))


def _is_remark(attachment: str) -> bool:
    """A clause that is no deed, as against a detail such as "(AUC 0.9)" or "; waits fell 20%"."""
    clause = attachment.partition(")")[0]
    if is_action(clause) or is_result(clause):
        return False
    said = [token.lower() for token in tokens(clause) if token != "IT"]
    if len(said) > 1 and pattern("inaction").match(clause):
        return True
    has_verb = any(word in words("auxiliaries") for word in said) or _has_verb_with_object(said)
    return has_verb or has_other_doer(clause) or bool(_PRONOUNS.intersection(said))


def _has_verb_with_object(said: list[str]) -> bool:
    pairs = pairwise(said[1:])
    return any(is_past(verb) and after in {"the", "most", "all", "a", "an", "everything"} for verb, after in pairs)
