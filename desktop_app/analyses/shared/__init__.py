"""What more than one pane uses."""
