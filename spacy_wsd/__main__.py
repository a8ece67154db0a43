import sys

from spacy_wsd.cli import main

if __name__ == "__main__":
    sys.exit(main())
