"""The commands that need no screen."""

COMMANDS = ("new", "show", "check", "odds", "export", "import", "diff")
