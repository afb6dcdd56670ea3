"""The sweep: `sweeping.sweep` runs one, and `metrics.metrics_between` measures a period."""
