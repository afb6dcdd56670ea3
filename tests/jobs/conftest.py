from tests.web_sites import sites  # noqa: F401
