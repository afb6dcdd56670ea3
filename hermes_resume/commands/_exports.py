"""The files that `tailor` writes beside a posting's report and PDF."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from hermes_resume.engine.letter.values import Letter
    from hermes_resume.engine.values.posting import Posting
    from hermes_resume.engine.values.report import Report
    from pool.schema.inputs import Inputs

_FORMATS = ("docx", "md", "txt", "json")
_LETTER_FORMATS = ("docx", "txt")


def read_formats(context: click.Context, option: click.Parameter, given: Sequence[str]) -> tuple[str, ...]:
    """The PDF is always written, so naming it is allowed and adds nothing."""
    named = [name.lstrip(".") for listed in given for name in listed.lower().replace(",", " ").split()]
    if unknown := [name for name in named if name not in (*_FORMATS, "pdf")]:
        raise click.BadParameter(f"{unknown[0]!r} is not one of {', '.join(_FORMATS)}.")
    return tuple(name for name in _FORMATS if name in named)


@dataclass(frozen=True)
class Exports:
    formats: tuple[str, ...]
    with_letter: bool

    def endings(self) -> list[str]:
        """Of every file that these options can write, whether the run is held or not."""
        kinds = [("resume", extension) for extension in self.formats]
        if self.with_letter:
            kinds += [("letter", extension) for extension in ("pdf", *self._letter_formats())]
        return [_ending(what, extension, status) for what, extension in kinds for status in ("ready", "held")]

    def make(self, inputs: "Inputs", posting: "Posting", report: "Report") -> "tuple[dict[str, bytes], Letter | None]":
        """Each file by the ending of its name, and the letter."""
        if report.resume is None or not self.endings():
            return {}, None
        from hermes_resume.engine.export.formats import WRITERS, export_resume
        from hermes_resume.engine.letter.checking import make_letter
        from hermes_resume.engine.letter.layout import printable_letter

        files = {
            _ending("resume", extension, report.status): export_resume(report, inputs.profile, extension)
            for extension in self.formats
        }
        if not self.with_letter:
            return files, None
        letter, pdf = make_letter(inputs, posting, report)
        files[_ending("letter", "pdf", letter.status)] = pdf
        for extension in self._letter_formats():
            files[_ending("letter", extension, letter.status)] = WRITERS[extension](printable_letter(letter, report))
        return files, letter

    def _letter_formats(self) -> list[str]:
        return [extension for extension in self.formats if extension in _LETTER_FORMATS]


def _ending(what: str, extension: str, status: str) -> str:
    return f".{what}{'' if status == 'ready' else '-DRAFT'}.{extension}"
