"""The frozen values that pass between the engine's stages and make up a report."""
