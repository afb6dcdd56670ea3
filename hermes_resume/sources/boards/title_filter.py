import re

from hermes_resume.engine.folding import fold


def title_passes(title: str, title_filter: str) -> bool:
    """Commas part the phrases. A title needs every word of one, and is left out by one that starts with a minus."""
    words = _words(title)
    wanted: list[bool] = []
    for phrase in map(str.strip, re.split(r"[,;\n]", title_filter)):
        if not (needed := _words(phrase)):
            continue
        if not phrase.startswith(("-", "–", "−")):
            wanted.append(needed <= words)
        elif needed <= words:
            return False
    return any(wanted) or not wanted


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w[\w+#]*", fold(text)))
