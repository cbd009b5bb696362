"""A failing check to the smallest case that still fails, and to a script that shows it without optest."""
