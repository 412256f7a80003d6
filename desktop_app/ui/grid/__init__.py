"""The spreadsheet: one sheet of the document, with what the current answer says about its rows."""
