"""The two circuit boards: a hat for the Pi, and a strip of sensors under the tiles."""
