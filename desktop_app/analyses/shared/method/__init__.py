"""The one choice of method, which Compare two, its slices and other measures, and Rank all share.

`scores` averages a system's repeats. `matchup` sets two systems side by side and notices what is missing.
`trial` picks the test from the shape of the values. `comparison` works the doubtful cases both ways, and
`family` corrects many comparisons for their number.
"""
