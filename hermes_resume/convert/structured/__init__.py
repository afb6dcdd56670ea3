"""JSON Resume, Reactive Resume and RenderCV. What their readers find no place for becomes notes."""
