"""Several processes as one lobby. Nothing outside this package knows that there are others."""
