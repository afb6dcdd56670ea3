from feedback.evaluation.judging.compare import Case
from feedback.evaluation.judging.scenario import Expectation, Scenario
from feedback.evaluation.judging.trial import Trial
from tests.conftest import BACKEND_JOB, TODAY


def scenario(posting=BACKEND_JOB, decision="pass", id="backend", **expect):
    return Scenario(id=id, posting=posting, expect=Expectation(decision=decision, **expect), as_of=TODAY)


def case(gain=0.0, **after):
    fields = {"score": None if "error" in after else 0.5 + gain, **after}
    return Case(scenario_id="a", before=Trial(scenario_id="a", score=0.5), after=Trial(scenario_id="a", **fields))


def with_fact(inputs, fact_id, **changes):
    def changed(role):
        facts = tuple(fact.model_copy(update=changes) if fact.id == fact_id else fact for fact in role.facts)
        return role.model_copy(update={"facts": facts})

    entries = tuple(entry.model_copy(update={"roles": tuple(map(changed, entry.roles))}) for entry in inputs.entries)
    return inputs.model_copy(update={"entries": entries})


def with_policy(inputs, **policy):
    return inputs.model_copy(update={"policy": inputs.policy.model_validate(policy)})
