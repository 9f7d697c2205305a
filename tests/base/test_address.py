import pytest

from huellitas_desktop.base.address import Server, parse_address
from huellitas_desktop.base.errors import Refusal


@pytest.mark.parametrize(
    ("url", "password"),
    [
        ("postgresql://ana:s3cret@db.example:6000/shop", "s3cret"),
        ("postgres://ana:p@ss/w#rd@db.example:6000/shop", "p@ss/w#rd"),
        ("postgresql://ana:a%20b@db.example:6000/shop", "a b"),
        ("postgresql://ana@db.example:6000/shop?password=s3cret", "s3cret"),
    ],
)
def test_the_password_is_kept_apart(url, password):
    address = parse_address(url)
    assert (address, address.password) == (Server("db.example", "shop", "ana", 6000), password)
    assert password not in f"{address} {address!r} {address.url}"


@pytest.mark.parametrize("host", ["localhost", "::1", "/var/run/postgresql"])
def test_an_address_reads_back(host):
    address = Server(host, "mi tienda", "ana@caja", options=(("sslmode", "require"),))
    assert parse_address(address.url) == address


@pytest.mark.parametrize(
    "url", ["shop.db", "mysql://u:s3cret@h/d", "postgresql://u:s3cret@h:port/d", "sqlite:///"]
)
def test_a_bad_address_is_not_repeated(url):
    with pytest.raises(Refusal, match="not a database address") as raised:
        parse_address(url)
    assert "s3cret" not in str(raised.value)
