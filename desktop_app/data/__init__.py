"""From sheets of cells to results, with a reading that says how. `dataset` is the way in.

`sheets` and the user's `choices` go in. `results` come out, with `tables` for the panes that work on plain
columns and `layout` for the grid. In between:

1. `finding`: the tables in each sheet, without their titles, totals and notes.
2. `roles`: what each column is for.
3. `systems`: which rows and columns belong to which system, within a table and across sheets and files.
4. `cases`: which rows are the same case.
5. `values`: the measure under test, its numbers, and which way is good.

`dataset` runs the first three steps once, and `judging` the last two for the systems that are asked for.
Any step may raise a question. `reading` puts every choice into words, and `refusals` every dead end.

All steps go by what cells hold (`kinds`, `labels`) and what titles say (`naming`). The words that are
recognised are all in `vocabulary`, and `words` looks for them.
"""
