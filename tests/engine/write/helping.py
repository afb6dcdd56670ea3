from datetime import date

from hermes_resume.engine.pipeline import preview
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.language.likeness import available_likeness, likeness_named
from pool.ids import answer_id
from pool.schema.evidence import Answer


def job_report(inputs, title, *asks):
    """The arguments that both an offer and the weak lines take."""
    text = f"{title}\n\nRequirements\n" + "\n".join(f"- {ask}" for ask in asks or ["Reliable and on time"])
    options = RunOptions(as_of=date(2026, 6, 15), force=True)
    report = preview(inputs, Posting(job_description=text, title=title), options)
    return inputs, report, likeness_named(available_likeness())


def confirmed(inputs, ask, *facts):
    return inputs.model_copy(update={"answers": (*inputs.answers, Answer(id=answer_id(ask), ask=ask, facts=facts))})
