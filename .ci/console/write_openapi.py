"""Write the server's OpenAPI document to a file, for the console's types to be made from. No database is reached."""

import sys
from pathlib import Path

from service.api.app import create_app
from service.store.database import Database

answer = create_app(Database("postgresql:///unused", 1)).test_client().get("/openapi.json")
Path(sys.argv[1]).write_bytes(answer.data)
