import click


@click.command()
def backup() -> None:
    raise NotImplementedError


@click.command()
def restore() -> None:
    raise NotImplementedError


@click.command()
def export() -> None:
    raise NotImplementedError


@click.command()
def import_state() -> None:
    raise NotImplementedError


@click.command()
def store() -> None:
    raise NotImplementedError
