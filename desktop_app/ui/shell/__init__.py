"""The window around the panes: its menus, bars and columns."""
