"""The routes that read a cage. Those that record are drawn from its kinds."""
