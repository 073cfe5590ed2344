"""Offering an earlier ruling when its question comes up again."""
