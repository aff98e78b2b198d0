"""Django's templates, drawn faster and with the same output. See docs/architecture.md."""
