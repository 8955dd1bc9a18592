"""The three layers behind each place, the island where a level is chosen, and the cover."""

import math
import random

from PIL import Image, ImageDraw

from . import sprites, tiles
from .paint import blank, color, dither, outlined, picture, put, write

WIDTH, HEIGHT = 320, 180


def sky(shades: str, stars: int = 0, size: tuple[int, int] = (WIDTH, HEIGHT)) -> Image.Image:
    """Bands of colour, dithered where they meet."""
    shades, image, chance = shades.split(), blank(*size), random.Random(1)
    for y in range(size[1]):
        band, part = divmod(y / size[1] * (len(shades) - 1), 1)
        for x in range(size[0]):
            image.putpixel((x, y), color(shades[int(band) + ((part - 0.5) * 2.5 + 0.5 > dither(x, y))]))
    for _ in range(stars):
        place = chance.randrange(size[0]), int(chance.random() ** 1.7 * size[1] * 0.6)
        image.putpixel(place, color(chance.choice("wVVvv")))
    return image


def moon(image: Image.Image, x: int, y: int, radius: int) -> None:
    halo = blank(*image.size)
    for reach, alpha in ((2.2, 12), (1.5, 26)):
        ImageDraw.Draw(halo).ellipse(box(x, y, round(radius * reach)), (255, 240, 220, alpha))
    image.alpha_composite(halo)
    pen = ImageDraw.Draw(image)
    pen.ellipse(box(x, y, radius), color("#fbeed2"))
    for dx, dy, size in ((-0.35, -0.3, 0.22), (0.35, 0.25, 0.28), (-0.25, 0.5, 0.12), (0.3, -0.5, 0.1)):
        pen.ellipse(box(round(x + dx * radius), round(y + dy * radius), round(size * radius)), color("#e6d0b8"))


def box(x: int, y: int, radius: int) -> tuple[int, int, int, int]:
    return x - radius, y - radius, x + radius, y + radius


class Layer:
    """A picture whose edges meet, so that it can repeat. One that is `endless` repeats downward too."""

    def __init__(self, seed: int, endless: bool = False) -> None:
        self.image, self.chance = blank(WIDTH, HEIGHT), random.Random(seed)
        self.pen = ImageDraw.Draw(self.image)
        self.shifts = [(x, y) for x in (-WIDTH, 0, WIDTH) for y in ((-HEIGHT, 0, HEIGHT) if endless else (0,))]

    def shape(self, kind: str, points: list[tuple[float, float]], shade: str) -> None:
        for dx, dy in self.shifts:
            getattr(self.pen, kind)([(round(x) + dx, round(y) + dy) for x, y in points], color(shade))

    def rect(self, x: float, y: float, width: float, height: int, shade: str) -> None:
        self.shape("rectangle", [(x, y), (x + width - 1, y + height - 1)], shade)

    def blob(self, x: int, y: int, across: int, down: int, shade: str) -> None:
        self.shape("ellipse", [(x - across, y - down), (x + across, y + down)], shade)

    def hills(self, level: int, height: int, shade: str, rim: str | None = None, jagged: bool = False) -> None:
        phases = [self.chance.random() for _ in range(4)]
        curve = (lambda turn: abs(turn % 1 * 4 - 2) - 1) if jagged else (lambda turn: math.sin(turn * math.tau))
        for x in range(WIDTH):
            rise = sum(curve(x / WIDTH * n + phase) / n for n, phase in zip((2, 3, 7, 17), phases))
            top = round(level - height * rise)
            self.pen.line([(x, top), (x, HEIGHT)], color(shade))
            self.pen.point((x, top), color(rim or shade))

    def clouds(self, count: int, top: int, bottom: int, shade: str, rim: str) -> None:
        for _ in range(count):
            x, y = self.chance.randrange(WIDTH), self.chance.randrange(top, bottom)
            puffs = [(x + n * 11, y - self.chance.randrange(4), self.chance.randrange(11, 20), 5 - abs(n)) for n in range(-2, 3)]
            for lift, paint in ((0, rim), (1, shade)):
                for px, py, across, down in puffs:
                    self.blob(px, py - lift, across, down, paint)

    def house(self, x: int, ground: int, width: int, height: int, wall: str, roof: str, window: str) -> None:
        top, peak = ground - height, width // 2
        self.rect(x, top, width, HEIGHT - top, wall)
        self.rect(x + width - 6, top - peak, 3, peak, wall)
        self.shape("polygon", [(x - 2, top), (x + peak, top - peak - 1), (x + width + 1, top)], roof)
        for wx in range(x + 3, x + width - 4, 7):
            for wy in range(top + 4, ground - 4, 10):
                self.rect(wx, wy, 3, 4, window)

    def pine(self, x: int, ground: int, height: int, shade: str) -> None:
        self.rect(x - 1, ground - height // 2, 2, HEIGHT, shade)
        for tier in range(5):
            y, reach = ground - height + tier * height / 6, 3 + (tier + 1) * height / 20
            self.shape("polygon", [(x, y), (x + reach, y + height / 3.5), (x - reach, y + height / 3.5)], shade)

    def sea(self, level: int, shade: str, glint: str) -> None:
        self.rect(0, level, WIDTH, HEIGHT, shade)
        for _ in range(110):
            y = level + int(self.chance.random() ** 1.6 * (HEIGHT - level))
            self.rect(self.chance.randrange(WIDTH), y, self.chance.randrange(2, 6 + (y - level) // 5), 1, glint)


def lighthouse(height: int, pale: str, dark: str, glass: str) -> Image.Image:
    image = blank(17, height)
    pen = ImageDraw.Draw(image)
    for y in range(11, height):
        reach = 3 + round(3 * (y - 11) / (height - 11))
        pen.line([(8 - reach, y), (8 + reach, y)], color(dark if (y - 11) // 6 % 2 else pale))
        pen.line([(7 + reach, y), (8 + reach, y)], color("N"))
    top = ".....R..... ....RRR.... ..RRRRRRR.. .RRRRRRRRR. ..n11n11n.. ..n11n11n.. ..n11n11n.. n.n11n11n.n nnnnnnnnnnn .nnnnnnnnn. ..nnnnnnn.."
    put(image, picture(top, R=dark, **{"1": glass}), 3, 0)
    return image


def quay() -> tuple[Image.Image, Image.Image, Image.Image]:
    back = sky("#1d1a42 #2e2456 #4d2f68 #7d3f74 #b8587a #ec8a72 #f7b878 #f7b878", 60)
    moon(back, 250, 38, 11)
    far, near = Layer(2), Layer(3)
    far.clouds(5, 50, 100, "#6a3a72", "#c9687c")
    far.hills(124, 16, "#6b4278", "#94527e")
    far.sea(128, "#4c3f7c", "#b9708a")
    x = 4
    while x < 190:
        width = near.chance.randrange(17, 30)
        near.house(x, 150, width, near.chance.randrange(22, 48), "#3a2c5c", "#30244e", "#524276")
        x += width + near.chance.randrange(-2, 7)
    near.rect(0, 150, 215, 30, "#30244e")
    for x, height in ((246, 52), (290, 40)):
        near.rect(x, 150 - height, 1, height, "#30244e")
        near.shape("polygon", [(x + 2, 154 - height), (x + 2, 142), (x + height / 3, 142)], "#5d4a80")
        near.shape("polygon", [(x - 14, 146), (x + 20, 146), (x + 14, 154), (x - 10, 154)], "#30244e")
    return back, far.image, near.image


def wood() -> tuple[Image.Image, Image.Image, Image.Image]:
    back = sky("#0f1530 #15233f #1c384d #27525a #3a7068 #3a7068", 80)
    moon(back, 84, 46, 15)
    far, near = Layer(4), Layer(5)
    far.hills(112, 14, "#24505a")
    for x in range(0, WIDTH, 13):
        far.pine(x + far.chance.randrange(8), 142, far.chance.randrange(34, 62), "#1d424f")
    far.hills(140, 6, "#1d424f")
    for x in (20, 105, 165, 255):
        width = near.chance.randrange(7, 13)
        near.rect(x, 0, width, HEIGHT, "#152b3b")
        near.rect(x, 0, 1, HEIGHT, "#1f4049")
        near.shape("polygon", [(x - 7, 165), (x, 135), (x + width, 135), (x + width + 7, 165)], "#152b3b")
        for side, y in ((-1, near.chance.randrange(45, 70)), (1, near.chance.randrange(55, 90))):
            near.shape("polygon", [(x + 4, y), (x + 4 + side * 30, y - 44), (x + 4, y + 9)], "#152b3b")
    for shade, low in (("#1b3c44", 26), ("#12242f", 14)):
        for x in range(0, WIDTH, 9):
            near.blob(x, near.chance.randrange(low), near.chance.randrange(8, 15), near.chance.randrange(6, 11), shade)
    for x in range(0, WIDTH, 12):
        near.blob(x, near.chance.randrange(158, 172), 13, 12, "#152b3b")
    near.rect(0, 168, WIDTH, 12, "#152b3b")
    return back, far.image, near.image


def cave() -> tuple[Image.Image, Image.Image, Image.Image]:
    far, near = Layer(6, endless=True), Layer(7, endless=True)
    for layer, shade, rim, columns, girth in ((far, "#1b2242", "#212c50", 5, 9), (near, "#151a33", "#232f52", 2, 15)):
        for column in range(columns):
            middle, phase = (column + layer.chance.random() * 0.6) * WIDTH / columns, layer.chance.random() * math.tau
            for y in range(0, HEIGHT, 3):
                turn = y / HEIGHT * math.tau + phase
                reach = girth * (1.3 + math.sin(turn) * 0.8 + math.sin(3 * turn) * 0.2) + layer.chance.randrange(2)
                layer.rect(middle - reach, y, 2 * reach, 3, shade)
                layer.rect(middle - reach, y, 2, 3, rim)
                if reach > girth * 1.7 and y % 9 == 0:
                    for x in (middle - reach + 3, middle + reach - 3):
                        layer.shape("polygon", [(x - 4, y), (x + 3, y), (x, y + layer.chance.randrange(12, 30))], shade)
    for _ in range(40):
        far.rect(far.chance.randrange(WIDTH), far.chance.randrange(HEIGHT), 1, 1, far.chance.choice(("#3f7f95", "#35527f")))
    return sky("#1a1f40 #202b50 #263a5e #2a4a68"), far.image, near.image


def crag() -> tuple[Image.Image, Image.Image, Image.Image]:
    back = sky("#15142b #211f3d #322e52 #4a4266 #66577a #66577a", 25)
    moon(back, 216, 52, 19)
    far, near = Layer(8), Layer(9)
    far.clouds(9, 10, 84, "#2c2949", "#575078")
    far.hills(118, 34, "#453f64", "#6d6488", jagged=True)
    far.clouds(7, 132, 160, "#5c5378", "#756a8e")
    near.hills(160, 26, "#2e2b49", "#474268", jagged=True)
    for x in (30, 44, 150, 228, 240, 254):
        near.pine(x, 160, near.chance.randrange(26, 44), "#2e2b49")
    return back, far.image, near.image


def tower() -> tuple[Image.Image, Image.Image, Image.Image]:
    """The night outside, a wall with windows onto it, and the timbers in front of that."""
    back = sky("#141838 #1f2a55 #2c4070 #3a5888", 120)
    far, near = Layer(10, endless=True), Layer(11, endless=True)
    far.rect(0, 0, WIDTH, HEIGHT, "#221829")
    for row, y in enumerate(range(0, HEIGHT, 9)):
        for x in range(row % 2 * 10, WIDTH, 20):
            far.rect(x, y, 19, 8, far.chance.choice(("#2c1e31", "#2c1e31", "#302135", "#291c2e")))
    for x, y in ((80, 40), (240, 130)):
        for reach, shade in ((15, "#402b3f"), (12, "#00000000")):
            far.blob(x, y, reach, reach, shade)
            far.rect(x - reach, y, 2 * reach + 1, 18 + reach, shade)
        far.rect(x, y - 12, 1, 42, "#221829")
        far.rect(x - 12, y + 6, 25, 1, "#221829")
    for x in (20, 160):
        near.rect(x, 0, 7, HEIGHT, "#1c1321")
        near.rect(x, 0, 1, HEIGHT, "#38253a")
    near.rect(0, 84, WIDTH, 6, "#1c1321")
    near.rect(0, 84, WIDTH, 1, "#38253a")
    return back, far.image, near.image


TITLE = """
    ww.......ww..ww..........ww..... ww.......ww..ww..........ww..... cc.......cc..............cc.....
    cc...c...cc..cc...ccccc..cc...cc cc..ccc..cc..cc..ccccccc.cc..cc. cc..ccc..cc..cc..cc...cc.cc.cc..
    cc.cc.cc.cc..cc..cc......cccc... cc.cc.cc.cc..cc..cc......ccccc.. CCCC...CCCC..CC..CC...CC.CC.CCC.
    CCCC...CCCC..CC..CCCCCCC.CC..CCC .CC.....CC...CC...CCCCC..CC...CC"""


def island() -> Image.Image:
    """levels.lua has the place of each level on it."""
    image = sky("#12142e #1b1d42 #2a2656 #43306a #6a3f74 #6a3f74 #6a3f74", 130)
    moon(image, 140, 30, 10)
    land = Layer(12)
    land.shifts = [(0, 0)]
    land.clouds(4, 62, 100, "#3a2c62", "#6a4680")
    land.sea(116, "#232a5c", "#3f4a86")
    skyline = [(22, 140), (40, 128), (78, 120), (104, 104), (132, 98), (158, 78), (176, 70), (192, 54), (204, 62), (216, 52),
               (236, 64), (254, 58), (288, 58), (296, 84), (300, 112), (312, 140)]  # fmt: skip
    for (x0, y0), (x1, y1) in zip(skyline, skyline[1:]):
        for x in range(x0, x1):
            top = round(y0 + (y1 - y0) * (x - x0) / (x1 - x0) + math.sin(x * 0.7) * 0.7)
            shore = round(142 + 3 * math.sin(x / 17) + math.sin(x / 5))
            for y in range(top, shore):
                is_green = x + 14 * math.sin(y / 7) + 16 * dither(x, y) < 164 or y - top < 3 and x > 240 and x < 290
                facet = math.sin((x + y * 0.6) / 6 + 2 * math.sin(y / 9 + x / 23)) + (top - y) / 70
                shades = ("#17343f", "#1e4a48", "#2a6450", "#58a060") if is_green else ("#26243f", "#34324f", "#474665", "#8585a3")
                land.pen.point((x, y), color(shades[3 if y == top else 2 if facet > 0.45 else 1 if facet > -0.65 else 0]))
            land.pen.point((x, shore), color("#8fb4d8" if x % 9 < 6 else "#4a62a0"))
    for x, y in ((74, 124), (84, 118), (92, 134), (98, 112), (108, 108), (112, 136), (118, 104), (128, 102), (138, 100), (80, 138)):
        put(land.image, picture("...G... ..GGh.. ..Ghh.. .GGhhh. ..Ghh.. .GGhhh. GGhhhhh ...u...", G="#3a8058", h="#12303a"), x - 3, y - 8)
    cottage = "...RR.z. ..RRRRz. .RRRRRR. RRRRRRRR .VVVVvv. .VnVnvv. .VVVnvv."
    for x, y in ((28, 130), (38, 122), (52, 119), (56, 131)):
        put(land.image, picture(cottage), x, y)
    mill = "c.....c .c...c. ..cRc.. ..RtR.. ..cVc.. .cVVvc. c.VVv.c ..Vnv.. .VVnvv."
    put(land.image, picture(mill), 131, 110)
    for x, y, size in ((166, 128, 7), (214, 104, 6)):
        land.pen.pieslice(box(x, y, size), 180, 360, color("k"))
    put(land.image, lighthouse(42, "s", "R", "N"), 264, 18)
    image.alpha_composite(land.image)
    title = picture(TITLE)
    put(image, outlined(title.resize((title.width * 2, title.height * 2), Image.NEAREST)), 16, 16)
    return image


def cover() -> Image.Image:
    """Drawn at a fifth of its size."""
    image = sky("#171638 #261f50 #43306a #7d3f74 #c4627a #f09a74 #f09a74", 26, (96, 72))
    scene = Layer(13)
    scene.sea(54, "#34397a", "#a86a8c")
    scene.shape("polygon", [(60, 58), (68, 47), (84, 45), (96, 52), (96, 60)], "#2b2145")
    put(scene.image, lighthouse(36, "s", "R", "y"), 70, 11)
    beam = blank(96, 72)
    ImageDraw.Draw(beam).polygon([(76, 16), (0, 0), (0, 22), (76, 17)], (255, 232, 150, 52))
    image.alpha_composite(beam)
    image.alpha_composite(scene.image.crop((0, 0, 96, 72)))
    art = sprites.frames()
    for x, y, mask in ((-4, 56, 0b01111100), (8, 56, 0b00011100 | 0b01100000), (20, 56, 0b01110000)):
        put(image, tiles.ground("wood", mask, x), x, y)
        put(image, tiles.ground("wood", 255 if x < 20 else 0b11110001, x), x, y + 12)
    put(image, art["lantern"][1], 3, 41)
    for x, y, radius in ((41, 25, 24), (6, 47, 9)):
        light = sprites.glow(radius)
        warm = Image.new("RGBA", light.size, color("o"))
        warm.putalpha(light.getchannel("A").point(lambda alpha: alpha * 0.55))
        image.alpha_composite(warm.crop((max(0, radius - x), 0, 2 * radius, 2 * radius)), (max(0, x - radius), y - radius))
    for sprite, x, y in ((art["run"][0], 25, 25), (art["flame"][1], 36, 14)):
        put(image, sprite.resize((sprite.width * 2, sprite.height * 2), Image.NEAREST), x, y)
    put(image, art["firefly"][0], 58, 30)
    return image.resize((480, 360), Image.NEAREST)


def darkness() -> Image.Image:
    """Night, with a hole in it for the flame."""
    image = blank(192, 192)
    for x in range(192):
        for y in range(192):
            far = (math.hypot(x - 95.5, y - 95.5) - 50) / 44
            image.putpixel((x, y), (8, 6, 18, (0, 70, 140, 195, 228)[max(0, min(4, int(far * 4 + dither(x, y))))]))
    return image


def save() -> None:
    for place in (quay, wood, cave, crag, tower):
        for name, image in zip(("sky", "far", "near"), place()):
            write(image, f"scenery/{place.__name__}-{name}")
    write(island(), "scenery/island")
    write(darkness(), "scenery/darkness")
    write(cover(), "cover")
