"""One way in: a private panel that leads everywhere, and the welcome that opens it."""
