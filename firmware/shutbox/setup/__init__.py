"""Set-up by phone, and the rest of a box's life: a small root service, and its pages."""
