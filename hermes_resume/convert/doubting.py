"""A resume's own bullets were written for employers, so they count as confirmed. Its other lines wait for a person."""

from dataclasses import replace

from hermes_resume.convert.converted import Converted
from hermes_resume.convert.items import Items
from hermes_resume.convert.misreadings import doubts_in
from pool.confirming import all_unconfirmed, pool_lines
from pool.doubts import doubt_about
from pool.folder.uploads import taken_ids
from pool.schema.evidence import Entry, Role


def with_doubts_aside(converted: Converted) -> Converted:
    items = Items(taken_ids(converted.inputs))

    def sifted(entry: Entry, role: Role) -> Role:
        facts = tuple(fact for fact in role.facts if not doubt_about(fact.text))
        asides = items.notes(entry.id, (fact.text for fact in role.facts if fact not in facts), "aside")
        return role.model_copy(update={"facts": facts, "notes": (*asides, *role.notes)})

    entries = tuple(
        entry.model_copy(update={"roles": tuple(sifted(entry, role) for role in entry.roles)})
        for entry in converted.inputs.entries
    )
    inputs = converted.inputs.model_copy(
        update={"entries": entries, "doubts": (*converted.inputs.doubts, *doubts_in(converted.inputs))}
    )
    facts = {line.key for line in pool_lines(inputs) if line.prints}
    return replace(converted, inputs=all_unconfirmed(inputs, but=facts & converted.bullets))
