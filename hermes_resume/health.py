"""The checks behind `doctor` and the settings page. Import this only after Django has started."""

from collections.abc import Callable
from typing import NamedTuple

from fontTools.ttLib import TTFont, TTLibError

from hermes_resume.engine.endpoint import check_connection, configured_model
from hermes_resume.engine.render.fonts import font_files
from hermes_resume.engine.render.pango import renderer_problem
from pool.errors import UserError
from pool.models import Candidate
from pool.revisions import verify_chain


class Finding(NamedTuple):
    name: str
    ok: bool
    # One line. For a fault, it says how to mend it.
    message: str


def check_renderer() -> Finding:
    problem = renderer_problem()
    return Finding("Renderer", not problem, problem or "WeasyPrint and Pango load.")


def check_fonts() -> Finding:
    broken = []
    for name, path in font_files().items():
        try:
            with TTFont(path, lazy=True) as font:
                font.getBestCmap()
        except (OSError, TTLibError):
            broken.append(name)
    if broken:
        return Finding(
            "Fonts", False, f"Missing or damaged: {', '.join(broken)}. Reinstall the rendercv-fonts package."
        )
    return Finding("Fonts", True, f"All {len(font_files())} font files of the themes can be read.")


def check_history() -> Finding:
    """Covers every candidate and names those at fault, so it is only for whoever runs the installation."""
    faults = [
        f"{candidate.slug} (revision {', '.join(map(str, broken))})"
        for candidate in Candidate.objects.order_by("slug")
        if (broken := verify_chain(candidate))
    ]
    if faults:
        changed = "; ".join(faults)
        return Finding("History", False, f"Changed outside the app: {changed}. Restore the database from a backup.")
    return Finding("History", True, "Every revision matches its hash.")


def check_model() -> Finding:
    """Makes one small call, if a model is configured."""
    try:
        settings = configured_model()
    except UserError as error:
        return Finding("Model", False, str(error))
    if settings is None:
        return Finding("Model", True, "None is configured, and none is needed. Set HERMES_LLM_MODEL to use one.")
    call = check_connection(settings)
    if call.error:
        return Finding("Model", False, call.error)
    return Finding(
        "Model", True, f"{settings.model} at {settings.base_url or 'OpenAI'} answered in {call.seconds:.1f} s."
    )


CHECKS: tuple[Callable[[], Finding], ...] = (check_renderer, check_fonts, check_history, check_model)
