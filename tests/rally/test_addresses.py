import pytest

from rally.config import addresses, environment


@pytest.fixture
def share(monkeypatch):
    def share(url, **env):
        for name, value in {addresses.SHARE: url, **env}.items():
            monkeypatch.setenv(name, value)
        host = environment.host("RALLY_HOST", "127.0.0.1")
        pages = addresses.pages(host, environment.port("RALLY_PORT", 8000))
        return pages.public_url, pages.host, pages.port, pages.proxies

    return share


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://Laptop.test:9000/", ("http://laptop.test:9000", "0.0.0.0", 9000, 0)),
        ("http://laptop.test", ("http://laptop.test:8000", "0.0.0.0", 8000, 0)),
        ("http://laptop.test:80", ("http://laptop.test", "0.0.0.0", 80, 0)),
        ("http://[2001:db8::1]:9000", ("http://[2001:db8::1]:9000", "::", 9000, 0)),
        ("http://127.0.0.1:9000", ("http://127.0.0.1:9000", "127.0.0.1", 9000, 0)),
        ("https://tunnel.test:443", ("https://tunnel.test", "127.0.0.1", 8000, 0)),
    ],
)
def test_a_shared_address_says_where_to_listen_and_whether_a_proxy_is_trusted(share, url, expected):
    assert share(url) == expected


def test_another_port_than_the_addresses_means_a_proxy(share):
    found = share("http://proxy.test", RALLY_PORT="9000")
    assert found == ("http://proxy.test", "127.0.0.1", 9000, 0)


def test_an_https_base_url_means_one_proxy(share):
    assert share("", RALLY_BASE_URL="https://proxy.test")[3] == 1
    assert share("", RALLY_BASE_URL="http://laptop.test")[3] == 0


def test_a_chosen_host_stands_and_a_base_url_gives_way(share):
    found = share("http://laptop.test:9000", RALLY_HOST="::1", RALLY_BASE_URL="https://old.test")
    assert found[:2] == ("http://laptop.test:9000", "::1")


@pytest.mark.parametrize("given", [[], ["0.0.0.0:8000"], ["https://tunnel.test/rally"], ["a b"]])
def test_an_address_that_no_friend_could_open_gets_one_line_of_advice(make_site, given):
    done = make_site().rally("serve", "--share", *given)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert line.startswith("--share needs the address that friends will open")
