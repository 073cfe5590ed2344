import click


@click.command()
def project() -> None:
    raise NotImplementedError
