"""Charts, lessons, scenarios, playbooks and the sweep."""
