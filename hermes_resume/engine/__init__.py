"""From frozen inputs and a posting to a report and a PDF. No Django, no database, no clock."""

# Raise this with any change that can alter a report: replay is exact only within one version.
ENGINE_VERSION = "3"
