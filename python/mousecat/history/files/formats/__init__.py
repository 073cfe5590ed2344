"""Cutting a file's text into the parts that become records. Nothing here touches the disk."""
