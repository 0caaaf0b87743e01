"""Records of any kind, kept in the database that all tabs share. See docs/architecture.md."""
