"""Calls to an OpenAI-compatible endpoint: the only part of the engine that uses the network."""

from hermes_resume.engine.llm.endpoint.asking import ask, check_connection
from hermes_resume.engine.llm.endpoint.environment import calls_at_once, configured_model

__all__ = ["ask", "calls_at_once", "check_connection", "configured_model"]
