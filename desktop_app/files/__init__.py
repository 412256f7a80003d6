"""Everything that touches the disk: readers, the workbook and the project file."""
