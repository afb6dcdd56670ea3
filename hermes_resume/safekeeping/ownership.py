"""Which rows are a candidate's. It follows the models' relations, so a new table is covered as soon as it has one."""

import operator
from functools import cache, reduce

from django.apps import apps
from django.db.models import ForeignKey, Model, Q, QuerySet

from pool.models import Candidate


def rows_of(candidate: Candidate) -> dict[type[Model], QuerySet[Model]]:
    return {
        model: model._base_manager.filter(reduce(operator.or_, (Q((path, candidate.pk)) for path in paths)))
        for model, paths in _owned_models().items()
    }


@cache
def _owned_models() -> dict[type[Model], list[str]]:
    return {model: paths for model in apps.get_models(include_auto_created=True) if (paths := _paths(model, ()))}


def _paths(model: type[Model], passed: tuple[type[Model], ...]) -> list[str]:
    """Lookups from a row to its candidate: through one relation that every row has, or else through all."""
    if model is Candidate:
        return ["pk"]
    passed = (*passed, model)
    required, optional = [], []
    for field in model._meta.fields:
        if isinstance(field, ForeignKey) and field.related_model not in passed:
            paths = [f"{field.name}__{rest}" for rest in _paths(field.target_field.model, passed)]
            if field.null:
                optional += paths
            elif paths:
                required.append(paths)
    return min(required, key=lambda paths: "".join(paths).count("__"), default=optional)
