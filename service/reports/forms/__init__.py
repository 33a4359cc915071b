"""A report as CSV, XLSX or PDF."""
