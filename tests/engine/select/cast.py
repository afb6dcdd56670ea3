from datetime import date

from hermes_resume.engine.select import select
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.reading import Reading, SkillMention

TODAY = date(2026, 6, 1)


def wants(name, *facts, priority="required", standing="provable"):
    return Requirement(label=name, names=(name,), priority=priority, standing=standing, terms=(name,), facts=facts)


def choose(inputs, *requirements, title="Accountant", text=""):
    skills = [SkillMention(name=r.label, quote=r.label, priority=r.priority) for r in requirements]
    return select(inputs, Reading(title=title, skills=skills), requirements, TODAY, text)


def ids(selection):
    return [line.id for line in selection.lines]


def reasons(selection):
    return {runner_up.line.id: runner_up.reason for runner_up in selection.set_aside}
