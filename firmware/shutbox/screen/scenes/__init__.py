"""From the box's state to what is to be said: ids and numbers, with no English and no pixels."""
