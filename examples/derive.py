"""Alice's shared secret, through the C API: derive.py LIBRARY SET SECRET KEY, the last two in hex."""

import ctypes
import sys


def derive(library_path: str, params: str, secret: bytes, peer_key: bytes) -> bytes:
    library = ctypes.CDLL(library_path)
    library.esidh_last_error.restype = ctypes.c_char_p
    library.esidh_shared_size.restype = ctypes.c_size_t

    def check(status: int) -> None:
        if status != 0:
            raise ValueError(library.esidh_last_error().decode())

    context = ctypes.c_void_p()
    check(library.esidh_open(ctypes.byref(context), params.encode(), None))
    try:
        shared = ctypes.create_string_buffer(library.esidh_shared_size(context))
        sizes = [ctypes.c_size_t(size) for size in (len(secret), len(peer_key), len(shared))]
        check(library.esidh_derive(context, 0, secret, sizes[0], peer_key, sizes[1], shared, sizes[2]))
        return shared.raw
    finally:
        library.esidh_close(context)


if __name__ == "__main__":
    print(derive(sys.argv[1], sys.argv[2], bytes.fromhex(sys.argv[3]), bytes.fromhex(sys.argv[4])).hex())
