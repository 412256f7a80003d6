"""Step 5: choosing the measure (`under_test`) and reading its values (`grading`)."""
