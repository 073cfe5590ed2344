"""Everything decided, written or reported, as records that can be cited and searched."""
