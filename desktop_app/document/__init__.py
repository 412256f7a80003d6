"""The immutable state of a project, and running a pane on it."""
