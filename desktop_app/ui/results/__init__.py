"""The centre of the window for a pane that works on the open results."""
