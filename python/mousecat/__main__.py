from mousecat.cli import main

main(prog_name="mousecatd")
