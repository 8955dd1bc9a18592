"""A tileset for each kind of place. All have one layout, and a terrain that Tiled's brush can paint with."""

import math
import random

from PIL import Image

from .paint import blank, color, picture, put, write

SIZE, COLUMNS = 12, 12
# Clockwise from the top, which is the order of Tiled's terrains.
AROUND = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
# The 47 ways that ground can lie around a tile. A corner counts only between two sides.
MASKS = [m for m in range(256) if all(not m >> c & 1 or m >> c - 1 & m >> (c + 1) % 8 & 1 for c in (1, 3, 5, 7))]
INSIDE, SURFACE = 255, 0b01111100
# More tiles of the two most common kinds, so that no pattern shows.
GROUND = MASKS + [INSIDE] * 3 + [SURFACE] * 2

# A digit is a shade, from a joint (0) to a lit edge (3).
BRICKS = """033333330333 022222220222 022222220222 022222210222 011111110111 000000000000
    333033333333 222022222222 222022222222 221022222222 111011111111 000000000000"""
ROCKS = """103333001221 032222301110 032222210003 012222103332 001111032222 330000032222
    223033001221 222032230110 221032221000 110012221033 003301110322 032210000322"""
EARTH = """222222222222 222332222122 223221222222 222110222222 222222222332 212222223221
    222222222110 222222222222 233222122222 211222222222 222222223222 222122221222"""
SLATES = """333333003333 222222103222 222222103222 111111001111 000000000000 330333333333
    210322222222 210322222222 210322222221 100111111111 000000000000 333333003333"""

# Each place: its stone, six shades from deep to lit, three shades of what grows on top, and the same for its thorns.
PLACES = {
    "quay": (BRICKS, "#1c1730 #251f3d #332b50 #4f4570 #6c5f8c #8f7fa8", "#f0cfae #bf9d9a #7f6c8e", "R N p"),
    "wood": (EARTH, "#1b1420 #261a26 #33222b #553534 #744a3b #96653f", "g G h", "R u p"),
    "cave": (ROCKS, "#100f20 #17172d #1f2340 #313c62 #455a85 #6484a8", "#9be8dc #4fb0b0 #2f6f85", "#b04a9a N p"),
    "crag": (ROCKS, "#171624 #201f31 #2c2c42 #484a63 #676b84 #9195a8", "#d8dc8a #8aa85e #4c6f52", "R u p"),
    "tower": (SLATES, "#1e1420 #2a1a27 #3b2430 #6b3a3e #955049 #bd7459", "w c C", "S z w"),
}
GRASSY = ("wood", "cave", "crag")

THORNS = [
    """..3.....3... ..1..3..1... 3.11.1.11..3 .1121112211. ..12.221.1.. 311.1..2.113 ..12.11221.. .112212.11..
       3.12..1221.3 ..1122112.1. .1.21..211.. 3..12..21..3""",
    """...3....3... 3..1.3..1..3 .1.11111.11. ..112.2211.. 31.21..2.113 .112.112.1.. ..1.221.221. 3112..12.1.3
       ..121122111. .11.2..21... 3..1221.11.3 ...21..12...""",
]
PLANK = "cccccccccccC tttttTtttttT TTTTTTTTTTTu kkkkkkkkkkkk"
# Each stands on the bottom of its tile, but for those that hang. 1 to 3 are the colours of what grows there.
STANDING = {
    "grass": "..1......... ..2...1..1.. 1.2..2...2.. .22.32.1.2.1 .323.3.232.2",
    "tuft": ".....1...... ...1.2.1.... ....232.....",
    "flowers": "..p......... .pyp....w... ..p....wyw.. ..2.....w... .22..2..2... ..3.32..32..",
    "fern": "....1....... .1..2..11... ..2.2.2..... 1..222..11.. .22.3.22.... ...333......",
    "toadstools": "..bbb....... .bwbbB...... .BBBBB..bb.. ...s...bbBB. ...s....s... ...S....S...",
    "crystal": "....w....... ...wbB...... ...bbB..b... .b.bbB.wB... .bBbbB.bB... .bBbBB.bB.b.",
    "barrel": "..TttTTTuu.. ..zSSzzzzn.. .TtttTTTTuu. .TtttTTTTuu. .TtttTTTTuu. .TtttTTTTuu. ..zSSzzzzn.. ..TttTTTuu..",
    "bollard": "...zSSzn.... ...zzzzn.... ....Szn..... ....tTTt.... ....Szn.tt.. ...zSzzn..tT",
    "fence": ".T.....T.... .T.....T.... TtTTTTTtTTTT .T.....T.... TtTTTTTtTTTT .u.....u.... .u.....u....",
    "post": " ".join(["....TTu....."] * 4 + ["....CCT....."] + ["....TTu....."] * 7),
}
HANGING = {
    "vine": "...3...3.... ...3..32.... ..23...3.... ...3...32... ...32..3.... ...3........ ..23........ ...2........",
    "roots": "..u...uu.u.. ..u....u.u.. ...u...u.... ...u........",
    "chain": " ".join([".....z......", "....z.z.....", "....z.z....."] * 4),
}


def distance_to_air(mask: int, x: int, y: int) -> float:
    """From a pixel to the nearest neighbouring tile that is not ground."""
    gaps = [
        math.hypot({-1: x + 1, 0: 0, 1: SIZE - x}[dx], {-1: y + 1, 0: 0, 1: SIZE - y}[dy])
        for side, (dx, dy) in enumerate(AROUND)
        if not mask >> side & 1
    ]
    return min(gaps, default=99)


def ground(place: str, mask: int, seed: int) -> Image.Image:
    """Stone that is lit near the air and sinks into the dark, with something growing on top."""
    stone, shades, growth, _ = (text.split() for text in PLACES[place])
    chance = random.Random(seed)
    fringe = [chance.choice((2, 3, 3, 4)) if place in GRASSY else 2 for _ in range(SIZE // 2)]
    top, right, bottom, left = (not mask >> side & 1 for side in (0, 2, 4, 6))
    tile = blank(SIZE, SIZE)
    for x in range(SIZE):
        for y in range(SIZE):
            across = min(x if left else 99, SIZE - 1 - x if right else 99)
            down = min(y if top else 99, SIZE - 1 - y if bottom else 99)
            if across + down < (2 if place in GRASSY else 1):
                continue
            texture, depth = int(stone[y][x]), distance_to_air(mask, x, y)
            if depth + texture % 2 > 10:
                shade = shades[(0, 1, 1, 2 if seed >= len(MASKS) and (x // 5 + y // 6 + seed) % 3 == 0 else 1)[texture]]
            else:
                shade = shades[texture + (2 if depth + (x + y) % 2 <= 7 else 1 if texture else 0) - (depth > 8.5 and texture > 1)]
            hang = fringe[x // 2]
            if top and y <= hang + 1:
                is_joint = place not in GRASSY and x == SIZE - 1
                shade = shades[1] if y > hang else growth[2 if y == hang or is_joint or across == 0 else min(y, 1)]
            elif across == 0 or down == 0 or across + down == 2 and min(across, down) == 1:
                shade = "k"
            tile.putpixel((x, y), color(shade))
    return tile


def wall(place: str) -> Image.Image:
    """What is behind the hero, indoors."""
    shades = PLACES[place][1].split()
    brick = "#%02x%02x%02x" % tuple((2 * dark + lit) // 3 for dark, lit in zip(color(shades[2])[:3], color(shades[3])))
    return picture(BRICKS, **{"0": shades[1], "1": shades[2], "2": brick, "3": brick})


def tiles(place: str) -> list[tuple[str, Image.Image]]:
    """Each tile with its type."""
    growth, thorn = (dict(zip("123", text.split())) for text in PLACES[place][2:])
    found = [("ground", ground(place, mask, seed)) for seed, mask in enumerate(GROUND)]
    found += [("plank", picture(PLANK)), ("wall", wall(place))] + [("thorns", picture(it, **thorn)) for it in THORNS]
    found += [(name, picture(text, **growth)) for name, text in HANGING.items()]
    for name, text in STANDING.items():
        tile, image = blank(SIZE, SIZE), picture(text, **growth)
        put(tile, image, 0, SIZE - image.height)
        found.append((name, tile))
    return found


def tileset(place: str, types: list[str]) -> str:
    def wang(mask: int) -> str:
        return ",".join(str(mask >> side & 1) for side in range(8))

    rows = -(-len(types) // COLUMNS)
    return "\n".join([
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<tileset version="1.8" name="{place}" tilewidth="{SIZE}" tileheight="{SIZE}" '
        f'tilecount="{COLUMNS * rows}" columns="{COLUMNS}">',
        f' <image source="{place}.png" width="{COLUMNS * SIZE}" height="{rows * SIZE}"/>',
        *(f' <tile id="{index}" type="{name}"/>' for index, name in enumerate(types)),
        ' <wangsets>\n  <wangset name="Ground" type="mixed" tile="-1">',
        '   <wangcolor name="Ground" color="#ffa53d" tile="-1" probability="1"/>',
        *(f'   <wangtile tileid="{index}" wangid="{wang(mask)}"/>' for index, mask in enumerate(GROUND) if mask),
        "  </wangset>\n </wangsets>\n</tileset>\n",
    ])  # fmt: skip


def save() -> None:
    for place in PLACES:
        found = tiles(place)
        sheet = blank(COLUMNS * SIZE, -(-len(found) // COLUMNS) * SIZE)
        for index, (_, tile) in enumerate(found):
            sheet.paste(tile, (index % COLUMNS * SIZE, index // COLUMNS * SIZE))
        write(sheet, f"tiles/{place}")
        with open(f"assets/tiles/{place}.tsx", "w") as file:
            file.write(tileset(place, [name for name, _ in found]))
