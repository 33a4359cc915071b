"""Signing, and the chain of seals."""
