"""Parts that several views share. Whatever text they are given stays plain text."""
