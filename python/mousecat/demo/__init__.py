"""A throwaway workspace with scripted agents."""
