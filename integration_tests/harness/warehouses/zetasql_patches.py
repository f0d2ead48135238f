"""Makes the zetasql package quick enough to check every statement."""

import ctypes
from functools import cache
from unittest import mock

import wasmtime
from google._upb._message import SetAllowOversizeProtos
from zetasql.core import wasm_client
from zetasql.wasi import get_wasm_path

# A statement's tree can be deeper than the 100 levels that protobuf parses by default.
SetAllowOversizeProtos(True)


class _Client(wasm_client.WasmClient):
    """The package copies requests and responses a byte at a time."""

    def write_bytes(self, ptr, data):
        ctypes.memmove(self._address(ptr), data, len(data))

    def read_bytes(self, ptr, size):
        return ctypes.string_at(self._address(ptr), size)

    def _address(self, ptr):
        return ctypes.addressof(self.memory.data_ptr().contents) + ptr


def _caching_config():
    """Compiling ZetaSQL takes about a minute, so let Wasmtime keep the result in its cache."""
    config = wasmtime.Config()
    config.cranelift_opt_level = "none"
    config.cache = True
    return config


@cache
def client():
    # The tree of a query with many joins is deeper than protobuf parses by default.
    SetAllowOversizeProtos(True)
    with mock.patch.object(wasm_client, "Config", _caching_config):
        return _Client(get_wasm_path())
