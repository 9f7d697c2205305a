"""A text file of many chunks is read as it would be whole."""

from hashlib import sha256

import pytest

from huellitas_desktop.base import packed
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.limits import Limit
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.formats.readers import grid, read_document
from huellitas_desktop.formats.readers.text import delimited
from huellitas_desktop.importing.attempt import Upload
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.sources import file

PLAIN = "".join(f"A{number},Cama,{number}\r\n" for number in range(400))
TEXT = f'sku,name,price\r\n{PLAIN}B,"CAÑO 90°\r\nde 5 €",1\r\n{PLAIN}C,"Tubo 2\\" largo",2,9\r\n'


@pytest.fixture(autouse=True)
def _small_pieces(monkeypatch):
    monkeypatch.setattr(packed, "_CHUNK_BYTES", 256)
    monkeypatch.setattr(delimited, "_BLOCK", 2_000)
    monkeypatch.setattr(delimited, "_SMALL_BLOCK", 300)
    monkeypatch.setattr(grid, "_JOINED_AT_ONCE", 150)


def read(content):
    document = read_document(content, Recipe(), len, Progress())
    return document.encoding, document.sheets[0].cells.to_dict("index")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "windows-1252", "utf-16"])
@pytest.mark.parametrize("shift", range(8))
def test_a_late_accent_settles_the_encoding_wherever_it_falls(encoding, shift):
    data = ("s" * shift + TEXT).encode(encoding)
    found, cells = read(packed.put_by(packed.pack(data)))
    assert list(cells[402].values()) == ["B", "CAÑO 90°\r\nde 5 €", "1", ""]
    assert list(cells[804].values()) == ["C", 'Tubo 2" largo', "2", "9"]
    assert (found, cells) == read(data)


def test_two_letters_far_apart_are_not_taken_for_one_of_utf_8():
    data = f"sku,name,price\n{PLAIN}B,Ñ,1\n{PLAIN}C,°,1\n".encode("windows-1252")
    assert read(packed.pack(data))[0] == "windows-1252"


def test_chunks_that_wait_on_disk_come_back_whole():
    data = TEXT.encode()
    chunks = packed.put_by(packed.pack(data))
    assert not isinstance(chunks, list)
    assert (packed.unpack(chunks), packed.unpack(chunks[:1])) == (data, data[:256])


def test_a_file_read_in_blocks_has_the_bytes_and_the_hash_of_the_whole(monkeypatch, shop):
    monkeypatch.setattr(file, "_BLOCK_BYTES", 512)
    data = TEXT.encode()
    upload = Upload.of("a", "", file.FileSource(shop.file(data)).blocks(Progress()))
    assert (packed.unpack(upload.chunks), upload.hash) == (data, sha256(data).hexdigest())


def test_with_a_full_disk_they_wait_in_memory(monkeypatch, tmp_path):
    monkeypatch.setattr(packed.tempfile, "tempdir", str(tmp_path / "missing"))
    assert packed.unpack(packed.put_by(packed.pack(TEXT.encode()))) == TEXT.encode()


@pytest.mark.parametrize("text", [f"sku,name,price\n{PLAIN}", TEXT])
def test_too_many_rows_are_refused_with_or_without_quotes(monkeypatch, text):
    monkeypatch.setattr(delimited.limits, "ROWS", Limit(399, "Too many."))
    with pytest.raises(Refusal, match="Too many"):
        read(packed.pack(text.encode()))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_one_json_line_too_many_is_refused_before_any_is_parsed(monkeypatch, end):
    monkeypatch.setattr(delimited.limits, "ROWS", Limit(400, "Too many."))
    lines = "".join(f'{{"sku": "A{number}"}}{end}' for number in range(400))
    assert len(read(packed.pack(lines.encode()))[1]) == 1 + 400
    with pytest.raises(Refusal, match="Too many"):
        read(packed.pack(f"{{}}{end}{{broken}}{end}{lines.partition(end)[2]}".encode()))
