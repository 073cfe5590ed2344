import click


@click.command()
def history() -> None:
    raise NotImplementedError
