"""Live video: from producers, through verification, to pages and agents."""
