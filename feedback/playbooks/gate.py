"""A playbook may tighten a gate and never loosens one: no score would show it, since the gate isn't scored."""

import math
from collections.abc import Callable

from pool.edits.phrasing import POLICY_NAMES
from pool.schema.policy import GatePolicy

NEVER_LOOSENED = "A playbook never loosens a gate."

# The higher, the more resumes are held.
_STRICTNESS: dict[str, Callable[[GatePolicy], float]] = {
    "min_lines": lambda gate: gate.min_lines,
    "max_gaps": lambda gate: -math.inf if gate.max_gaps is None else -gate.max_gaps,
    "hold_new_wording": lambda gate: gate.hold_new_wording,
    "acceptances": lambda gate: gate.acceptances,
}


def without_loosening(offered: GatePolicy, own: GatePolicy) -> tuple[GatePolicy, list[str]]:
    """`offered`, with defaults in place of the changed settings that are looser than `own`, and their names."""
    changed = offered.model_dump(exclude_defaults=True)
    looser = [name for name in changed if _STRICTNESS[name](offered) < _STRICTNESS[name](own)]
    kept = GatePolicy(**{name: value for name, value in changed.items() if name not in looser})
    return kept, [f"The setting “{POLICY_NAMES[f'gate.{name}']}”" for name in looser]
