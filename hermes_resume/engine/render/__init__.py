"""From a resume's content to a page. Only `printing` loads WeasyPrint, when it is first asked."""
