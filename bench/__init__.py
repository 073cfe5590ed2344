"""Speed and size, measured against a floor in the same run. See docs/performance.md."""
