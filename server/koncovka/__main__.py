import sys

from koncovka.cli import main

sys.exit(main())
