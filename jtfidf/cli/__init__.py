"""The commands. They parse options and write results, with no logic of their own."""
