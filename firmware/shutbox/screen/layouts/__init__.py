"""From a scene to the words that fit the panel, and where they go. A module for each layout."""
