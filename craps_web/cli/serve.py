import click

from ..errors import Refusal


@click.command()
@click.option("--host", default="127.0.0.1", help="Use 0.0.0.0 to let other devices connect.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, help="Use 0 for any free port."
)
def serve(host: str, port: int) -> None:
    """Serve the site with Waitress."""
    from ..web.app import build_app
    from ..web.hosting.server import listen

    app = build_app()
    try:
        (address, *other_addresses), run = listen(app, host, port)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "no such address"
        raise Refusal(
            f"Cannot listen on {host}:{port}: {cause}. Try another --port or --host."
        ) from None
    click.echo(f"Craps is open at {address} (Ctrl-C stops it)")
    if public_url := app.config["PUBLIC_URL"]:
        click.echo(f"Invitations lead to {public_url}")
    elif other_addresses:
        click.echo(
            "This computer is on several networks. If phones cannot open that address, try "
            f"{' or '.join(other_addresses)} and set CRAPS_PUBLIC_URL to the address that works."
        )
    run()
