"""A report as one HTML file: plain values in, a page out."""
