"""From sheets of cells to results, with a reading that says how. `dataset` is the way in.

1. Tables: `finding`, with `header`, `body`, `rows` and `turning`.
2. Each column's role: `titles`, then `casting`.
3. Systems: `columns` and `parts` within a table, `holdings` and `arrangement` across sheets and files.
4. For the systems asked for, `judging` runs `measures`, `matching`, `cases` and `grading`.
5. `reading` puts every choice into words. All the words that are recognised are in `vocabulary`.
"""
