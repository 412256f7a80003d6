"""Step 4: which rows are the same case (`matching`), and each case’s number, group and slices."""
