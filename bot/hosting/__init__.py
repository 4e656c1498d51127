"""What the bot needs of the machine that runs it: settings, a web proxy and a health check."""
