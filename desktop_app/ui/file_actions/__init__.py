"""What the File menu does: opening, saving, exporting and refreshing."""
