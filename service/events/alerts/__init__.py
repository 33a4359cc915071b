"""What a supervisor should look at now. An alert states a fact, and is no part of the books."""
