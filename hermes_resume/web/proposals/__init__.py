"""The inbox, and deciding a proposal."""
