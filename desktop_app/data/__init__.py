"""From sheets of cells to results, with a reading that says how."""
