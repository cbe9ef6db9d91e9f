"""What goes into a report. `display/report/` draws it."""
