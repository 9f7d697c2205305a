"""Where data is sent. A destination never decides whether a load succeeded."""
