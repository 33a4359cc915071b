"""What is stored: texts, their chain and fingerprints, and what each format added."""
