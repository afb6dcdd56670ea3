"""Signing off a run, which also says what is expected of its posting from now on."""

from django.contrib.auth.models import User
from django.db import transaction

from feedback.evaluation import scenarios
from feedback.evaluation.judging.scenario import Expectation
from feedback.models import Statement
from hermes_resume.runs import sign_off
from hermes_resume.runs.models import Run


@transaction.atomic
def accept(run: Run, reviewer: User) -> None:
    sign_off.accept(run, reviewer)
    _expect(run, reviewer, Expectation(decision="pass"))


@transaction.atomic
def send_back(run: Run, reviewer: User, reason: str = "") -> None:
    sign_off.send_back(run, reviewer, reason)
    # It asks for a better resume, unless someone says that there should have been none.
    _expect(run, reviewer, Expectation(decision="pass"), implied=True)


@transaction.atomic
def agree_with_skip(run: Run, reviewer: User) -> None:
    sign_off.agree_with_skip(run, reviewer)
    _expect(run, reviewer, Expectation(decision="skip"))


@transaction.atomic
def withdraw(run: Run, reviewer: User) -> None:
    sign_off.withdraw(run, reviewer)
    signed = Statement.objects.filter(source=Statement.Source.SIGN_OFF, author=reviewer.username)
    scenarios.withdraw(run.posting.candidate, signed.filter(scenario__job=run.posting))


def _expect(run: Run, reviewer: User, expect: Expectation, *, implied: bool = False) -> None:
    statement = Statement(source=Statement.Source.SIGN_OFF, implied=implied)
    scenarios.add_statement(run.posting, expect, statement, author=reviewer.username)
