"""A first-person sentence as a bullet. Where a pronoun can't go without changing the claim, it stays."""

import re
from functools import lru_cache
from pathlib import Path

from hermes_resume.language.sentences import split_sentences
from hermes_resume.language.verbs import ing_form, is_past, past_of_participle
from hermes_resume.language.words import read_word_list

HONOURS = read_word_list(Path(__file__).with_name("honours.txt"))

_FILLER = r"(?:also|then|later|additionally|subsequently|personally)"
_SUBJECT_I = r"I(?:['’](?:ve|m)\b)?"
_OPENING_I = re.compile(rf"(?:(?i:{_FILLER}|and|so),? )?(?P<subject>{_SUBJECT_I}|i) (?P<rest>[a-z].*)")
_OPENING_WE = re.compile(rf"(?:(?i:{_FILLER}),? )?[Ww]e(?:['’]ve| have)? (?:{_FILLER} )?(?P<rest>(?P<verb>[a-z-]+).*)")
_WITH_SOMEONE = re.compile(r"(?P<who>[\w'’-]+(?: [\w'’-]+){0,3}) and I (?P<rest>(?P<verb>[a-z-]+).*)")
_INNER_I = re.compile(
    rf"(?P<link>[,;:]|,? (?:and|but|so|then|where)|(?<=^Last) \w+|(?<=^In) \d{{4}}) "
    rf"(?P<subject>{_SUBJECT_I}) (?!(?:and|or|to|in|of) )"
    r"(?P<rest>[a-z][^,;:]*?(?= (?:and|but|so|then|where) I\b|[,;:]|$))"
)
# "...that a colleague and I built" shares the credit; "...in Python and I tested" doesn't.
_ENDS_WITH_COMPANION = re.compile(
    r"\b(?:(?:that|which|whom?|when|while|after|where)(?: [\w-]+){1,3}|(?:my|our) [\w-]+|[IVX]+"
    r"|(?<!\bin )(?<!\bon )(?<!\bto )(?<!\bat )(?<!\bwith )[A-Z][a-z]+)$"
)
_POSSESSIVE = re.compile(r"(?<![\w/-])(?:my|our|^My|^Our) (?=[a-z0-9]|[A-Z]{2})(?=(?P<next>[\w-]+))")
_ABBREVIATION_AT_END = re.compile(r"(?:\b(?:[A-Za-z]\.){2}|\b(?:etc|Inc|Ltd|Co|Corp|Jr|Sr)\.|\.\.)$")
_QUOTED = re.compile(r"[\"“][^\"“”]*[\"”]")
_FIRST_PERSON = re.compile(r"(?:^|[\s(])(?:I['’]|I [a-z]|[Mm]y |me\b|myself\b|[Ww]e )")


@lru_cache(maxsize=10_000)
def resume_form(text: str) -> str:
    form = " ".join(_without_pronouns(sentence) for sentence in split_sentences(text)) or text
    return form if _ABBREVIATION_AT_END.search(form) else form.removesuffix(".") or form


def is_first_person(text: str) -> bool:
    return _FIRST_PERSON.search(text) is not None


def _without_pronouns(sentence: str) -> str:
    # The words of a quotation or a title are someone's exact words, so only what precedes one may change.
    quoted = _QUOTED.search(sentence)
    own, exact = (sentence[: quoted.start()], sentence[quoted.start() :]) if quoted else (sentence, "")
    form = _INNER_I.sub(_inner_clause, _opening(own))
    form = _POSSESSIVE.sub(_article, form.replace(" on my own", " independently"))
    form = re.sub(r"(?<= and )have ([a-z-]+)", lambda found: past_of_participle(found[1]) or found[0], form)
    first_word = form.partition(" ")[0]
    # A name that the candidate began with, such as "dbt", keeps its letter case.
    if is_past(first_word) or (first_word.islower() and not own.startswith(first_word)):
        form = form[0].upper() + form[1:]
    return form + exact


def _opening(sentence: str) -> str:
    if found := _OPENING_I.fullmatch(sentence):
        return _predicate(found["subject"], found["rest"])
    if (found := _OPENING_WE.fullmatch(sentence)) and (past := past_of_participle(found["verb"])):
        return f"jointly {past}{found['rest'].removeprefix(found['verb'])}"
    if (found := _WITH_SOMEONE.fullmatch(sentence)) and _is_companion(found["who"]) and is_past(found["verb"]):
        who = re.sub(r"^(?:An?|The|My|Our|One|Two|Three|Four|Another)\b", lambda word: word[0].lower(), found["who"])
        return f"with {who}, {found['rest']}"
    return sentence


def _is_companion(words: str) -> bool:
    return words.split()[0] != "I" and not any(is_past(word.lower()) for word in words.split())


def _predicate(subject: str, rest: str) -> str:
    """What follows "I", in words that can stand without it."""
    helper = {"ve": "have ", "m": "am "}.get(subject[2:], "")
    rest = re.sub(rf"^((?:have |had |am |was )?)(?:{_FILLER} )+", r"\1", helper + rest)
    verb, _, after = rest.partition(" ")
    following, space, tail = after.partition(" ")
    if verb in {"have", "had"} and (past := past_of_participle(following)):
        return past + space + tail
    if verb in {"am", "was"}:
        if after.startswith(HONOURS) or (verb == "am" and following.endswith("ing")):
            return after
        if following in {"a", "an", "the"}:
            return f"{'serve' if verb == 'am' else 'served'} as {after}"
    return rest


def _inner_clause(found: re.Match[str]) -> str:
    link, predicate = found["link"], _predicate(found["subject"], found["rest"])
    verb, space, rest = predicate.partition(" ")
    before = found.string[: found.start()]
    if link.endswith("where"):
        # Without a comma, "where" picks out a place ("the ward where I trained") and the clause can't be moved.
        return f", {ing_form(verb)}{space}{rest}" if link.startswith(",") and is_past(verb) else found[0]
    if link in {",", ";", ":"}:
        return f"{link} {predicate}"
    if found.start() <= len("Last"):
        return f"{link}, {predicate}"
    if link == " and" and _ENDS_WITH_COMPANION.search(before[-80:]):
        return found[0]
    speaks_of_candidate = is_past(before.partition(" ")[0].lower())
    return f"{link} {predicate}" if speaks_of_candidate else f"; {predicate}"


def _article(found: re.Match[str]) -> str:
    following = found["next"]
    if following == "own":
        return ""
    # "The first app" would claim more than "my first app" does.
    is_personal_first = following == "first" and found[0].lower() == "my "
    if is_personal_first and not re.match(
        r"first (?:\w+ )?(?:day|week|month|quarter|year)", found.string[found.end() :]
    ):
        return "a "
    return "the "
