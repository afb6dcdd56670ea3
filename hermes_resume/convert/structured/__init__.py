"""JSON Resume and RenderCV. Their readers take the keys that they know, and the rest becomes notes."""
