"""The user's data as a whole: backing up, restoring, exporting, checking and importing."""
