"""`python -m abgram` is the `abgram` command."""

from _abgram.native import main

if __name__ == "__main__":
    main()
