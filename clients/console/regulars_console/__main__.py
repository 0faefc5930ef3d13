"""`python -m regulars_console`, which `regulars serve` starts as a child process."""

import argparse
from contextlib import suppress


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m regulars_console", description="Serve the supervisors' console."
    )
    parser.add_argument("--listen", required=True, metavar="HOST:PORT")
    parser.add_argument("--server", required=True, metavar="unix:PATH|HOST:PORT")
    parser.add_argument("--tls-cert", metavar="FILE", help="serve HTTPS with this certificate")
    parser.add_argument("--tls-key", metavar="FILE", help="the certificate's private key")
    options = parser.parse_args()
    host, _, port = options.listen.rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65535:
        parser.error("--listen must look like 127.0.0.1:8051")
    if bool(options.tls_cert) != bool(options.tls_key):
        parser.error("--tls-cert and --tls-key go together")

    # Imported here so that a Ctrl-C during the imports is quiet too.
    from regulars_console.serving import serve

    serve(host.strip("[]"), int(port), options.server, options.tls_cert, options.tls_key)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
