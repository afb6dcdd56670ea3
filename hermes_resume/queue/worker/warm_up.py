from datetime import date

from hermes_resume.engine.pipeline import assess, tailor
from hermes_resume.engine.render.printing import renderer_problem
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import RunOptions
from pool.schema.inputs import Inputs
from pool.schema.profile import Profile


def warm_up() -> None:
    """Load the vocabulary, the fonts and the renderer, which would otherwise hold up a process's first run."""
    engine = assess if renderer_problem() else tailor
    posting = Posting(job_description="Requirements: Python", location="Paris, France")
    engine(Inputs(profile=Profile(name="Nobody")), posting, RunOptions(as_of=date(2026, 1, 1), force=True))
