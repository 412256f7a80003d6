"""Step 3: naming the systems, within each table (`holdings`) and then `across_sheets`."""
