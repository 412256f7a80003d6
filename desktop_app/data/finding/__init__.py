"""Step 1: finding the tables in a sheet, and the rows of each that are cases. `search` is the way in."""
