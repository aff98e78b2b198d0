"""Put a failure to reach a mail server into words that an operator can act on."""

import ipaddress
import socket
import ssl

# The libraries' default is to wait for ever, which would outlast a worker's claim.
TIMEOUT_SECONDS = 20


def explain(error: Exception, protocol: str, host: str, port: int) -> str:
    server = f"The {protocol} server {host}:{port}"
    if isinstance(error, socket.gaierror):
        return f"{server} was not found. Check its spelling and this machine's network."
    if isinstance(error, ConnectionRefusedError):
        return f"{server} refused the connection. Check the port, and that the server is up."
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"{server} has a certificate that cannot be trusted ({error.verify_message}). "
            "Use the host name that it was issued for, or set SSL_CERT_FILE to your own authority."
        )
    if isinstance(error, ssl.SSLError) or "STARTTLS" in str(error):
        return (
            f"{server} does not speak TLS in the way that was tried. Ports 465 and 993 start "
            "with TLS, and 587 and 143 use STARTTLS: check the port and the scheme."
        )
    if isinstance(error, TimeoutError) or "timed out" in str(error):
        return f"{server} did not answer. Check the port, and that no firewall blocks it."
    return f"{server} failed: {error}. Check that it is up, and that this is its {protocol} port."


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_this_machine(host: str) -> bool:
    return is_loopback(host) or host.endswith(".localhost") or host in ("0.0.0.0", "::")
