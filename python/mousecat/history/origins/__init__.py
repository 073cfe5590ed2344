"""Where records come from. Each origin presents what lies in the store as records."""
