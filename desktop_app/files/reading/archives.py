"""Zip files, which most workbooks and some eval logs are."""

import io
import struct
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from desktop_app.files.reading.refusals import check_size, damaged, locked

_ZSTD = 93
_BLOCK = 1 << 18


class Archive:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        members = self._zip.infolist()
        check_size(sum(member.file_size for member in members), " when unpacked")
        if any(member.flag_bits & 1 for member in members):
            raise locked()
        # Where a name repeats, the last one counts.
        self.members = {member.filename.replace("\\", "/"): member for member in members}

    def find(self, name: str) -> str | None:
        """A member's name as it is stored: workbooks refer to their parts in any letter case."""
        return next((stored for stored in self.members if stored.lower() == name.lower()), None)

    def read(self, name: str) -> bytes:
        return b"".join(self.blocks(name))

    def blocks(self, name: str) -> Iterator[bytes]:
        """Stops at the size that the member declares, so a false one cannot get past the limit."""
        member = self.members[name]
        if member.compress_type == _ZSTD:
            yield self._unpacked_zstd(member)
        elif member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            with self._zip.open(member) as stream:
                yield from _blocks(stream)
        else:
            raise damaged()

    def _unpacked_zstd(self, member: zipfile.ZipInfo) -> bytes:
        """Not through zipfile, which stops after the first of several frames."""
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd

        start = (
            member.header_offset + 30 + sum(struct.unpack_from("<HH", self.data, member.header_offset + 26))
        )
        try:
            with zstd.open(io.BytesIO(self.data[start : start + member.compress_size])) as stream:
                unpacked = stream.read(member.file_size)
        except zstd.ZstdError as error:
            raise damaged() from error
        if zlib.crc32(unpacked) != member.CRC:
            raise damaged()
        return unpacked


def _blocks(stream: IO[bytes]) -> Iterator[bytes]:
    while block := stream.read(_BLOCK):
        yield block


@contextmanager
def opened_archive(data: bytes) -> Iterator[Archive]:
    try:
        yield Archive(data)
    except (
        zipfile.BadZipFile,
        zlib.error,
        struct.error,
        EOFError,
        NotImplementedError,
        ValueError,
        OverflowError,
    ) as error:
        raise damaged() from error
