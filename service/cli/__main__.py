"""`python -m service.cli`, by which `pitbook up` starts its parts in its own interpreter."""

from service.cli.main import main

if __name__ == "__main__":
    main()
