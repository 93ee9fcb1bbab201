"""What other programs see of a running box: its status, events and commands, and the client."""
