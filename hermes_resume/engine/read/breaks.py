"""Where a line of a posting falls into sentences and bullets, also when its line breaks were lost."""

import re

from hermes_resume.engine.read.markup import without_marker

_BULLET = re.compile(r"[•●▪■◦‣➢➤►✓✔\uf0b7\uf0a7]|·(?<=[ .]·)| [-–] (?<=[.:;] [-–] )")
_SENTENCE_END = re.compile(r"[.!?](?:[\"”)]? (?=[\"“(]?[A-Z0-9])|(?=[A-Z][a-z]|[A-Z] |\d\+|\d-\d+ ))")
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.?g|i\.?e|vs|incl|approx|[Mm]in|[Ee]x|Sr|Jr|St|Dr|Mr|Ms|Mrs|No|Inc|Ph|Ft)|(?<![\w+#])[A-Z]\.[A-Za-z]"
    r"|(?<![\w+#/])[BMU]|^\d{1,2}|^|\s)$"
)
_JOINT = re.compile(r"[A-Z](?<=[a-z]{3}[A-Z])(?=[a-z]| )|[A-Z](?<=[):][A-Z])(?=[a-z])|\d(?<=[a-z]{4}\d)(?=\+|-\d| y)")


def split_line(line: str) -> list[str]:
    pieces = []
    for bullet in _BULLET.split(line):
        cuts = [end.end() for end in _SENTENCE_END.finditer(bullet) if _ends_sentence(bullet, end.start())]
        cuts += [joint.start() for joint in _JOINT.finditer(bullet) if _was_a_break(bullet, joint.start())]
        bounds = [0, *sorted(cuts), len(bullet)]
        pieces += [bullet[start:end].strip() for start, end in zip(bounds, bounds[1:], strict=False)]
    return [text for piece in pieces if (text := without_marker(piece)).strip(".0123456789 ")]


def _ends_sentence(text: str, stop: int) -> bool:
    return not _ABBREVIATION.search(text[max(0, stop - 8) : stop])


def _was_a_break(text: str, joint: int) -> bool:
    return text[max(0, joint - 30) : joint].rpartition(" ")[2].islower()
