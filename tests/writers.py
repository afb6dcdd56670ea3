"""What a model would answer, for the `endpoint` fixture."""

import json

from hermes_resume.engine.write.resume_form import resume_form
from tests.builders import sample_inputs


def sent(body):
    """The JSON data of a request."""
    return json.loads(body["messages"][-1]["content"])


def writing(texts, summary=None, *, inputs=None, doubted=()):
    """Gives `texts`, by the ids of facts in `inputs`, and other lines unchanged. A text of None is left out.

    `summary` is a text and the ids of its facts. The second opinion approves all but the texts in `doubted`.
    It cites no fact for any ask.
    """
    id_of = {resume_form(fact.text): fact.id for *_, fact in (inputs or sample_inputs()).placed_facts()}

    def answer(body):
        data = sent(body)
        if "asks" in data:
            return {"proofs": []}
        if "claims" in data:
            return {"verdicts": [{"id": row["id"], "supported": row["claim"] not in doubted} for row in data["claims"]]}
        lines = [{"id": item["id"], "text": texts.get(id_of.get(item["text"]), item["text"])} for item in data["facts"]]
        reply = {"lines": [line for line in lines if line["text"] is not None]}
        if summary:
            cited = [item["id"] for item in data["facts"] if id_of.get(item["text"]) in summary[1]]
            reply["summary"] = {"text": summary[0], "fact_ids": cited}
        return reply

    return answer
