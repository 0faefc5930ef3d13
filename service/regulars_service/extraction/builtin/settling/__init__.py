"""From filed remarks to changes in memory."""
