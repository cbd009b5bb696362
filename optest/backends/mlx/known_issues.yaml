format: 2
issues:
