"""A module or package per pane: its declared inputs, and run(inputs) -> Report."""
