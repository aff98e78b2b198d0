"""Whom a limit counts when nobody is signed in."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from allauth.account.adapter import get_adapter
from django.http import HttpRequest


def network(request: HttpRequest) -> str:
    """The visitor's IP address, or with IPv6 its /64, since one home has all of those."""
    address = ip_address(get_adapter().get_client_ip(request))
    if not isinstance(address, IPv6Address):
        return str(address)
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
