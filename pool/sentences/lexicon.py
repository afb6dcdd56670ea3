"""The word and pattern lists in lists/, and the verb forms that follow from them."""

import re
from functools import cache
from pathlib import Path

_LISTS = Path(__file__).parent / "lists"
_VERB_ENDING = re.compile(r"[a-z]{3}(ize|ify|yze|yse)$")
_PREFIX = re.compile(r"(?:[a-z]+-)+|re|co|de|pre|un|over")


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(word for line in _lines(name) for word in line.split())


@cache
def pattern(name: str) -> re.Pattern[str]:
    """Any line of the list, as whole words in any case. `<people>` in a line stands for any word of that list."""
    either = re.sub(r"<([a-z_]+)>", lambda match: any_of(match[1]), "|".join(_lines(name)))
    return re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)


def any_of(name: str) -> str:
    return f"(?:{'|'.join(sorted(words(name)))})"


def tokens(text: str) -> list[str]:
    return re.findall(r"\w+(?:['.-]\w+|,\d+)*|[^\w\s]", straighten(text))


def straighten(text: str) -> str:
    return text.replace("’", "'").replace("‑", "-")


def is_past(word: str) -> bool:
    last = word.rpartition("-")[2]
    regular = len(last) > 3 and last.endswith("ed") and not last.endswith("eed")
    return regular or _listed(word, "irregular_verbs")


def is_present(word: str) -> bool:
    """True for "audit", "audits" and "auditing"."""
    return any(_listed(stem, "verbs") or _VERB_ENDING.search(stem) for stem in _stems(word))


def is_work_verb(word: str) -> bool:
    """A listed verb in any tense, unless it tells of private life as readily as of work."""
    if word in words("light_verbs"):
        return False
    stems = (word[:-1], word[:-2], word[:-3], word[:-3] + "y") if word.endswith("ed") else ()
    return is_present(word) or _listed(word, "irregular_verbs") or any(map(is_present, stems))


def is_foreign(text: str) -> bool:
    """In another script, or with the small words of another language and none of English."""
    letters = [c for c in text if c.isalpha()]
    if 3 * sum(c > "\u024f" for c in letters) > len(letters):
        return True
    seen = set(tokens(text))
    return len(seen & words("foreign")) >= 2 and not seen & (words("function_words") - {"a", "in", "an", "as", "no"})


def _stems(word: str) -> set[str]:
    if word.endswith("ing"):
        return {word, word[:-3], word[:-3] + "e", word[:-4]}
    if word.endswith("s"):
        return {word, word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"}
    return {word}


def _listed(word: str, name: str) -> bool:
    prefix = _PREFIX.match(word)
    return word in words(name) or (prefix is not None and word[prefix.end() :] in words(name))


def _lines(name: str) -> list[str]:
    lines = (_LISTS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
