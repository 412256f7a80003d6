"""Numbers in, frozen results out. No words, files or Qt."""
