"""HERMES_TUNING_BUDGET: what one sweep, or one follow-up, may spend on the writing lessons."""

import math
import os
from collections.abc import Callable, Iterable
from threading import Lock

from hermes_resume.engine.values.model import ModelCall, ModelSettings, Question
from pool.errors import UserError

_AMOUNT = "HERMES_TUNING_BUDGET must be an amount such as 0.50, in the currency of the model's prices."


class BudgetSpentError(UserError):
    pass


class Budget:
    def __init__(self, paid: Iterable[ModelCall] = ()) -> None:
        """`paid` are the calls made before a restart. One whose cost is unknown uses up the whole budget."""
        self.setting = os.environ.get("HERMES_TUNING_BUDGET", "").strip()
        self.spent = sum((math.inf if call.cost is None else call.cost for call in paid), 0.0)
        self._paying = Lock()

    @property
    def limit(self) -> float | None:
        """None if there is no budget. It is parsed only here, so a typo stops only the work that spends money."""
        if not self.setting:
            return None
        try:
            limit = float(self.setting)
        except ValueError:
            raise UserError(_AMOUNT) from None
        if not 0 <= limit < math.inf:
            raise UserError(_AMOUNT)
        return limit

    def pay_for(self, question: Question, model: ModelSettings, ask: Callable[[Question], ModelCall]) -> ModelCall:
        """No call is made unless what is left would pay for its longest possible reply."""
        if (limit := self.limit) is None:
            return ask(question)
        dearest = _dearest(question, model)
        # One call at a time, since what is left isn't known until the last one has ended.
        with self._paying:
            if self.spent + dearest > limit:
                raise BudgetSpentError(f"The budget of {limit:g} in HERMES_TUNING_BUDGET doesn't cover another call.")
            call = ask(question)
            self.spent += dearest if call.cost is None else call.cost
        return call


def _dearest(question: Question, model: ModelSettings) -> float:
    if model.input_price is None or model.output_price is None:
        raise UserError("A budget needs prices. Set HERMES_LLM_INPUT_PRICE and HERMES_LLM_OUTPUT_PRICE.")
    # A token is at least a byte.
    prompt = len(f"{question.system}{question.user}".encode())
    return (prompt * model.input_price + model.max_output_tokens * model.output_price) / 1_000_000
