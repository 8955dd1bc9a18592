"""The palette, and pictures written as rows of its letters."""

import os

from PIL import Image, ImageColor

PALETTE = {
    "k": "#171022", "n": "#2b2145", "N": "#45365f", "v": "#6f5a8c", "V": "#a898c4",
    "w": "#fff8e8", "c": "#f3deb8", "C": "#cfa987",
    "y": "#ffe873", "o": "#ffa53d", "r": "#e8563f", "R": "#9e2f45", "p": "#f79aa8",
    "b": "#7fdcf0", "B": "#3f8fd0", "d": "#27477f",
    "g": "#a6e06a", "G": "#4aa65c", "h": "#256551",
    "t": "#c08552", "T": "#824f38", "u": "#4d2d30",
    "s": "#cdd6e3", "S": "#8592ad", "z": "#4f5978",
}  # fmt: skip


def color(name: str) -> tuple[int, ...]:
    """A letter of the palette, or #rrggbb."""
    return ImageColor.getcolor(PALETTE.get(name, name), "RGBA")


def blank(width: int, height: int) -> Image.Image:
    return Image.new("RGBA", (width, height))


def picture(text: str, **swaps: str) -> Image.Image:
    """Rows are separated by spaces or lines, and a dot is clear. `swaps` draw one letter as another colour."""
    rows = text.split()
    image = blank(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                image.putpixel((x, y), color(swaps.get(letter, letter)))
    return image


def outlined(image: Image.Image, standing: bool = False) -> Image.Image:
    """With a dark line around it. One that is standing has none underneath."""
    shadow = blank(*image.size)
    shadow.paste(color("k"), mask=image)
    result = blank(image.width + 2, image.height + (1 if standing else 2))
    for place in ((0, 1), (2, 1), (1, 0), (1, 2)):
        result.paste(shadow, place, shadow)
    result.paste(image, (1, 1), image)
    return result


def put(image: Image.Image, other: Image.Image, x: int, y: int) -> None:
    image.paste(other, (x, y), other)


def dither(x: int, y: int) -> float:
    """A threshold from 0 to 1, in a 4x4 ordered pattern."""
    return (((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))[y % 4][x % 4] + 0.5) / 16


def write(image: Image.Image, name: str) -> None:
    path = f"assets/{name}.png"
    os.makedirs(os.path.dirname(path), exist_ok=True)
    image.save(path, optimize=True)
