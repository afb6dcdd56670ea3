"""The set-up pages. Each reads as a document, with at most one part of it open as a form."""
