"""Finding what is wrong with an installation. It writes nothing and starts no daemon."""
