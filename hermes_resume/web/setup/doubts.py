"""Open doubts, as the set-up shows them."""

from typing import NamedTuple

from hermes_resume.web.setup.placing import name_of
from pool.confirming import open_doubts
from pool.schema.evidence import Doubt
from pool.schema.inputs import Inputs


class ShownDoubt(NamedTuple):
    doubt: Doubt
    subject: str
    # The form that changes the value. The profile's forms are on a page of their own.
    key: str


def shown_doubts(inputs: Inputs) -> list[ShownDoubt]:
    owners = {}
    for entry in inputs.entries:
        owners[entry.id] = (name_of(entry, entry.roles[0]), f"entry.{entry.id}")
        owners |= {role.id: (name_of(entry, role), f"role.{role.id}") for role in entry.roles}
    return [
        ShownDoubt(doubt, *owners.get(doubt.about, ("Profile" if doubt.field else "The resume", "")))
        for doubt in open_doubts(inputs)
    ]
