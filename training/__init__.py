"""Scripts that build what kgterms ships."""
