"""A report as a PDF: its pages, their typesetting, and the chart."""
