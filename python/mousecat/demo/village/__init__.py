"""A small village whose people go where their needs take them, filmed by four cameras."""
