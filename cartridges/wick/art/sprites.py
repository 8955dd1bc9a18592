"""Everything that moves or lights up, packed into one sheet. atlas.lua says where each frame is."""

import math

from PIL import Image

from .paint import blank, color, outlined, picture, put, write

TOP = "...uu... .wwwwww. wwwwwwww wcwwcwcw"
FACES = {
    "open": "Ccwkcckc Ccckcckc Ccpccccp",
    "shut": "Ccwccccc Cckkcckk Ccpccccp",
    "up": "Ccwkcckc Ccckcckc CcpccRcp",
    "fierce": "Ccwkkckk Ccckcckc CccccRRc",
}
SCARF = "RrrrrrrR .CCcccc."
LEGS = {
    "stand": "..T..T.. ..TT.TT.",
    "stride": ".T....TT TT......",
    "land": "..T...T. .T....TT",
    "pass": "...TT... ...TTT..",
    "push": "..T..TT. .TT.....",
    "tuck": ".TT..TT. ........",
    "dangle": "..T...T. ..T...T.",
}
TAILS = {"hang": "... ..r ..R ..R", "low": "... .rr RR. ...", "high": "Rr. .Rr ... ...", "fly": "R.. rR. .rr ..."}


def wick(face: str, legs: str, tail: str, squat: int = 0) -> Image.Image:
    """Squatting hides the top row of the legs."""
    image = blank(14, 11)
    put(image, picture(LEGS[legs]), 3, 9)
    put(image, picture(TAILS[tail]), 0, 6 + squat)
    put(image, picture(f"{TOP} {FACES[face]} {SCARF}"), 3, squat)
    return outlined(image, standing=True)


FLAMES = [
    "..o.. ..o.. .ooo. .oyo. oyyyo oywyo .ywy.",
    "..... .o... .oo.. ooyo. oyyyo oywyo .ywy.",
    "..r.. ..... ..o.. .oyo. oyyyo oywyo .ywy.",
    "...o. ...o. ..oo. .oyoo oyyyo oywyo .ywy.",
]

CRAB = [
    """rp........pr r.r.w..w.r.r rr..k..k..rr .R.rrrrrr.R. ..rpprrrrr.. ..rrrRRrrr.. .R.RRRRRR.R. R..R....R..R""",
    """............ rp..w..w..pr rrr.k..k.rrr .R.rrrrrr.R. ..rpprrrrr.. ..rrrRRrrr.. ..RRRRRRRR.. .R..R..R..R.""",
]
SNAIL = [
    """..oooo...w.w .oyyooT..k.k oyoTTooT.g.g ooTooToT.ggg ooToTToT.ggg .ooToooTgggG ..TTTTTggggG GGGGGGGGGGG.""",
    """..oooo...... .oyyooT..w.w oyoTTooT.k.k ooTooToT.ggg ooToTToT.ggg .ooToooTgggG ..TTTTTggggG .GGGGGGGGGG.""",
]
MOTH = [
    """VVs..c.c..sVV VwVs..c..sVwV VVvVsrcrsVvVV .VVVVcccVVVV. ..vvVCcCVvv.. .vVv.CCC.vVv. .vv...C...vv.""",
    """.....c.c..... ......c...... ...ssrcrss... .sVVVcccVVVs. VVwVvCcCvVwVV VVVv.CCC.vVVV .Vv...C...vV.""",
]
BURR = [
    """.....p..... .p...R...p. ..R.RRR.R.. ...RNNNR... ..RNNNNNR.. pRRNyNyNRRp ..RNNNNNR.. ...RNNNR... ..R.RRR.R..
       .p...R...p. .....p.....""",
    """...p...p... ...R...R... ....RRR.... pR.RNNNR.Rp ..RNNNNNR.. ..RNyNyNR.. ..RNNNNNR.. pR.RNNNR.Rp ....RRR....
       ...R...R... ...p...p...""",
]
FIREFLY = ["ss...ss sss.sss .shhhs. ..ggg.. .gywyg. .gyyyg. ..ggg..", "....... ...h... sshhhss ssgggss .gywyg. .gyyyg. ..ggg.."]
EMBER = "...y... ..ywo.. .ywyoo. ywyyoor .yooor. ..oor.. ...r..."

LANTERN = """..TTTTTT. ..T....T. .zSz...T. zSSSz..T. z121z..T. z232z..T. z232z..T. zzzzz..T. .......T. .......T.
    .......T. .......T. .......u. ......uuu"""
LAMP = """.....t..... ....zSz.... ..zzSSSzz.. zzSSSSSSSzz .z1112111z. .z1123211z. .z1233321z. .z1233321z. ..z12321z..
    ..z11211z.. ..zzzzzzz.. ....zSz.... .....S..... ..z..S..z.. ..zzzSzzz.. .....S..... .....S..... .....S.....
    .....S..... .....S..... .....S..... .....S..... ....zSz.... ....zSz.... ....zSz.... ...zzSzz... ..zzSSSzz.."""
UNLIT, LIT = dict(zip("123", "nNN")), dict(zip("123", "oyw"))

MUSHROOM = [
    """...rrrrrr... .rrwwrrrrpr. rrrwwrrrwwrr rprrrrrrwwrr RRrrrwrrrrRR .RRRRRRRRRR. ....Cccc.... ....Cccw.... ...CCccww...""",
    """..rrrrrrrrrr.. rrrwwrrrrrwwrr RRrrrrrwrrrrRR .RRRRRRRRRRRR. ....CCccww....""",
]
RAFT = """cccccccSccccccccccccccccccSccccccc ttttTttstttttttttTTtttttttstttTttt TTTTTTTSTTTTTTTTTTTTTTTTTTSTTTTTTT
    .uuuuuuzuuuuuuuuuuuuuuuuuuzuuuuuu."""
SLAB = "cccccCcccc CCCCuCCCCt CtCCCutCCt CCCtutCttt tutttTuttT .TuTT.TTu. ..T....T.."
SIGN = "ttttttttttt tccccccccct tcTTTcTTcct tccccccccct tcTTcTTTTct tccccccccct TTTTTTTTTTT .....T..... .....T..... .....u....."
OWL = """T.........T TT.......TT TtttttttttT twwwtttwwwt w111wtw111w w121www121w twwwwowwwwt TtcccoccctT TTcCcccCcTT
    TTccCcCccTT uTcCcccCcTu uTTcccccTTu .uTTcccTTu. ...o...o..."""
OWL_FLYING = """TT....T.......T....TT tTT...TtttttttT...TTt ttTT..wwwtttwww..TTtt .ttTT.wkywtwykw.TTtt. .ctttTtwwwowwwtTtttc.
    ..cttTTcccocccTTttc.. ....cTTcCcccCcTTc.... ......TccCcCccT...... .......TcccccT....... ........o...o........"""
OWL_GLIDING = """......T.......T...... ......TtttttttT...... ......wwwtttwww...... ......wkywtwykw...... ...TTTtwwwowwwtTTT...
    .TTttTTcccocccTTttTT. TttttTTcCcccCcTTttttT ttcc..TccCcCccT..cctt tc.....TcccccT.....ct ........o...o........"""
SHIP = """.........rr......... .........T.......... ........sT....T..... .......ssTs..sT..... ......sssTss.sTs....
    .....ssssTssssTss... ....SSSSSTSSSSTSSS.. .........T....T..... TTTT.....T....T..TTT .TTTTTTTTTTTTTTTTTT.
    ..uuyuuuyuuuyuuuuu.. ...uuuuuuuuuuuuuu..."""


def glow(radius: int) -> Image.Image:
    """Rings of white, for the game to tint and add."""
    image = blank(2 * radius, 2 * radius)
    for x in range(2 * radius):
        for y in range(2 * radius):
            near = 1 - math.hypot(x + 0.5 - radius, y + 0.5 - radius) / radius
            if near > 0:
                image.putpixel((x, y), (255, 255, 255, (40, 90, 160)[min(2, int(near * 4))]))
    return image


def wave(shift: int) -> Image.Image:
    image = blank(32, 8)
    for x in range(32):
        top = round(1.2 + 1.2 * math.sin((x + shift) * math.tau / 16) * math.cos(shift * math.tau / 32))
        for y in range(top, 8):
            image.putpixel((x, y), color("b" if y == top else "B" if y < top + 3 - (x + y) % 2 else "d"))
    return image


def great_lens(shades: str) -> Image.Image:
    """The lighthouse's own lamp: ribs of glass on a brass foot."""
    image = blank(25, 34)
    for y in range(2, 26):
        reach = round(11 * math.sqrt(1 - ((y - 13.5) / 13.5) ** 2))
        for x in range(12 - reach, 13 + reach):
            ring = math.hypot(x - 12, (y - 13.5) * 0.9)
            shade = shades[2] if ring < 4 else shades[1] if (y % 3 and ring < 10) else shades[0]
            image.putpixel((x, y), color("t" if abs(x - 12) == reach else shade))
    put(image, picture("....ooo.... ..ttoyott.. ttttttttttt"), 7, 0)
    foot = "ttttoyottttTT .TTTTTTTTTTT. .....toT..... .....toT..... ....ttoTT.... ..tttooottT.. .ttttoyotttT. TTTTTTTTTTTTT"
    put(image, picture(foot), 6, 26)
    return outlined(image, standing=True)


def frames() -> dict[str, list[Image.Image]]:
    """Each sprite's frames, by name."""

    def standing(*texts: str, **swaps: str) -> list[Image.Image]:
        return [outlined(picture(text, **swaps), standing=True) for text in texts]

    def floating(*texts: str, **swaps: str) -> list[Image.Image]:
        return [outlined(picture(text, **swaps)) for text in texts]

    run = [("stride", "high", 0), ("land", "low", 1), ("pass", "low", 0), ("push", "high", 0)]
    return {
        "idle": [wick("open", "stand", "hang"), wick("open", "stand", "hang", 1), wick("shut", "stand", "hang")],
        "run": [wick("open", *pose) for pose in run],
        "jump": [wick("up", "push", "low")],
        "fall": [wick("up", "dangle", "fly")],
        "cling": [wick("shut", "tuck", "fly")],
        "flare": [wick("fierce", "stride", "high")],
        "flame": [picture(text) for text in FLAMES],
        "spent_flame": [picture(text, o="B", y="b", r="B") for text in FLAMES],
        "crab": standing(*CRAB),
        "snail": standing(*SNAIL),
        "moth": floating(*MOTH),
        "burr": floating(*BURR),
        "firefly": floating(*FIREFLY),
        "no_firefly": floating(FIREFLY[0], s="N", h="N", g="N", y="v", w="v"),
        "ember": floating(EMBER, EMBER.replace("w", "y")),
        "lantern": standing(LANTERN, **UNLIT) + standing(LANTERN, **LIT),
        "lamp": standing(LAMP, **UNLIT) + standing(LAMP, **LIT),
        "lens": [great_lens("nNv"), great_lens("oyw")],
        "mushroom": standing(*MUSHROOM),
        "raft": floating(RAFT),
        "slab": floating(SLAB),
        "drip": [picture("bb"), picture(".b. bwb .B."), picture(".b. .b. bwb bbB .B.")],
        "spout": [picture("SSsSSSzz .SsSSzz. .SsSSz.. ..sSzz.. ..SSz... ...Sz...")],
        "sign": standing(SIGN),
        "owl": standing(OWL, **{"1": "y", "2": "k"}) + standing(OWL, **{"1": "c", "2": "T"}),
        "owl_flying": floating(OWL_FLYING, OWL_GLIDING),
        "ship": [picture(SHIP)],
        "star": floating("...y... ...y... yyywyyy .yyyyo. ..yyo.. .yo.oo. .o...o."),
        "stop": floating(".zSz. zSSSz zNNNz zNNNz zzzzz") + floating(".zSz. zSSSz oywyo oyyyo zzzzz"),
        "more": floating("ooooo .ooo. ..o.."),
        "wave": [wave(shift) for shift in range(0, 32, 4)],
        "glow": [glow(24)],
    }


def save() -> None:
    sheet, lines = blank(256, 160), []
    x = y = tallest = 0
    for name, images in frames().items():
        parts = []
        for image in images:
            if x + image.width > sheet.width:
                x, y, tallest = 0, y + tallest + 1, 0
            sheet.paste(image, (x, y))
            parts.append(f"{{ {x}, {y}, {image.width}, {image.height} }}")
            x, tallest = x + image.width + 1, max(tallest, image.height)
        rows = [", ".join(parts[at : at + 4]) for at in range(0, len(parts), 4)]
        lines.append(f"  {name} = {{ " + ",\n    ".join(rows) + " },\n")
    assert y + tallest <= sheet.height, "the sheet is full"
    write(sheet, "sprites")
    with open("atlas.lua", "w") as atlas:
        atlas.write("-- Written by make-art: each frame of each sprite, as x, y, width and height in sprites.png.\n")
        atlas.write("---@type table<string, integer[][]>\nreturn {\n" + "".join(lines) + "}\n")
