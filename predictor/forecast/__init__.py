"""How likely each student is to end with high, middle or low marks. See docs/forecast.md."""
