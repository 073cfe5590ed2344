import click


@click.command()
def rulings() -> None:
    raise NotImplementedError
