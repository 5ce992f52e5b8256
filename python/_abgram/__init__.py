"""The native half of `abgram`. It is a package of its own so that the command starts without importing the rest."""
