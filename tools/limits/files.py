"""Inputs of any size, put together from their formats' specifications."""

import json
import struct
import zlib
from datetime import UTC, datetime, timedelta

Json = dict[str, object]

RAYS = "height_m,view_azimuth_deg,view_elevation_deg,sun_azimuth_deg,sun_elevation_deg"
SITES = "utc,lat,lon,height_m"
FIRST_HOUR = datetime(2001, 1, 1, tzinfo=UTC)


def scene(body: str) -> str:
    return "version = 1\n" + body


def keyframes(count: int) -> str:
    body = "camera = {azimuth_deg = 1, fov_deg = 40}\nstyle = {sun_size = 2, sky_intensity = 2}\n"
    return scene("".join(f"[[keyframe]]\nday = {i / count}\n{body}" for i in range(count)))


def cube(side: int, rows: int) -> str:
    return f"LUT_3D_SIZE {side}\n" + "0.123456 0.234567 0.345678\n" * rows


def epw(hours: int) -> str:
    sky = "?,18,9,57,95200,0,0,290,700,650,120,0,0,0,0,270,3,0,0,16,1500,9,999999999,129,0.1,0,88,0.2,0,1"
    starts = (FIRST_HOUR + timedelta(hours=hour) for hour in range(hours))
    rows = (f"{t.year},{t.month},{t.day},{t.hour + 1},0,{sky}\n" for t in starts)
    return "LOCATION,Nowhere,,,,0,46.5,7.9,0,500\n" + "".join(rows)


def png(width: int, height: int, rows: int) -> bytes:
    """Black RGBA of 16 bits, which ends after so many rows."""

    def chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    head = chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 16, 6, 0, 0, 0))
    pixels = chunk(b"IDAT" + zlib.compress(bytes((8 * width + 1) * rows)))
    return b"\x89PNG\r\n\x1a\n" + head + pixels + chunk(b"IEND")


def jpeg_head(width: int, height: int) -> bytes:
    frame = b"\xff\xc2\0\x11\x08" + struct.pack(">HH", height, width) + b"\3\1\x11\0\2\x11\0\3\x11\0"
    return b"\xff\xd8\xff\xdb\0\x43\0" + b"\1" * 64 + frame + b"\xff\xda\0\x08\1\1\0\0\0\0" + bytes(20)


def tiff_head(side: int) -> bytes:
    """Of four deflated floats a pixel, in one strip."""
    tags = {256: side, 257: side, 258: 32, 259: 8, 262: 1, 273: 8, 277: 4, 279: 8, 339: 3}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    return b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


def exr_head(width: int, height: int) -> bytes:
    window = struct.pack("<4i", 0, 0, width - 1, height - 1)
    attributes = {
        b"channels\0chlist": b"Y\0" + struct.pack("<4i", 2, 0, 1, 1) + b"\0",
        b"compression\0compression": b"\0",
        b"dataWindow\0box2i": window,
        b"displayWindow\0box2i": window,
        b"lineOrder\0lineOrder": b"\0",
        b"pixelAspectRatio\0float": struct.pack("<f", 1),
        b"screenWindowCenter\0v2f": bytes(8),
        b"screenWindowWidth\0float": struct.pack("<f", 1),
    }
    body = b"".join(name + b"\0" + struct.pack("<i", len(data)) + data for name, data in attributes.items())
    return struct.pack("<ii", 20000630, 2) + body + bytes(100_000)


def glb(triangles: int, nodes: list[Json] | None = None) -> bytes:
    data = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0) + struct.pack("<3I", 0, 1, 2) * triangles
    corners = {"bufferView": 0, "byteOffset": 36, "componentType": 5125, "type": "SCALAR"}
    document = {
        "asset": {"version": "2.0"},
        "nodes": nodes or [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "buffers": [{"byteLength": len(data)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            corners | {"count": 3 * triangles},
        ],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I", len(text)) + b"JSON" + text + struct.pack("<I", len(data)) + b"BIN\0" + data
    return b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks
