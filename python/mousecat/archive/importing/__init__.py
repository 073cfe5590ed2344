"""Taking over the `.mousecat/state.json` of Mousecat for Node.

The command reads and converts the file, which would hold up a daemon, and hands over a few
records at a time to be stored. `table.py` lists the kinds of record.
"""
